"""The checks on moves and on a record's lines. An event is applied to a state only after it has passed them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, TypeVar

from tilesleuth.core.errors import GameOverError, IllegalMoveError
from tilesleuth.core.faults import Fault
from tilesleuth.core.state import AnyState
from tilesleuth.core.view import E, M

S = TypeVar("S", bound=AnyState)


def check_still_in(state: AnyState, seat: int) -> None:
    if state.over:
        raise GameOverError
    if seat not in state.still_in:
        raise IllegalMoveError(Fault("has_resigned" if seat in state.resigned else "is_out", seat=seat))


def check_resignation(state: AnyState, seat: int) -> None:
    check_still_in(state, seat)
    if len(state.still_in) == 1:
        raise IllegalMoveError(Fault("last_player", seat=seat))


@dataclass(frozen=True)
class Referee(Generic[S, E, M]):
    """One game's checks. Both raise `IllegalMoveError`, with the cause, and change nothing."""

    check_move: Callable[[S, int, M], None]
    """Refuses a seat's illegal move, using only what that seat knows."""
    check_event: Callable[[S, E], None]
    """Refuses an event that breaks the rules or contradicts a known tile."""

    def apply_line(self, state: S, line: E) -> list[E]:
        """Check and apply one line of a record. Returns its event, after any steps that records leave out."""
        return self._apply(state, state.spell_out(line))

    def apply_end(self, state: S, comment: str) -> list[E]:
        """Check, apply and return the steps that a record's end implies, given its closing comment."""
        return self._apply(state, state.closing_steps(comment))

    def _apply(self, state: S, events: Iterable[E]) -> list[E]:
        applied = []
        for event in events:
            self.check_event(state, event)
            state.apply(event)
            applied.append(event)
        return applied
