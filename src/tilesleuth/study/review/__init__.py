"""A review of one seat's game. It is made from that seat's views, so hindsight cannot creep in."""

from collections.abc import Callable, Iterator, Sequence
from math import sqrt
from statistics import fmean
from typing import Any, Protocol, TypeVar

from tilesleuth.code777.view import View as Code777View
from tilesleuth.core.analysis import DEFAULT_EFFORT, check_effort
from tilesleuth.core.errors import SeatError, TilesleuthError
from tilesleuth.core.event_limits import EventLimit
from tilesleuth.core.faults import Fault
from tilesleuth.core.record import Record, check_record
from tilesleuth.core.seats import Viewer, label
from tilesleuth.core.stand_ins import StandIn
from tilesleuth.davinci.view import View as DaVinciView
from tilesleuth.games import GAMES, GameName, GameView
from tilesleuth.study.adviser import is_cheap_to_analyse
from tilesleuth.study.review import code777, davinci
from tilesleuth.study.review.decision import Choice, Decision
from tilesleuth.study.review.judging import FIRST_LOOK, judge
from tilesleuth.study.review.report import Review as Review
from tilesleuth.study.review.report import ReviewPoint, ReviewWait, decision_json

MAX_EVENTS = 2000
REVIEW_LIMIT = EventLimit(MAX_EVENTS, "a review")
"""Give it to `read_record`, which then refuses a longer record before it does any work on it."""

USUAL_CHOICES = 40
"""A game with more choices shares out the work of this many."""
ANALYSED_CHOICES = 120
"""Later choices are judged by the exact odds alone."""
WORST_LOSS = 0.2
"""A player whose every decision loses this much has an accuracy of 0."""

V_contra = TypeVar("V_contra", bound=GameView, contravariant=True)


class _Finder(Protocol[V_contra]):
    """What each game's module offers.

    ``views[at]`` is the seat's view after the event with index ``at``. ``stand_ins`` are the spans in which the seat's
    moves were not its own, and are not judged. ``dealt_at`` is the index of the last event of the deal.
    """

    def course(self, views: Sequence[V_contra], dealt_at: int) -> Iterator[ReviewPoint]: ...

    def choices(self, record: Record, seat: int, stand_ins: Sequence[StandIn]) -> Iterator[Choice]: ...

    def waits(self, views: Sequence[V_contra], stand_ins: Sequence[StandIn]) -> Iterator[ReviewWait]: ...


_DAVINCI: _Finder[DaVinciView] = davinci
_CODE777: _Finder[Code777View] = code777
_FINDERS: dict[GameName, _Finder[Any]] = {"davinci": _DAVINCI, "code777": _CODE777}
"""A finder is given only a record of its own game."""


def review(
    record: Record,
    seat: Viewer | None = None,
    progress: Callable[[float], None] = lambda part: None,
    effort: int = DEFAULT_EFFORT,
) -> Review:
    """Review a seat of a record, or with ``None`` the record's own seat.

    ``progress`` is called with the part that is done, from 0 to 1. More ``effort`` samples more deals.
    """
    seat, effort = _reviewed_seat(check_record(record), seat), check_effort(effort)
    views, stand_ins = list(record.views(seat)), _stand_ins(record, seat)
    finder, made, decisions = _FINDERS[record.game], choices(record, seat), []
    for index, choice in enumerate(made):
        decisions.append(judge(choice, effort_for(made, index, effort)))
        progress((index + 1) / len(made))
    tries = [decision for decision in decisions if decision.hit is not None]
    return {
        "game": record.game,
        "seat": label(seat),
        "decisions": list(map(decision_json, decisions)),
        "moments": _moments(decisions),
        "hits": sum(bool(decision.hit) for decision in tries),
        "expected_hits": sum(decision.chance or 0 for decision in tries),
        "best_expected_hits": sum(decision.best_chance or 0 for decision in tries),
        "accuracy": _accuracy(decisions),
        "final_win": _final_win(views[-1], effort),
        "course": list(finder.course(views, record._opening_length() - 1)),
        "waits": list(finder.waits(views, stand_ins)),
    }


def choices(record: Record, seat: Viewer | None) -> list[Choice]:
    """The choices that a review judges, in the order of its decisions."""
    seat = _reviewed_seat(record, seat)
    return list(_FINDERS[record.game].choices(record, seat, _stand_ins(record, seat)))


def effort_for(made: Sequence[Choice], index: int, effort: int = DEFAULT_EFFORT) -> float:
    """The effort with which one of a seat's choices is judged. It is counted and not timed."""
    if index >= ANALYSED_CHOICES or not is_cheap_to_analyse(made[index].view):
        return 0
    return effort * min(1, USUAL_CHOICES / min(len(made), ANALYSED_CHOICES))


def _reviewed_seat(record: Record, seat: Viewer | None) -> int:
    if len(record.events) > MAX_EVENTS:
        raise TilesleuthError(REVIEW_LIMIT.fault)
    viewer = record._viewer(seat)
    if not record.events or not isinstance(viewer, int):
        raise SeatError(Fault("review_of_spectator" if record.events else "no_events"))
    return viewer


def _stand_ins(record: Record, seat: int) -> list[StandIn]:
    return [span for span in record.stand_ins if span.seat == seat]


def _accuracy(decisions: Sequence[Decision]) -> float | None:
    """It falls with the root mean square of the faults' losses, so one blunder counts for more than two half as bad."""
    squares = [decision.cost**2 for decision in decisions if decision.loss is not None]
    return max(0.0, 1 - sqrt(fmean(squares)) / WORST_LOSS) if squares else None


def _final_win(view: GameView, effort: int) -> float | None:
    if view.over:
        return None if view.winner is None else float(view.winner == view.seat)
    if not is_cheap_to_analyse(view) or view.phase in ("deal", "take", "arrange"):
        return None
    return GAMES[view.rules.GAME].analyse(view, (), effort=max(1, round(FIRST_LOOK * effort))).win


def _moments(decisions: Sequence[Decision]) -> list[int]:
    """The indices of the three decisions that mattered most, in the order of play.

    The costliest faults are chosen first, then the largest strokes of luck. A repeated fault counts once.
    """
    notable: dict[object, int] = {}
    for index, decision in sorted(enumerate(decisions), key=lambda item: -item[1].cost):
        if decision.is_fault:
            notable.setdefault((decision.verdict, decision.move, decision.best), index)
        elif decision.hit is not None:
            notable[index] = index

    def weight(index: int) -> tuple[float, float]:
        decision = decisions[index]
        return decision.cost, abs(decision.luck)

    return sorted(sorted(notable.values(), key=weight, reverse=True)[:3])
