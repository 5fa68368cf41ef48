"""Going back in the notes: what each line says, and entering a line in the middle of them."""

from collections.abc import Iterator
from typing import NamedTuple

from tilesleuth.code777 import RACKS, Called, Dealt, Rules
from tilesleuth.code777.events import Sealed
from tilesleuth.core.events import Event
from tilesleuth.core.header_reader import Heading, read_header
from tilesleuth.core.lines import Line, split_lines, without_comment
from tilesleuth.core.reader import parse_each_line
from tilesleuth.core.stand_ins import Handover
from tilesleuth.games import GAMES
from tilesleuth.study.companion import Notes, read_notes, with_line


class Entry(NamedTuple):
    """A line below the header."""

    line: Line
    event: Event | None
    """What it says, legal or not. It is ``None`` if it cannot be read, or is about things that the game lacks."""


def entries(notes: Notes) -> Iterator[Entry]:
    """The lines, also those after a fault. Those about stand-ins and sealed choices are left out, unless at fault."""
    heading = read_header(split_lines(notes.text), GAMES)
    for line, said in parse_each_line(heading):
        if not isinstance(said, Handover | Sealed):
            yield Entry(line, said if said and _is_about_real_racks(said, heading) else None)
        elif notes.fault and notes.fault.line == line.number:
            yield Entry(line, None)


def _is_about_real_racks(event: Event, heading: Heading) -> bool:
    if isinstance(event, Dealt) and isinstance(heading.rules, Rules):
        return event.rack < heading.rules.racks(heading.roster.players) and event.tiles in (None, *RACKS)
    return not isinstance(event, Called) or event.tiles in (None, *RACKS)


def notes_above(notes: Notes, number: int) -> Notes:
    """The notes above the line with this number. Raises `RecordError` if that leaves too little of the header."""
    return read_notes("\n".join(notes.text.split("\n")[: number - 1]))


def with_line_at(notes: Notes, number: int, line: str, replaces: bool) -> Notes:
    """Put a line before the one with this number, or in its place. The later lines stay, even if they no longer fit.

    As in `with_line`, any lines that can only go one way come with it. Each takes the place of an old line about the
    same step, so a corrected draw also corrects where the tile was placed.
    """
    above, lines = notes_above(notes, number), notes.text.removesuffix("\n").split("\n")
    _, *forced = with_line(above, line).text.removeprefix(above.text.rstrip()).strip().split("\n")
    written, rest = lines[: number - 1], number - 1  # `rest` is the index of the first old line that is left.
    if replaces and rest < len(lines):
        line, rest = _with_comment_of(lines[rest], line), rest + 1
    written.append(line)
    later = [entry for entry in entries(notes) if entry.line.number > rest]
    for step in forced:
        if later and _subject_and_verb(str(later[0].event)) == _subject_and_verb(step):
            outdated = later.pop(0).line
            written += [*lines[rest : outdated.number - 1], _with_comment_of(outdated.raw, step)]
            rest = outdated.number
        else:
            written.append(step)
    return read_notes("\n".join([*written, *lines[rest:], ""]))


def _subject_and_verb(line: str) -> list[str]:
    return line.split()[:2]


def _with_comment_of(old: str, new: str) -> str:
    return f"{new} {old[len(without_comment(old)) :]}".rstrip()
