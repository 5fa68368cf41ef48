"""The last belief of each seat of recent games, so that the next view costs only its new events."""

from __future__ import annotations

import threading
from collections import OrderedDict
from typing import TYPE_CHECKING, NamedTuple

from tilesleuth.code777.events import Event
from tilesleuth.code777.view import View

if TYPE_CHECKING:
    from tilesleuth.code777.solver.belief import Belief

_EVENT_BYTES, _STOCK_BYTES = 150, 27


class _Entry(NamedTuple):
    events: tuple[Event, ...]
    belief: Belief
    size: int
    """Roughly how many bytes it keeps alive."""


class RecentBeliefs:
    """Forgets the oldest seats when it has too many, or when they take too much memory."""

    def __init__(self, most_seats: int = 256, most_bytes: int = 32_000_000) -> None:
        self._most_seats, self._most_bytes = most_seats, most_bytes
        self._entries: OrderedDict[object, _Entry] = OrderedDict()
        self._size = 0
        self._lock = threading.Lock()

    def recall(self, view: View) -> tuple[int, Belief] | None:
        """A known belief that leads to the view, with the number of events that it has taken in."""
        with self._lock:
            known = self._entries.get(_key(view))
        if known and _starts_with(view.events, known.events):
            return len(known.events), known.belief
        return None

    def remember(self, view: View, count: int, belief: Belief) -> None:
        """Keep the belief after the view's first ``count`` events."""
        key, size = _key(view), _EVENT_BYTES * count + _STOCK_BYTES * belief.stock_count
        with self._lock:
            if old := self._entries.pop(key, None):
                self._size -= old.size
            self._entries[key] = _Entry(view.events[:count], belief, size)
            self._size += size
            while len(self._entries) > self._most_seats or self._size > self._most_bytes:
                self._size -= self._entries.popitem(last=False)[1].size

    def clear(self) -> None:
        with self._lock:
            self._entries.clear()
            self._size = 0


def _starts_with(events: tuple[Event, ...], start: tuple[Event, ...]) -> bool:
    """Whether ``events`` begins with ``start``. Ordering the tuples tells without copying a slice of the game."""
    try:
        return start <= events
    except TypeError:  # two events differ, and events have no order
        return False


def _key(view: View) -> object:
    return view.rules, view.players, view.seat, view.events[: len(view.racks)]
