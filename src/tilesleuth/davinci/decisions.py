"""The decisions behind the events of a record."""

from collections.abc import Iterator, Sequence

from tilesleuth.davinci.events import Aborted, Event, LimitReached, Resigned, Tried, move_behind
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.state import State


def decisions_before(state: State, steps: Sequence[Event], index: int) -> Iterator[tuple[int, Move]]:
    """The seat and the move that made a step, given the state just before it. Dealing is nobody's decision."""
    event = steps[index] if index < len(steps) else None
    if event is None or isinstance(event, Tried | Resigned | Aborted | LimitReached):
        return
    if (move := move_behind(event, state.rules)) in state.legal_moves(event.seat):
        yield event.seat, move
