"""Reading the header of a record."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeVar

from tilesleuth.core.decoding import UNDECODED, check_decoded, check_not_garbled
from tilesleuth.core.errors import NotationError, RecordError, TilesleuthError
from tilesleuth.core.faults import Fault, advice_on
from tilesleuth.core.header import FORMATS, Occasion
from tilesleuth.core.header_lines import KEYS, OCCASION, key_of, opens_header, value_of
from tilesleuth.core.kind import AnyKind, find_kind
from tilesleuth.core.lines import Line, without_comment
from tilesleuth.core.names import read_names
from tilesleuth.core.numerals import number
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Roster, Viewer, check_names
from tilesleuth.core.text import QUOTES, words
from tilesleuth.core.titles import check_title

T = TypeVar("T")

MAX_TITLE_LINES = 100
MAX_OCCASION = 500


class Heading(NamedTuple):
    """A header as it was typed, and the lines below it."""

    kind: AnyKind
    rules: Rules
    rules_line: int
    roster: Roster
    first: int | None
    seat: Viewer | None
    names: tuple[str, ...] | None
    occasion: Occasion
    lines: Mapping[str, Line]
    """The header's own lines, by key."""
    body: list[Line]


def read_header(lines: list[Line], kinds: Mapping[str, AnyKind], has_undecoded: bool = False) -> Heading:
    """``has_undecoded`` says that some of the record's bytes were not text, which casts doubt on the names."""
    if not lines:
        raise RecordError(1, Fault("empty", example=f"game: {next(iter(kinds))}"))
    start, end = _find_header(lines, kinds)
    title, header = lines[: min(start, MAX_TITLE_LINES)], lines[start:end][: 2 * len(KEYS)]
    check_title(title, header, kinds)
    fields = _Fields(header)
    last = lines[min(end, len(lines) - 1)].number

    # A newer format may have headers and games that are unknown here, so it is named before all else.
    if fields.read("format", lambda text: number(_word(text), "format_not_a_number")) not in (None, *FORMATS):
        line = fields.lines["format"]
        written = int(_word(value_of(line)))
        raise RecordError(line.number, Fault("newer_format" if written else "no_such_format", number=written))

    kind = fields.read("game", lambda text: find_kind(text, kinds))
    names = fields.read("names", lambda text: _read_names(text, "format" in fields.lines, has_undecoded))
    players = fields.read("players", lambda text: number(_word(text), "players_not_a_number"))
    if "players" not in fields.lines and names is not None:
        players = len(names)
        fields.lines["players"] = fields.lines["names"]
    rules = kind and fields.read("rules", lambda text: kind.rules.parse(_without_punctuation(text)))
    if kind is None or players is None:
        fields.raise_first_fault()
        missing = f"game: {next(iter(kinds))}" if kind is None else "players: 2"
        raise RecordError(last if header else lines[0].number, Fault("missing_header", example=missing))

    fields.read("players", lambda _: kind.rules.check_players(players))
    if names is not None:
        fields.read("names", lambda _: check_names(names, players))
    roster = Roster(players, names)
    first = fields.read("first", lambda text: roster.seat(_seat_word(text, roster)))
    seat = fields.read("seat", lambda text: roster.viewer(_seat_word(text, roster)))
    date, event = (fields.read(key, _read_occasion) or _occasion_in(title, key) for key in OCCASION)
    fields.raise_first_fault()
    rules_line = fields.lines.get("rules", fields.lines["players"]).number
    occasion = Occasion(date, event)
    rules = rules or kind.rules()
    return Heading(kind, rules, rules_line, roster, first, seat, names, occasion, fields.lines, lines[end:])


class _Fields:
    """The header's lines by key.

    Lines are read in the order that they depend on each other, which need not be the file's. So faults are
    collected, and the one on the earliest line is raised.
    """

    def __init__(self, lines: list[Line]) -> None:
        self.lines: dict[str, Line] = {}
        self._faults: list[RecordError] = []
        for line in lines:
            key = key_of(line) or ""
            if key not in KEYS:
                self._faults.append(
                    RecordError(line.number, Fault("unknown_header", word=key, advice=advice_on(key, KEYS)))
                )
            elif self.lines.setdefault(key, line) is not line:
                self._faults.append(RecordError(line.number, Fault("repeated_header", key=key)))

    def read(self, key: str, parse: Callable[[str], T]) -> T | None:
        if line := self.lines.get(key):
            try:
                if not (key == "names" and value_of(line).startswith("[")):
                    line.check()
                return parse(value_of(line))
            except TilesleuthError as error:
                self._faults.append(RecordError.of(line.number, error))
        return None

    def raise_first_fault(self) -> None:
        if self._faults:
            raise min(self._faults, key=lambda fault: fault.line)


def _find_header(lines: list[Line], kinds: Mapping[str, AnyKind]) -> tuple[int, int]:
    """The index of the header's first line, and of the line after its last. Any lines above it are a title."""
    top = range(min(len(lines), MAX_TITLE_LINES))
    start = next((i for i in top if opens_header(lines[i], kinds)), len(lines))
    if not any(key_of(line) == "game" for line in lines[start : _end_of_header(lines, start)]):
        # With no other 'game:' line, one that names an unknown game is no title.
        start = next((i for i in reversed(top[:start]) if key_of(lines[i]) == "game"), start)
    return start, _end_of_header(lines, start)


def _end_of_header(lines: list[Line], start: int) -> int:
    return next((i for i in range(start, len(lines)) if key_of(lines[i]) is None), len(lines))


def _word(text: str) -> str:
    return " ".join(words(text)).strip(QUOTES)


def _without_punctuation(text: str) -> str:
    return re.sub(f"[{QUOTES}()（）;；]|[.。．]$", " ", text)


def _seat_word(text: str, roster: Roster) -> str:
    return roster.unquoted(" ".join(words(text)))


def _read_names(text: str, has_format: bool, has_undecoded: bool) -> tuple[str, ...]:
    """A saved record has a ``format:`` line and names in JSON, and they may be any characters at all."""
    try:
        names = read_names(text)
    except NotationError:
        check_decoded(without_comment(text))  # the likelier cause
        raise
    literal = set(text)  # what is written as an escape cannot have been garbled
    typed = ["".join(c if c in literal else " " for c in name) for name in names]
    if UNDECODED in "".join(typed) or not (has_format and text.startswith('["')):
        check_decoded(" ".join(typed))
        check_not_garbled(typed)
    if has_undecoded:
        check_not_garbled(typed, in_older_file=True)
    return names


def _read_occasion(text: str) -> str:
    if len(text) > MAX_OCCASION:
        raise NotationError(Fault("occasion_too_long", most=MAX_OCCASION))
    check_decoded(text)
    check_not_garbled([text])
    return text


def _occasion_in(title: list[Line], key: str) -> str | None:
    """The first date or event above the header. One that the header would refuse is left as a title."""
    for line in title:
        with suppress(NotationError):
            if key_of(line) == key and (value := _read_occasion(value_of(line))):
                return value
    return None
