"""The companion, which follows a game played with real tiles.

The user's notes are one seat's record. A page adds each line through a few taps, and offers only the taps that lead
to a line which is legal and possible.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple, Protocol, TypeVar

from tilesleuth.code777 import Event as Code777Event
from tilesleuth.code777 import View as Code777View
from tilesleuth.code777.state import State as Code777State
from tilesleuth.core.errors import RecordError, SeatError, TilesleuthError, TooLongError
from tilesleuth.core.events import Event, Move
from tilesleuth.core.faults import Fault
from tilesleuth.core.record import Record
from tilesleuth.core.seating import PERSON, bot_levels, seating_note
from tilesleuth.core.seats import Roster
from tilesleuth.core.state import AnyState
from tilesleuth.core.text import words
from tilesleuth.core.view import AnyView
from tilesleuth.davinci import Event as DaVinciEvent
from tilesleuth.davinci import View as DaVinciView
from tilesleuth.davinci.state import State as DaVinciState
from tilesleuth.games import GAMES, GameName, read_record
from tilesleuth.study.companion import code777, davinci
from tilesleuth.study.companion.path import Path

S_contra = TypeVar("S_contra", bound=AnyState, contravariant=True)
E_contra = TypeVar("E_contra", bound=Event, contravariant=True)
V_contra = TypeVar("V_contra", bound=AnyView, contravariant=True)


class _Guide(Protocol[S_contra, E_contra, V_contra]):
    """What each game's module offers."""

    def asking(self, state: S_contra) -> tuple[str, int]:
        """The kind of line that comes next, and the seat or rack that it is about."""

    def paths(self, state: S_contra, taps: Sequence[str]) -> Iterator[Path]:
        """Ways to enter the next line. They include all legal ones that start with ``taps``, and may include others."""

    def outcomes(self, state: S_contra, move: Move, taps: Sequence[str]) -> Iterator[Path]:
        """Ways to enter how a legal move of the notes' own seat turned out. They may include impossible ones."""

    def fit_test(self, before: V_contra) -> Callable[[E_contra, S_contra], bool]:
        """A test of whether some deal still explains the notes after a legal event, given with the state after it."""


_DAVINCI: _Guide[DaVinciState, DaVinciEvent, DaVinciView] = davinci
_CODE777: _Guide[Code777State, Code777Event, Code777View] = code777
_GUIDES: dict[GameName, _Guide[Any, Any, Any]] = {"davinci": _DAVINCI, "code777": _CODE777}
"""A guide is given only the states, events and views of a record of its own game."""


class Notes(NamedTuple):
    text: str
    record: Record
    """The record up to the first line at fault."""
    fault: RecordError | None


def read_notes(text: str) -> Notes:
    """Read a user's notes. A full record is turned into P1's notes.

    A fault below the header is returned in ``fault``, with the text unchanged so that the user can mend it. A fault
    in the header, or anywhere in a full record, is raised, and so is `TooLongError`.
    """
    text, fault = text.replace("\r\n", "\n").replace("\r", "\n"), None
    try:
        record = read_record(text)
    except TooLongError:
        raise
    except RecordError as error:
        try:
            record, fault = read_record("\n".join(text.split("\n")[: error.line - 1])), error
        except RecordError:
            raise error from None
    if record.seat is None:
        if fault:
            raise fault
        return read_notes(_first_players_notes(record, text))
    if not isinstance(record.seat, int):
        raise SeatError(Fault("notes_of_spectator"))
    return Notes(text, record, fault)


def _first_players_notes(full: Record, text: str) -> str:
    """They keep the names. A person who is named like a bot stays a person."""
    notes, bots = full._record_of(0), bot_levels(text, GAMES)
    if any(name in GAMES[full.game].bots and seat not in bots for seat, name in enumerate(full.names or ())):
        return seating_note([bots.get(seat, PERSON) for seat in range(full.players)]) + notes
    return notes


def with_line(notes: Notes, line: str) -> Notes:
    """Add a line to the notes, and then any lines that can only go one way.

    Those are the placing of a tile that fits in only one place, and the deal of the user's own unseen rack.
    """
    notes = read_notes(f"{notes.text.rstrip()}\n{line}\n")
    if not notes.record.over and asking(notes.record)[0] in ("place", "gets"):
        taps = next_taps(notes.record, [])
        if len(taps) == 1 and isinstance(forced := next_taps(notes.record, taps), str):
            return with_line(notes, forced)
    return notes


def asking(record: Record) -> tuple[str, int]:
    """The kind of line that the page asks for next, and the seat or rack that it is about."""
    return _GUIDES[record.game].asking(record._state_at_last_line())


def next_taps(record: Record, taps: Sequence[str], move: Move | None = None) -> list[str] | str:
    """The taps that can follow ``taps``, or the finished line if these taps leave only one.

    With a legal ``move`` of the record's seat, the taps only say how that move turned out. Some moves need none.
    """
    guide, roster = _GUIDES[record.game], Roster(record.players)
    kind, start, fits = GAMES[record.game], record._state_at_last_line(), guide.fit_test(record.view())

    @cache
    def is_possible(line: str) -> bool:
        state = start.copy()
        try:
            *_, event = kind.referee.apply_line(state, kind.parse_event(words(line), roster))
        except TilesleuthError:
            return False
        return fits(event, state)

    def is_open(path: Path) -> bool:
        lines = path.endings if path.line is None else [path.line]
        return lines is None or any(map(is_possible, lines))

    paths = guide.paths(start, taps) if move is None else guide.outcomes(start, move, taps)
    begun = [path for path in paths if path.taps[: len(taps)] == tuple(taps)]
    open_paths = [] if record.over else list(filter(is_open, begun))
    if len(open_paths) == 1 and open_paths[0].line and (taps or not open_paths[0].taps):
        return open_paths[0].line
    return list(dict.fromkeys(path.taps[len(taps)] for path in open_paths if len(path.taps) > len(taps)))
