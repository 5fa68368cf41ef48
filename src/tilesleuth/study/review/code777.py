"""Finding the choices of one seat at Code 777, and what it knew, from its views alone."""

from collections.abc import Iterator, Sequence

from tilesleuth import Record, StandIn, code777
from tilesleuth.code777 import Answered, Called, Dealt, Drew, Resigned, Staked, View
from tilesleuth.code777.decisions import readers_move, rest_of_round
from tilesleuth.code777.events import Event, Sealed
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.core.stand_ins import is_covered, latest_span
from tilesleuth.study.review.decision import Choice
from tilesleuth.study.review.report import ReviewPoint, ReviewWait


def course(views: Sequence[View], dealt_at: int) -> Iterator[ReviewPoint]:
    for at, view in enumerate(views):
        if at >= dealt_at and view.phase != "deal":
            yield {"at": at, "known": max(call_odds(view).values())}


def choices(record: Record, seat: int, stand_ins: Sequence[StandIn]) -> Iterator[Choice]:
    events, looked_at = record.view(seat).events, -1
    for state, step in record._steps(seat):
        at = len(state.events) - 1
        if at > looked_at and isinstance(events[at], Answered):
            view = state.view(seat)
            if _chose_in_round(at, view, events, stand_ins) and (
                choice := _choice_in_round(at, view, events)
            ):
                yield choice
        looked_at = at
        if isinstance(step, Sealed) or is_covered(stand_ins, at + 1):
            continue
        if isinstance(step, Called) and step.seat == seat and state.rules.calls == "free":
            # A free call is made with all that went before it in sight.
            yield Choice(at, state.view(seat), step.call, step.right)
        elif len(state.legal_moves(seat)) > 1 and (move := readers_move(state.phase, step)):
            yield Choice(at, state.view(seat), move)


def _chose_in_round(at: int, view: View, events: Sequence[Event], stand_ins: Sequence[StandIn]) -> bool:
    """Whether the seat surely made its own choice after the answer at index ``at``, and that choice counted."""
    assert isinstance(view.seat, int)
    resigned, after = list(view.resigned), at + 1
    while after < len(events) and isinstance(event := events[after], Resigned):
        resigned.append(event.seat)
        after += 1
    if view.seat in resigned or is_covered(stand_ins, after):
        return False
    # A pass has no line. So a seat that is back in time for its next stake may have been away for the pass.
    next_turn = events[after] if after < len(events) else None
    is_next = isinstance(next_turn, Staked | Drew | Answered) and next_turn.seat == view.seat
    span = latest_span(stand_ins, after)
    return not (is_next and view.tokens[view.seat] and span and span.end in range(at + 1, after + 1))


def _choice_in_round(at: int, view: View, events: Sequence[Event]) -> Choice | None:
    """The seat's call or pass after the answer at index ``at``, if the record shows it and it is no free call."""
    this_round = rest_of_round(events, at + 1)
    for event in this_round:
        if isinstance(event, Called) and event.seat == view.seat:
            return None if view.rules.calls == "free" else Choice(at, view, event.call, event.right)
    # Where the record ends in this round, the choice may have been a call that never counted.
    return None if at + 1 + len(this_round) == len(events) else Choice(at, view, code777.Pass())


def waits(views: Sequence[View], stand_ins: Sequence[StandIn]) -> Iterator[ReviewWait]:
    """One entry for each of the seat's racks whose code became certain."""
    certain: ReviewWait | None = None
    for at, view in enumerate(views):
        event = view.events[-1]
        if isinstance(event, Dealt) and event.rack == view.seat:
            if certain:
                yield certain
            certain = None
        elif not isinstance(event, Answered) or not _chose_in_round(at, view, views[-1].events, stand_ins):
            continue
        elif certain:
            certain["waited"] += 1
        elif len(call_odds(view)) == 1:
            certain = {"at": at, "card": view.cards_read, "waited": 0}
    if certain:
        yield certain
