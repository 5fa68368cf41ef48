"""The decisions behind the events of a record. A pass has no line, and is inferred."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile

from tilesleuth.code777.events import Answered, Called, Dealt, Declined, Drew, Event, Resigned, Sealed, Staked
from tilesleuth.code777.moves import PASS, Ask, Move, Refresh, Stake
from tilesleuth.code777.state import State
from tilesleuth.code777.view import Phase


def readers_move(phase: object, step: Event) -> Move | None:
    """The move of the player on turn that is behind a step, if there is one."""
    match phase, step:
        case Phase.STAKE, Staked(number=number):
            return Stake(number)
        case Phase.STAKE, Declined():
            return PASS
        case Phase.ASK, Answered(answerer=answerer):
            return Ask(answerer)
        case Phase.REFRESH, Dealt(rack=rack):
            return Refresh(rack)
    return None


def rest_of_round(steps: Sequence[Event], index: int) -> list[Event]:
    """The steps from an index on, until the next turn begins."""
    return list(
        takewhile(lambda step: not isinstance(step, Answered | Drew | Staked), islice(steps, index, None))
    )


def decisions_before(state: State, steps: Sequence[Event], index: int) -> Iterator[tuple[int, Move]]:
    """The seats and the moves that were chosen in the state just before a step, or after the last one."""
    step = steps[index] if index < len(steps) else None
    if index and isinstance(steps[index - 1], Answered):
        yield from _calls_and_passes(state, steps, index)
    if isinstance(step, Called) and state.rules.calls == "free":
        yield step.seat, step.call
    elif step and (move := readers_move(state.phase, step)) and move in state.legal_moves(state.reader):
        yield state.reader, move


def _calls_and_passes(state: State, steps: Sequence[Event], index: int) -> Iterator[tuple[int, Move]]:
    """Those of the round that an answer has just opened. All of them are chosen before any is known."""
    this_round = rest_of_round(steps, index)
    calls = {step.seat: step.call for step in this_round if isinstance(step, Called)}
    sealed = {step.seat: step.choice for step in this_round if isinstance(step, Sealed)}
    resigned = {step.seat for step in this_round if isinstance(step, Resigned)}
    # Where the record ends in this round, or the player resigns in it, no call may mean one that never counted.
    is_complete = index + len(this_round) < len(steps)
    for seat in state.waiting:
        if seat in calls and state.rules.calls == "free":
            continue
        if (
            move := calls.get(seat)
            or sealed.get(seat)
            or (PASS if is_complete and seat not in resigned else None)
        ):
            yield seat, move
