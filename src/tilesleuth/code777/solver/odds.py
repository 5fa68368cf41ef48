"""The exact odds of a player's own rack."""

from __future__ import annotations

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from tilesleuth.code777.events import Event
from tilesleuth.code777.tiles import RACKS, Code, Rack, Tile, code_of
from tilesleuth.code777.view import View
from tilesleuth.core.errors import ContradictionError, SeatError

if TYPE_CHECKING:
    from tilesleuth.code777.solver.belief import Belief

_CODES = [code_of(rack) for rack in RACKS]

REMEMBERED = 256
_recent: OrderedDict[object, tuple[tuple[Event, ...], Belief]] = OrderedDict()
"""The last belief of each seat of recent games, so that the next view costs only its new events."""
_lock = threading.Lock()


@dataclass(slots=True)
class Odds:
    """The neutral odds of one's own rack. What is impossible is left out."""

    codes: dict[Code, float]
    racks: dict[Rack, float]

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


def _starts_with(events: tuple[Event, ...], start: tuple[Event, ...]) -> bool:
    """Whether ``events`` begins with ``start``. Ordering the tuples tells without copying a slice of the game."""
    try:
        return start <= events
    except TypeError:  # two events differ, and events have no order
        return False


def _key(view: View) -> object:
    return view.rules, view.players, view.seat, view.events[: len(view.racks)]


def _recall(view: View) -> tuple[int, Belief]:
    """The latest known belief that leads to the view, with the number of events that it has taken in."""
    with _lock:
        known = _recent.pop(_key(view), None)
    if known and _starts_with(view.events, known[0]):
        return len(known[0]), known[1]
    return 0, _first_belief(view)


def _remember(view: View, count: int, belief: Belief) -> None:
    with _lock:
        _recent[_key(view)] = view.events[:count], belief
        if len(_recent) > REMEMBERED:
            _recent.popitem(last=False)


def belief_of(view: View) -> Belief:
    """The belief after the view's last event. Raises `SeatError` for a spectator."""
    count, belief = _recall(view)
    for event in view.events[count:]:
        belief = belief.after(event)
    _remember(view, len(view.events), belief)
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
    start, belief = _recall(view)
    try:
        belief.odds()
    except ContradictionError:
        start, belief = 0, _first_belief(view)
    for index, event in enumerate(view.events[start:], start):
        try:
            (following := belief.after(event)).odds()
        except ContradictionError:
            _remember(view, index, belief)  # The companion goes on from the events above the fault.
            return index
        belief = following
    _remember(view, len(view.events), belief)
    return None
