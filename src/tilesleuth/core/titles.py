"""Telling a record's title from a setting that was typed above the header.

If such a setting were taken for a title, the record would be read under the wrong rules.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, pairwise

from tilesleuth.core.decoding import UNDECODED
from tilesleuth.core.errors import NotationError, RecordError
from tilesleuth.core.faults import Fault
from tilesleuth.core.header_lines import OCCASION, key_of
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.lines import MAX_LINE, Line, without_comment
from tilesleuth.core.seats import Roster
from tilesleuth.core.text import nearest

_WORD = re.compile(r"[a-z0-9]+(?:[_-][a-z0-9]+)*")
_ASSIGNMENT = re.compile(r"(?<![a-z0-9_])([a-z0-9_]++) ?= ?([\w-]+)")
_SPELLINGS = {
    r"\b(extra|opening) (cards|jokers)\b": r"\1_\2",
    r"\b(jokers|extra_cards)\W{1,3}(?:off|none|false)\b": r"\1 no",
    r"\b(opening_jokers|extra_cards)\W{1,3}(?:on|true)\b": r"\1 yes",
    r"\btie(?:s|[ -]?break(?:er)?)\W{1,3}(black|white|free)\b": r"tie \1",
    r"\b(black|white)\b[a-z ]{1,20}\bties\b": r"tie \1",
    r"(?:\(|\busing )(korean|coda|algo)\b(?! \w)": r" rules \1",
    r"한국식?\W?(?=룰|규칙)|韓国式?\W?(?=ルール)|韩国\W?(?=规则)": " korean ",
    r"アルゴの?\W?(?=ルール)": " algo ",
    r"\bnumbers\W{1,3}([0-9]+) ?(?:to|~|〜) ?([0-9]+)": r"numbers \1-\2",
    r"조커\W{0,2}(?:없|빼)|ジョーカー\W{0,2}(?:なし|無し|抜き)|(?:无|無|没有|不用)百搭": " jokers no ",
}
"""Other ways to write an option and its value, with the words that they stand for."""
_EDITION = ("version", "edition", "mode", "variant")
_SEAT = re.compile(r"p[0-9]|spectator")
_RULES = "rules?|ruleset|presets?|variants?|options?|settings?|규칙|룰|ルール|规则|規則"
_LABELS = {
    "rules": _RULES,
    "first": "first(?: player)?|start(?:er|ing player)|선공|先手|先攻",
    "seat": "seat|자리|좌석|座席|座位",
    "names": "names|이름|名前|名字|姓名",
}
_LABELLED = {key: re.compile(rf"(?<![a-z])(?:{label})[\W_]{{0,4}}[:=]") for key, label in _LABELS.items()}
_ABOUT = {
    key: re.compile(rf"(?<![a-z])(?:{label})(?![a-z])")
    for key, label in (_LABELS | {"first": _LABELS["first"] + "|starts|begins"}).items()
}


def check_title(title: Sequence[Line], header: Sequence[Line], kinds: Mapping[str, AnyKind]) -> None:
    """Raise `RecordError` at the first line of a title that looks like a setting which the header does not repeat."""
    if not title:
        return
    stated = {
        (key_of(line), word)
        for line in header
        for word in re.sub(" ?= ?", "=", line.item.partition(":")[2]).split()
    }
    if not any(key == "rules" for key, _ in stated):
        stated.add(("rules", "standard"))
    if ("format", "2") in stated:  # there, a date and an event are header lines, wherever they stand
        title = [line for line in title if key_of(line) not in OCCASION]
    settings = _Settings(kinds)
    for line in title:
        if _is_event(line, kinds):
            raise RecordError(line.number, Fault("event_above_header"))
        # Of a long line, only the start is in `plain`, so what is surely a setting is sought in all of it too.
        text = without_comment(line.raw).lower() if len(line.raw) > MAX_LINE else line.item
        hints = chain(
            settings.labelled_presets(line.item) if key_of(line) in OCCASION else settings.hints(line.item),
            (("rules", assignment) for assignment in settings.assignments(text)),
        )
        for key, value in hints:
            if (key, value) not in stated:
                if UNDECODED in line.plain:  # most likely a header line, whose bullet or colon was lost
                    raise RecordError(line.number, Fault("encoding"))
                raise RecordError(line.number, Fault("setting_in_title", key=key))


def _is_event(line: Line, kinds: Mapping[str, AnyKind]) -> bool:
    """Whether a line is an event of some game. A short one, such as ``P2 resigns``, may well be a title."""
    if len(parts := line.item.split()) > 2:
        for kind in kinds.values():
            with suppress(NotationError):
                kind.parse_event(parts, Roster(kind.rules.PLAYERS[-1]))
                return True
    return False


class _Settings:
    """Finds the words of the games' settings in folded text."""

    def __init__(self, kinds: Mapping[str, AnyKind]) -> None:
        self._games = set(kinds)
        self._options = {name: opt for kind in kinds.values() for name, opt in kind.rules.OPTIONS.items()}
        self._words = {word for opt in self._options.values() for word in opt.values if word.isalpha()}
        self._presets = {preset for kind in kinds.values() for preset in kind.rules.PRESETS}

    def hints(self, text: str) -> Iterator[tuple[str, str | None]]:
        """For each sign of a setting, its header key, and the word in which that line would say the same, if any."""
        for spelling, meaning in _SPELLINGS.items():
            text = re.sub(spelling, meaning, text)
        words = _WORD.findall(text)
        match [word for word in re.findall(r"\w+", text) if word not in _EDITION]:
            case [preset] if preset in self._presets:
                yield "rules", preset
        if meant := self._misspelt_key(words[:8]):
            yield meant, None
        for assignment in self.assignments(text):
            yield "rules", assignment
        for word, following in pairwise(word for word in words if word not in ("is", "are")):
            if word in self._options and following in self._options[word].values:
                yield "rules", f"{word}={following}"
            elif word in ("no", "without") and "no" in getattr(self._options.get(following), "values", ()):
                yield "rules", f"{following}=no"
        if _ABOUT["rules"].search(text) or text.partition(":")[2].strip() in self._presets - {"standard"}:
            yield from (("rules", word) for word in words if word in self._presets)
        for key in "first", "seat":
            if _ABOUT[key].search(text):
                yield from ((key, word) for word in words if _SEAT.fullmatch(word))
        yield from ((key, None) for key, label in _LABELLED.items() if label.search(text))
        for key, value in re.findall(r"(?<![a-z])(players|format|game)[\W_]{0,4}[:=]\W{0,4}(\w+)", text):
            if value in self._games if key == "game" else value.isdigit():
                yield key, value

    def labelled_presets(self, text: str) -> Iterator[tuple[str, str]]:
        """Each preset that follows a label such as ``rules:``."""
        for preset in re.findall(rf"(?<![a-z])(?:{_RULES}) ?[:=] ?([a-z]+)", text):
            if preset in self._presets:
                yield "rules", preset

    def assignments(self, text: str) -> Iterator[str]:
        """Each ``option=value``, also where one of the two is misspelt."""
        for count, (name, value) in enumerate(_ASSIGNMENT.findall(text)):
            if name in self._options or value in self._words or (count < 3 and nearest(name, self._options)):
                yield f"{name}={value}"

    def _misspelt_key(self, words: Sequence[str]) -> str | None:
        """The key of a line that is a header line but for its first word or its colon."""
        if len(words) < 2:
            return None
        word, *rest = words
        value = rest[-1]
        if word in self._options and value in self._options[word].values:
            return "rules"
        if rest[0] in self._presets | set(self._options) and nearest(
            word, ["rules", "preset", "variant", "options"]
        ):
            return "rules"
        if _SEAT.fullmatch(value) and len(rest) <= 2:
            return nearest(word, ["first", "seat"])
        if len(rest) == 1 and value.isdigit():
            return nearest(word, ["players", "format"])
        return nearest(word, ["game"]) if len(rest) == 1 and value in self._games else None
