"""A position on the analysis board, and the ways to go on from it."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from tilesleuth.code777 import Phase
from tilesleuth.code777.events import Declined, RoundClosed, Sealed
from tilesleuth.code777.moves import PASS
from tilesleuth.core.errors import IllegalMoveError, SeatError
from tilesleuth.core.event_limits import EventLimit
from tilesleuth.core.events import Move
from tilesleuth.core.faults import Fault
from tilesleuth.core.header import Header, write_events, write_header
from tilesleuth.core.record import Record
from tilesleuth.core.seating import PERSON, bot_levels, seating_note
from tilesleuth.core.seats import Roster
from tilesleuth.games import GAMES, GameView, read_record
from tilesleuth.study import companion
from tilesleuth.study.adviser import ANALYSED_EVENTS

BOARD_LIMIT = EventLimit(2000, "an analysis")
"""The longest game that opens on the board."""
ENGINE_LIMIT = EventLimit(ANALYSED_EVENTS, "an analysis")
"""The latest position that gets winning chances, or can be played on."""

Passed: TypeAlias = Literal["call", "stake"] | None
"""The last decision that the seat has passed since the last line. In Code 777, a pass leaves no line."""


@dataclass(frozen=True)
class Position:
    header: str
    """It is the same for all the positions of one game and seat."""
    record: Record
    seat: int
    passed: Passed
    view: GameView
    before_pass: GameView | None
    """The view in which the seat passed, if that has left it nothing to decide."""

    @property
    def text(self) -> str:
        """The seat's record, with exactly one line for each event."""
        return self.header + write_events(self.record.events)

    @property
    def is_playable(self) -> bool:
        """Whether the tiles are dealt, the game is open, and the seat is still in it."""
        state = self.record._state
        return state.dealt and not state.over and self.seat in state.still_in

    def legal_move(self, text: str) -> Move:
        """The seat's move that is written exactly so. Raises `IllegalMoveError`."""
        for move in self.view.legal_moves if self.is_playable else ():
            if str(move) == text:
                return move
        raise IllegalMoveError(Fault("move_not_legal", seat=self.seat, example=text))

    def with_line(self, line: str) -> "Position":
        """The position after a line, and after any that can only go one way."""
        notes = companion.with_line(companion.Notes(self.text, self.record, None), line)
        if notes.fault:
            raise notes.fault
        return _position(self.header, notes.record, self.seat, None)

    def with_pass(self) -> "Position":
        passed: Passed = "stake" if self.view.phase is Phase.STAKE else "call"
        return _position(self.header, self.record, self.seat, passed)


def read_position(text: str, seat: str, passed: Passed = None, limit: EventLimit = BOARD_LIMIT) -> Position:
    """The position at the end of a record, as its own seat knows it, or as ``seat`` does if it is a full one.

    Raises `RecordError` or `SeatError`. A decision that is not open there is not passed.
    """
    given = read_record(text, limit=limit)
    viewer = Roster(given.players).viewer(seat) if given.seat is None else given.seat
    if not isinstance(viewer, int):
        raise SeatError(Fault("analysis_of_spectator"))
    header = _header(given, viewer, text)
    own = header + write_events(given.view(viewer).events)
    return _position(header, given if own == text else read_record(own), viewer, passed)


def _header(record: Record, seat: int, text: str) -> str:
    """The header of the seat's record. If a name is a bot's level, a note in it says which seats are people's."""
    header = write_header(Header(record.rules, record.players, record.first, seat, record.names), True)
    if not any(name in GAMES[record.game].bots for name in record.names or ()):
        return header
    bots = bot_levels(text, GAMES)
    return seating_note([bots.get(other, PERSON) for other in range(record.players)]) + header


def _position(header: str, record: Record, seat: int, passed: Passed) -> Position:
    """If the seat passes a round of calls and may stake next, the others are taken to pass too."""
    state = record._state.copy()
    before_pass: GameView | None = None
    reached: Passed = None
    if passed and state.phase is Phase.CALL and seat in state.waiting:
        before_pass, reached = state.view(seat), "call"
        state.apply(Sealed(seat, PASS))
        closed = state.copy()
        closed.apply(RoundClosed())
        if closed.legal_moves(seat):
            state, before_pass = closed, None
    if passed == "stake" and state.phase is Phase.STAKE and seat in state.waiting:
        before_pass, reached = state.view(seat), "stake"
        state.apply(Declined())
    return Position(header, record, seat, reached, state.view(seat), before_pass)
