"""The header of a record, and the writing of whole records."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from tilesleuth.core.events import Event
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Viewer, label

FORMATS = (1, 2)
"""Format 2 adds resignations, aborts, limits, stand-ins, earlier misses, a date, an event and the option ``hand``.

A record that has none of them is written as format 1.
"""


class Occasion(NamedTuple):
    """When and where a game was played, as free text."""

    date: str | None = None
    event: str | None = None


NO_OCCASION = Occasion()


@dataclass(frozen=True)
class Header:
    rules: Rules
    players: int
    first: int
    seat: Viewer | None = None
    """Whose knowledge the record holds. ``None`` for a full record."""
    names: tuple[str, ...] | None = None
    occasion: Occasion = NO_OCCASION


def write_header(header: Header, uses_format_2: bool) -> str:
    lines = [
        f"format: {2 if uses_format_2 or any(header.occasion) or header.rules.needs_format_2 else 1}",
        f"game: {header.rules.GAME}",
        f"players: {header.players}",
        f"rules: {header.rules}",
        f"first: {label(header.first)}",
    ]
    if header.seat is not None:
        lines.append(f"seat: {label(header.seat)}")
    if header.names is not None:
        lines.append(f"names: {_names_as_json(header.names)}")
    lines += _occasion_lines(header.occasion)
    return "\n".join([*lines, "", ""])


def write_events(events: Iterable[Event], comment: str = "") -> str:
    return "\n".join([*map(str, events), f"# {comment}\n" if comment else ""])


def _names_as_json(names: tuple[str, ...]) -> str:
    """The names as a JSON array. Printable characters of any script stay as they are, and the rest are escaped."""
    text = json.dumps(names, ensure_ascii=False)
    return "".join(c if c.isprintable() else json.dumps(c)[1:-1] for c in text)


def with_name(record: str, seat: int, name: str) -> str:
    """A record that `write_header` began, with another name for one seat. Its events are not read."""

    def changed(line: re.Match[str]) -> str:
        names = json.loads(line[1])
        names[seat] = name
        return f"names: {_names_as_json(tuple(names))}"

    return re.sub(r"^names: (.*)$", changed, record, count=1, flags=re.MULTILINE)


def with_occasion(record: str, occasion: Occasion) -> str:
    """A record that `write_header` began without an occasion, with one. Its events are not read."""
    header, _, events = record.partition("\n\n")
    if not (lines := _occasion_lines(occasion)):
        return record
    return "\n".join([header.replace("format: 1", "format: 2", 1), *lines, "", events])


def _occasion_lines(occasion: Occasion) -> list[str]:
    return [f"{key}: {value}" for key, value in occasion._asdict().items() if value]
