"""Which seats of a record were bots'. Tables, the terminal and the arena write a bot's level as its name."""

import re
from collections.abc import Mapping, Sequence

from tilesleuth.core.endings import Resigned
from tilesleuth.core.errors import RecordError
from tilesleuth.core.header_lines import value_of
from tilesleuth.core.header_reader import Heading, read_header
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.lines import decode, split_lines
from tilesleuth.core.reader import parse_each_line
from tilesleuth.core.stand_ins import Handover

PERSON = "person"

_NOTE = re.compile(r"^# seats: ([a-z, ]+?)\r?$", re.MULTILINE)


def seating_note(seating: Sequence[str]) -> str:
    """The comment by which a saved game remembers its seats: for each, `PERSON` or a bot's level."""
    return f"# seats: {', '.join(seating)}\n"


def noted_seating(text: str) -> str | None:
    """The list in a record's `seating_note`, or ``None`` if it has no such note."""
    found = _NOTE.search(text)
    return found[1] if found else None


def bot_levels(text: str, kinds: Mapping[str, AnyKind]) -> dict[int, str]:
    """The level of each seat that a bot had. The record's lines may be at fault. It is empty if the header is.

    A seat is a bot's if its name is exactly a level, unless the record shows that it was a person's.
    """
    try:
        heading = read_header(split_lines(decode(text)), kinds)
    except RecordError:
        return {}
    named = {seat: name for seat, name in enumerate(heading.names or ()) if name in heading.kind.bots}
    if not named or _are_names_typed(heading):
        return {}
    people = _people(heading, text)
    return {seat: level for seat, level in named.items() if seat not in people}


def _are_names_typed(heading: Heading) -> bool:
    """Whatever seats bots writes the names as JSON."""
    return not value_of(heading.lines["names"]).startswith('["')


def _people(heading: Heading, text: str) -> set[int]:
    """The seats that a seating note gives to people, and those that did what no bot does: resign, or go away."""
    noted = (noted_seating(text) or "").split(", ")
    people = {seat for seat, who in enumerate(noted) if who == PERSON}
    return people | {
        said.seat for _, said in parse_each_line(heading) if isinstance(said, Resigned | Handover)
    }
