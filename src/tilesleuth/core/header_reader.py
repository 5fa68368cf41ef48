"""Reading the header of a record."""

import json
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeVar

from tilesleuth.core.errors import NotationError, RecordError, RulesError, TilesleuthError
from tilesleuth.core.header import FORMATS
from tilesleuth.core.kind import AnyKind, find_kind
from tilesleuth.core.lines import Line, without_comment
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Roster, Viewer, check_names
from tilesleuth.core.text import nearest, number, unknown, words

T = TypeVar("T")

KEYS = ("format", "game", "players", "rules", "first", "seat", "names")


class Heading(NamedTuple):
    """A header as it was typed, and the lines below it."""

    kind: AnyKind
    rules: Rules
    rules_line: int
    roster: Roster
    first: int | None
    seat: Viewer | None
    names: tuple[str, ...] | None
    body: list[Line]


def key_of(line: Line) -> str | None:
    key, colon, _ = line.plain.partition(":")
    return key.strip() if colon else None


def read_header(lines: list[Line], kinds: Mapping[str, AnyKind]) -> Heading:
    start = _skip_title(lines, kinds)
    end = next((i for i in range(start, len(lines)) if key_of(lines[i]) is None), len(lines))
    fields = _Fields(lines[start:end])
    last = lines[min(end, len(lines) - 1)].number if lines else 1

    # A newer format may have headers and games that are unknown here, so it is named before all else.
    if fields.read("format", lambda text: number(_word(text), "format")) not in (None, *FORMATS):
        line = fields.lines["format"]
        written = int(_word(_value(line)))
        advice = "is newer than this tilesleuth reads; upgrade it" if written else "does not exist"
        raise RecordError(line.number, f"record format {written} {advice}")

    kind = fields.read("game", lambda text: find_kind(text, kinds))
    names = fields.read("names", _read_names)
    players = fields.read("players", lambda text: number(_word(text), "players"))
    if "players" not in fields.lines and names is not None:
        players = len(names)
        fields.lines["players"] = fields.lines["names"]
    rules = kind and fields.read("rules", kind.rules.parse)
    if kind is None or players is None:
        fields.raise_first_fault()
        missing = f"game: {next(iter(kinds))}" if kind is None else "players: 2"
        raise RecordError(last if start < len(lines) else 1, f"the header needs a line like '{missing}'")

    fields.read("players", lambda _: kind.rules.check_players(players))
    if names is not None:
        fields.read("names", lambda _: check_names(names, players))
    roster = Roster(players, names)
    first = fields.read("first", lambda text: roster.seat(_word(text)))
    seat = fields.read("seat", roster.viewer)
    fields.raise_first_fault()
    rules_line = fields.lines.get("rules", fields.lines["players"]).number
    return Heading(kind, rules or kind.rules(), rules_line, roster, first, seat, names, lines[end:])


class _Fields:
    """The header's lines by key.

    Lines are read in the order that they depend on each other, which need not be the file's. So faults are
    collected, and the one on the earliest line is raised.
    """

    def __init__(self, lines: list[Line]) -> None:
        self.lines: dict[str, Line] = {}
        self._faults: list[RecordError] = []
        for line in lines[: 2 * len(KEYS)]:
            key = key_of(line) or ""
            if key not in KEYS:
                self._faults.append(RecordError(line.number, unknown("header", key, KEYS)))
            elif self.lines.setdefault(key, line) is not line:
                self._faults.append(RecordError(line.number, f"the header already has a '{key}:' line"))

    def read(self, key: str, parse: Callable[[str], T]) -> T | None:
        if line := self.lines.get(key):
            try:
                if not (key == "names" and _value(line).startswith("[")):
                    line.check()
                return parse(_value(line))
            except RecordError as error:
                self._faults.append(error)
            except TilesleuthError as error:
                self._faults.append(RecordError(line.number, str(error)))
        return None

    def raise_first_fault(self) -> None:
        if self._faults:
            raise min(self._faults, key=lambda fault: fault.line)


def _skip_title(lines: list[Line], kinds: Mapping[str, AnyKind]) -> int:
    """The index of the header's first line. Any lines above it are a free-form title."""
    keys = [key_of(line) for line in lines]
    games = keys.count("game")
    for index, (line, key) in enumerate(zip(lines[:100], keys, strict=False)):
        if key == "game" and games > 1:  # a title such as "Game: Friday night"
            games -= 1
            try:
                find_kind(line.plain.partition(":")[2], kinds)
            except RulesError:
                continue
        if key in KEYS:
            return index
        if meant := _setting_meant(line, kinds):
            raise RecordError(line.number, f"this looks like a setting; did you mean a line '{meant}: ...'?")
    return len(lines)


def _setting_meant(line: Line, kinds: Mapping[str, AnyKind]) -> str | None:
    """The header key that a line of the title was probably meant to have, or ``None`` if it is just a title.

    If a misspelt setting were taken for a title, the record would be read under the wrong rules.
    """
    word, *rest = re.findall(r"[\w-]+", line.plain)[:8] or [""]
    options = {name: option for kind in kinds.values() for name, option in kind.rules.OPTIONS.items()}
    presets = {preset for kind in kinds.values() for preset in kind.rules.PRESETS}
    value = rest[-1] if rest else ""
    if word in options and value in options[word].values:
        return "rules"
    if (
        nearest(word, ["rules", "preset", "variant", "options"])
        and rest
        and rest[0] in presets | set(options)
    ):
        return "rules"
    if re.fullmatch(r"p\d|spectator", value) and len(rest) <= 2:
        return nearest(word, ["first", "seat"])
    if len(rest) == 1:
        return nearest(word, ["players", "format"] if value.isdigit() else ["game"] if value in kinds else [])
    return None


def _value(line: Line) -> str:
    """The text after a header line's colon, as typed and without a comment. A JSON array keeps any ``#``."""
    value = re.split("[:：]", line.raw, maxsplit=1)[-1].strip()
    return value if key_of(line) == "names" and value.startswith("[") else without_comment(value).strip()


def _word(text: str) -> str:
    return " ".join(words(text))


def _read_names(text: str) -> tuple[str, ...]:
    if not text.startswith("["):
        names = [name.strip() for name in re.split("[,，、]", text)]
        if not all(names):
            raise NotationError("a name is missing; write them like 'names: Ann, Bob'")
        return tuple(names)
    try:
        names, end = json.JSONDecoder().raw_decode(text)
    except (ValueError, RecursionError):
        names, end = [None], 0
    if without_comment(text[end:]).strip() or not all(isinstance(name, str) for name in names):
        raise NotationError('names must be a JSON array of strings, like ["Ann", "Bob"], or like Ann, Bob')
    return tuple(names)
