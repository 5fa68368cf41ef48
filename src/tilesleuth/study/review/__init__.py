"""A review of one seat's game. It is made from that seat's views, so hindsight cannot creep in."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from typing import Any, Protocol

from tilesleuth.core.errors import SeatError, TilesleuthError
from tilesleuth.core.record import Record
from tilesleuth.core.seats import Viewer, label
from tilesleuth.study.review import code777, davinci
from tilesleuth.study.review.decision import Decision

MAX_EVENTS = 2000


class _Judge(Protocol):
    def course(self, view: Any) -> dict[str, float]: ...

    def decisions(self, views: Sequence[Any]) -> Iterator[Decision]: ...

    def waits(self, views: Sequence[Any]) -> Iterator[dict[str, int]]: ...


_JUDGES: dict[str, _Judge] = {"davinci": davinci, "code777": code777}


def review(
    record: Record, seat: Viewer | None, progress: Callable[[float], None] = lambda part: None
) -> dict[str, Any]:
    """As plain data; docs/study.md describes it. ``progress`` is told what part is done."""
    if len(record.events) > MAX_EVENTS:
        raise TilesleuthError(f"a review takes at most {MAX_EVENTS:,} events")
    views = list(record.views(seat))
    if not views or not isinstance(views[0].seat, int):
        raise SeatError("a review needs a player's seat" if views else "the record has no events")
    judge, decisions = _JUDGES[record.game], []
    for decision in judge.decisions(views):
        decisions.append(decision)
        progress(decision.at / len(views))
    tries = [decision for decision in decisions if decision.hit is not None]
    dealt = record._opening_length() - 1
    return {
        "game": record.game,
        "seat": label(views[0].seat),
        "decisions": list(map(asdict, decisions)),
        "moments": _moments(decisions),
        "hits": sum(bool(decision.hit) for decision in tries),
        "expected_hits": sum(decision.chance or 0 for decision in tries),
        "best_expected_hits": sum(decision.best_chance or 0 for decision in tries),
        "course": [
            {"at": at} | judge.course(view)
            for at, view in enumerate(views)
            if at >= dealt and view.phase != "deal"
        ],
        "waits": list(judge.waits(views)),
    }


def _moments(decisions: Sequence[Decision]) -> list[int]:
    """The costliest faults, then the largest strokes of luck. A fault that was repeated stands once."""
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
