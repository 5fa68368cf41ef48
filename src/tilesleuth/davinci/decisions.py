"""The decisions behind the events of a record."""

from collections.abc import Iterator, Sequence

from tilesleuth.davinci.events import Aborted, Event, LimitReached, Resigned, Tried, move_behind
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.state import State


def decision_of(state: State, event: Event) -> tuple[int, Move] | None:
    """The seat and the move that made an event, given the state just before it. Dealing is nobody's decision."""
    if isinstance(event, Tried | Resigned | Aborted | LimitReached):
        return None
    move = move_behind(event, state.rules)
    return (event.seat, move) if move in state.legal_moves(event.seat) else None


def decisions_before(state: State, steps: Sequence[Event], index: int) -> Iterator[tuple[int, Move]]:
    """The decision that was made in the state just before a step, if there was one."""
    if index < len(steps) and (decision := decision_of(state, steps[index])):
        yield decision
