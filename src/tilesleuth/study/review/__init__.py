"""A review of one seat's game. It is made from that seat's views, so hindsight cannot creep in."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Protocol, TypeVar

from tilesleuth.code777.view import View as Code777View
from tilesleuth.core.errors import SeatError, TilesleuthError
from tilesleuth.core.event_limits import EventLimit
from tilesleuth.core.faults import Fault
from tilesleuth.core.record import Record
from tilesleuth.core.seats import Viewer, label
from tilesleuth.core.stand_ins import StandIn
from tilesleuth.davinci.view import View as DaVinciView
from tilesleuth.games import GameName, GameView
from tilesleuth.study.review import code777, davinci
from tilesleuth.study.review.decision import Decision
from tilesleuth.study.review.report import Review as Review
from tilesleuth.study.review.report import ReviewPoint, ReviewWait, decision_json

MAX_EVENTS = 2000
REVIEW_LIMIT = EventLimit(MAX_EVENTS, "a review")
"""Give it to `read_record`, which then refuses a longer record before it does any work on it."""

V_contra = TypeVar("V_contra", bound=GameView, contravariant=True)


class _Judge(Protocol[V_contra]):
    """What each game's module offers.

    ``views[at]`` is the seat's view after the event with index ``at``. ``stand_ins`` are the spans in which the seat's
    moves were not its own, and are not judged. ``dealt_at`` is the index of the last event of the deal.
    """

    def course(self, views: Sequence[V_contra], dealt_at: int) -> Iterator[ReviewPoint]: ...

    def decisions(self, views: Sequence[V_contra], stand_ins: Sequence[StandIn]) -> Iterator[Decision]: ...

    def waits(self, views: Sequence[V_contra], stand_ins: Sequence[StandIn]) -> Iterator[ReviewWait]: ...


_DAVINCI: _Judge[DaVinciView] = davinci
_CODE777: _Judge[Code777View] = code777
_JUDGES: dict[GameName, _Judge[Any]] = {"davinci": _DAVINCI, "code777": _CODE777}
"""A judge is given only the views of a record of its own game."""


def review(
    record: Record, seat: Viewer | None, progress: Callable[[float], None] = lambda part: None
) -> Review:
    """Review a seat of a record, or with ``None`` the record's own seat.

    ``progress`` is called with the part that is done, from 0 to 1.
    """
    if len(record.events) > MAX_EVENTS:
        raise TilesleuthError(REVIEW_LIMIT.fault)
    views = list(record.views(seat))
    if not views or not isinstance(views[0].seat, int):
        raise SeatError(Fault("review_of_spectator" if views else "no_events"))
    judge, decisions = _JUDGES[record.game], []
    stand_ins = [span for span in record.stand_ins if span.seat == views[0].seat]
    for decision in judge.decisions(views, stand_ins):
        decisions.append(decision)
        progress(decision.at / len(views))
    tries = [decision for decision in decisions if decision.hit is not None]
    return {
        "game": record.game,
        "seat": label(views[0].seat),
        "decisions": list(map(decision_json, decisions)),
        "moments": _moments(decisions),
        "hits": sum(bool(decision.hit) for decision in tries),
        "expected_hits": sum(decision.chance or 0 for decision in tries),
        "best_expected_hits": sum(decision.best_chance or 0 for decision in tries),
        "course": list(judge.course(views, record._opening_length() - 1)),
        "waits": list(judge.waits(views, stand_ins)),
    }


def _moments(decisions: Sequence[Decision]) -> list[int]:
    """The indices of the three decisions that mattered most, in the order of play.

    The costliest faults are chosen first, then the largest strokes of luck. A repeated fault counts once.
    """
    notable: dict[object, int] = {}
    for index, decision in enumerate(decisions):
        if decision.verdict != "fine":
            notable.setdefault((decision.verdict, decision.move, decision.best), index)
        elif decision.hit is not None:
            notable[index] = index

    def weight(index: int) -> tuple[float, float]:
        decision = decisions[index]
        return decision.cost if decision.verdict != "fine" else 0, abs(decision.luck)

    return sorted(sorted(notable.values(), key=weight, reverse=True)[:3])
