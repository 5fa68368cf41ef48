"""The exact odds of a player's own rack."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tilesleuth.code777.events import Event
from tilesleuth.code777.solver.recent import RecentBeliefs
from tilesleuth.code777.tiles import RACKS, Code, Rack, Tile, code_of, spell
from tilesleuth.code777.view import View
from tilesleuth.core.errors import ContradictionError, SeatError
from tilesleuth.core.picture import Bar, Picture, Pictured, bar_chart

if TYPE_CHECKING:
    from tilesleuth.code777.solver.belief import Belief

_CODES = [code_of(rack) for rack in RACKS]

_STRIDE = 64
"""How many events are taken in between two checks for a contradiction. A check costs as much as the costliest event."""
_recent = RecentBeliefs()


@dataclass(slots=True)
class Odds(Pictured):
    """The neutral odds of one's own rack. What is impossible is left out."""

    codes: dict[Code, float]
    racks: dict[Rack, float]

    def picture(self) -> Picture:
        likeliest = sorted(self.codes.items(), key=lambda item: -item[1])
        return bar_chart("The odds of your code", [Bar(spell(code), chance) for code, chance in likeliest])

    def tiles(self) -> dict[Tile, float]:
        """The probability of holding at least one of each kind of tile."""
        held: dict[Tile, float] = defaultdict(float)
        for rack, chance in self.racks.items():
            for tile in set(rack):
                held[tile] += chance
        return {tile: min(chance, 1.0) for tile, chance in sorted(held.items())}


def _first_belief(view: View) -> Belief:
    from tilesleuth.code777.solver.belief import Belief  # NumPy is loaded only when odds are wanted

    if not isinstance(view.seat, int):
        raise SeatError("a Code 777 spectator has no rack, and so no odds")
    return Belief.before_the_deal(view.rules, len(view.racks), view.seat)


def beliefs(view: View) -> Iterator[Belief]:
    """The belief before each event, and then the one after the last."""
    yield (belief := _first_belief(view))
    for event in view.events:
        yield (belief := belief.after(event))


def _recall(view: View) -> tuple[int, Belief]:
    """The latest known belief that leads to the view, with the number of events that it has taken in."""
    return _recent.recall(view) or (0, _first_belief(view))


def belief_of(view: View) -> Belief:
    """The belief after the view's last event. Raises `SeatError` for a spectator."""
    count, belief = _recall(view)
    for event in view.events[count:]:
        belief = belief.after(event)
    _recent.remember(view, len(view.events), belief)
    return belief


def odds(view: View) -> Odds:
    """The exact neutral odds, from a player's view.

    Raises `SeatError` if the seat has no rack, and `ContradictionError` if no deal explains the view.
    """
    belief = belief_of(view)
    if not belief.has_rack:
        raise SeatError(f"R{belief.seat + 1} has no tiles yet")
    codes: dict[Code, float] = {}
    racks: dict[Rack, float] = {}
    for rack, code, chance in zip(RACKS, _CODES, belief.odds().tolist(), strict=True):
        if chance:
            racks[rack] = chance
            codes[code] = codes.get(code, 0.0) + chance
    return Odds(dict(sorted(codes.items())) if len(codes) > 1 else dict.fromkeys(codes, 1.0), racks)


def call_odds(view: View) -> dict[Code | Rack, float]:
    """The probability of each call that could be right, under the rules in force."""
    exact = odds(view)
    return dict((exact.racks if view.rules.name == "colours" else exact.codes).items())


def first_impossible(view: View) -> int | None:
    """The index of the first event after which no deal explains a player's view, if there is one."""
    if not isinstance(view.seat, int):
        return None
    count, belief = _recall(view)
    if not _possible_after(belief, ()):
        count, belief = 0, _first_belief(view)
    for stride in (
        _STRIDE,
        1,
    ):  # What is impossible stays so, and only the stride in which that begins is done again.
        while (events := view.events[count : count + stride]) and (later := _possible_after(belief, events)):
            count, belief = count + len(events), later
    _recent.remember(view, count, belief)  # The companion goes on from the events above a fault.
    return count if count < len(view.events) else None


def _possible_after(belief: Belief, events: Sequence[Event]) -> Belief | None:
    """The belief after some more events, or ``None`` if no deal explains them."""
    try:
        for event in events:
            belief = belief.after(event)
        belief.odds()
    except ContradictionError:
        return None
    return belief
