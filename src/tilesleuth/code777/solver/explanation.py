"""Why a code is ruled out, and why one is certain, as data that any language can put into words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, reduce
from operator import and_
from typing import NamedTuple

from tilesleuth.code777.events import Answered, Called, Dealt, Shuffled, Staked
from tilesleuth.code777.moves import Call
from tilesleuth.code777.solver.clues import (
    ALL_RACKS,
    Clue,
    clues,
    fitting,
    holding,
    members,
    rack_start,
    racks_where,
    with_racks,
)
from tilesleuth.code777.solver.inferences import infer
from tilesleuth.code777.solver.odds import Odds, belief_of, odds
from tilesleuth.code777.solver.reasons import Finding, Kind, Reason, Step
from tilesleuth.code777.tiles import SUPPLY, Code, Rack, Tile, code_of, unseen
from tilesleuth.code777.view import View
from tilesleuth.core.errors import NotationError

MOST_CLUES = 300
"""The budget of the search for the shortest reasons: how many different clues it compares."""

_CLUE_KINDS: dict[type, Kind] = {Answered: "answer", Staked: "stake", Called: "call"}


class _Limit(NamedTuple):
    """A reason, with the set of racks that it leaves possible."""

    reason: Reason
    allows: int


@cache
def _at_most(tile: Tile, count: int) -> int:
    return racks_where(lambda rack: rack.count(tile) <= count)


@dataclass(frozen=True)
class Explanation:
    odds: Odds
    _limits: tuple[_Limit, ...] = field(repr=False)
    """Simplest first."""
    _by_colour: bool = field(repr=False)

    def why_not(self, value: Code | Rack | Tile | int) -> Reason | None:
        """The simplest reason against a code, a rack, or holding a tile or a number. ``None`` if it is possible."""
        if isinstance(value, Tile):
            racks = ALL_RACKS ^ _at_most(value, 0)
        else:
            racks = holding(value) if isinstance(value, int) else fitting(Call(value))
        if not racks:
            raise NotationError(f"no rack can hold {value}")
        if any(rack in self.odds.racks for rack in members(racks)):
            return None
        limits = self._cover(racks)
        if any(limit.reason.kind == "no_deal" for limit in limits):
            return Reason("no_deal")
        if len(limits) == 1:
            return limits[0].reason
        if isinstance(value, Tile | int):
            return Reason("together", parts=tuple(limit.reason for limit in limits))
        parts = []
        for reason, allows in limits:
            parts.append(replace(reason, racks=tuple(members(racks & ~allows))))
            racks &= allows
        return Reason("together", parts=tuple(parts))

    def chain(self) -> list[Step]:
        """Reasons that leave only what is possible, with none to spare. For a certain code, what forces it."""
        possible = set(map(self._call_of, self.odds.racks))
        steps, left = [], ALL_RACKS
        for limit in self._cover(racks_where(lambda rack: self._call_of(rack) not in possible)):
            left &= limit.allows
            steps.append(Step(limit.reason, len(self._calls_in(left))))
        return steps

    def findings(self) -> list[Finding]:
        """Each answer that rules out a rack which the tiles in sight and the clues before it allow, oldest first."""
        found, left = [], ALL_RACKS
        for reason, allows in self._limits:
            if reason.inference and left & ~allows:
                ruled_out = self._calls_in(left) - self._calls_in(left & allows)
                found.append(Finding(reason, sorted(ruled_out)))
            left &= allows
        return found

    def _call_of(self, rack: Rack) -> Code | Rack:
        return rack if self._by_colour else code_of(rack)

    def _calls_in(self, racks: int) -> set[Code | Rack]:
        return set(map(self._call_of, members(racks)))

    def _cover(self, racks: int) -> list[_Limit]:
        """A short list of limits that together rule out these racks. Those from tiles in sight come first, merged."""
        sight = [limit for limit in self._limits if limit.reason.kind == "in_sight"]
        others = self._limits[len(sight) :]
        if _survivors(racks, sight):
            for limit in others[:-1]:
                if not racks & limit.allows:
                    return [limit]
        chosen: list[_Limit] = []
        left = _survivors(racks, sight)
        while left:
            best = min(others[:-1], key=lambda limit: (left & limit.allows).bit_count(), default=others[-1])
            chosen.append(best if left & ~best.allows else others[-1])
            left &= chosen[-1].allows
        chosen += sight
        for limit in chosen.copy():
            if not _survivors(racks, [other for other in chosen if other is not limit]):
                chosen.remove(limit)
        if short := [limit for limit in sight if limit in chosen]:
            spare = tuple(limit.reason.spare[0] for limit in short)
            short = [_Limit(Reason("in_sight", spare=spare), _survivors(ALL_RACKS, short))]
        return short + [limit for limit in others if limit in chosen]


def _survivors(racks: int, limits: Sequence[_Limit]) -> int:
    return reduce(and_, (limit.allows for limit in limits), racks)


def explain(view: View) -> Explanation:
    """The odds, with a reason for everything that they rule out."""
    exact = odds(view)
    heard = [_Limit(_clue_reason(clue, view), clue.allows) for clue in _within_budget(clues(view))]
    counted = list(_shortages(view))
    sight = [limit for limit in counted if limit.reason.kind == "in_sight"]
    last_resort = _Limit(Reason("no_deal"), racks_where(exact.racks.__contains__))
    return Explanation(
        exact, (*sight, *heard, *counted[len(sight) :], last_resort), view.rules.name == "colours"
    )


def _clue_reason(clue: Clue, view: View) -> Reason:
    assert isinstance(view.seat, int)
    at, event, _, racks = clue
    inference = infer(event, racks, view.seat, view.rules) if isinstance(event, Answered) else None
    return Reason(_CLUE_KINDS[type(event)], at, event, inference=inference)


def _within_budget(heard: Iterable[Clue]) -> Iterator[Clue]:
    """The first `MOST_CLUES` different clues, and after them only those that rule out a further rack.

    There are fewer of those than there are racks, and with them every rack that any clue rules out keeps a reason.
    """
    seen: set[int] = set()
    left = ALL_RACKS
    for clue in heard:
        if clue.allows not in seen and (len(seen) < MOST_CLUES or left & ~clue.allows):
            seen.add(clue.allows)
            left &= clue.allows
            yield clue


def _shortages(view: View) -> Iterator[_Limit]:
    """Limits on how many of each tile the rack can hold, from what is in sight, was in sight, or was lost."""
    belief, most = belief_of(view), dict(SUPPLY)

    def tighten(kind: Kind, spare: dict[Tile, int], at: int | None = None) -> Iterator[_Limit]:
        for tile, count in spare.items():
            if count < min(3, most[tile]):
                most[tile] = count
                reason = Reason(kind, at, None if at is None else view.events[at], ((tile, count),))
                yield _Limit(reason, _at_most(tile, count))

    yield from tighten("in_sight", unseen(belief.racks + view.out))
    start, out = rack_start(view), list[Rack | None]()
    before: tuple[Rack | None, ...] = (None,) * len(view.racks)
    shown: Rack | None = None
    for index, event, racks in with_racks(view):
        if isinstance(event, Called) and event.seat == view.seat:
            shown = event.tiles
        elif isinstance(event, Dealt):
            out.append(shown if event.rack == view.seat else before[event.rack])
        elif isinstance(event, Shuffled):
            if index > start:
                yield from tighten("was_in_sight", unseen((*racks, *out)), index)
            out = []
        before = racks
    yield from tighten("lost", dict(zip(SUPPLY, belief.stocks.most, strict=True)))
