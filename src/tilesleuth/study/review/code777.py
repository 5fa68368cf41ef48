"""Judging the decisions of one seat at Code 777, from its views alone."""

from collections.abc import Iterator, Sequence
from itertools import count, takewhile

from tilesleuth import StandIn, code777
from tilesleuth.code777 import Answered, Call, Called, Dealt, Drew, Resigned, Staked, View
from tilesleuth.code777.bots.expert import RISK, stake_worths
from tilesleuth.code777.events import Event
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.core.stand_ins import is_covered, latest_span
from tilesleuth.study.adviser import code777_move
from tilesleuth.study.review.decision import Decision, judge_odds
from tilesleuth.study.review.report import ReviewPoint, ReviewWait

TOO_EARLY_BELOW = 0.25
"""A call is faulted as too early only below this chance. It is low, because the right time to call is an estimate."""
BOT_ADVICE_CARDS = 120
BOT_ADVICE_CHOICES = 150
"""The budget for asking the bot whether to call. Past that card, or after so many times, a rule of thumb answers."""


def course(views: Sequence[View], dealt_at: int) -> Iterator[ReviewPoint]:
    for at, view in enumerate(views):
        if at >= dealt_at and view.phase != "deal":
            yield {"at": at, "known": max(call_odds(view).values())}


def decisions(views: Sequence[View], stand_ins: Sequence[StandIn]) -> Iterator[Decision]:
    """Judge each call, pass and stake of the seat, and each choice of whom to ask."""
    events, asked = views[-1].events, count()
    for at, view in enumerate(views):
        following = events[at + 1] if at + 1 < len(events) else None
        is_own = not is_covered(stand_ins, at + 1)
        if view.rules.calls == "free" and isinstance(following, Called) and following.seat == view.seat:
            if is_own:  # a free call is made with all that went before it in sight
                yield _judge_call(at, view, following, asked)
        elif isinstance(events[at], Answered):
            if _chose_in_round(at, view, events, stand_ins) and (decision := _judge_round(at, views, asked)):
                yield decision
        elif isinstance(following, Answered) and view.phase == "ask" and view.legal_moves[1:] and is_own:
            yield _judge_by_bot(at, view, code777.Ask(following.answerer))
        if isinstance(following, Staked) and following.seat == view.seat and is_own:
            worths = stake_worths(view)
            yield Decision(
                at, f"stake {following.number}", str(max(worths, key=worths.__getitem__)), estimate=True
            )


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


def _judge_by_bot(at: int, view: View, move: code777.Move) -> Decision:
    return Decision(at, str(move), str(code777_move(view)), estimate=True)


def _judge_round(at: int, views: Sequence[View], asked: Iterator[int]) -> Decision | None:
    """Judge the seat's call or pass after the answer at index ``at``. ``None`` if there is nothing to judge there."""
    view, later = views[at], views[-1].events[at + 1 :]
    this_round = list(takewhile(lambda event: not isinstance(event, Answered | Drew | Staked), later))
    called = next(
        (event for event in this_round if isinstance(event, Called) and event.seat == view.seat), None
    )
    if not called and len(this_round) == len(later):
        return None  # the record ends here, so the choice may have been a call that never counted
    return None if called and view.rules.calls == "free" else _judge_call(at, view, called, asked)


def _judge_call(at: int, view: View, called: Called | None, asked: Iterator[int]) -> Decision:
    """Judge a call, or with ``None`` a pass. ``asked`` counts the times that the bot is asked."""
    chances = call_odds(view)
    likeliest = max(chances, key=chances.__getitem__)
    top = chances[likeliest]
    is_open = len(chances) > 1 and view.phase == "call"
    if is_open and view.cards_read <= BOT_ADVICE_CARDS and next(asked) < BOT_ADVICE_CHOICES:
        advice = code777_move(view)
    else:
        advice = Call(likeliest) if top >= RISK else code777.Pass()
    if not called:
        if len(chances) == 1:
            return Decision(at, "pass", str(advice), "missed_certain", best_chance=1.0, cost=0.5)
        return Decision(at, "pass", str(advice), estimate=True)
    move, chance = str(called.call), chances.get(called.call.code, 0.0)
    if (verdict := judge_odds(chance, top)) != "fine":
        return Decision(
            at, move, str(Call(likeliest)), verdict, False, chance, top, called.right, max(0.2, top - chance)
        )
    if top < TOO_EARLY_BELOW and advice == code777.Pass():
        return Decision(at, move, "pass", "too_early", True, chance, top, called.right, 0.5 - top)
    best = move if isinstance(advice, Call) and chance > top - 1e-9 else str(advice)
    return Decision(at, move, best, "fine", len(chances) > 1, chance, top, called.right)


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
