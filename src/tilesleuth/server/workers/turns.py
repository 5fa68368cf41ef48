"""Whose work goes next: that of the address which has lately had the least time, with a head start for tables."""

import time
from collections import Counter
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.workers.lanes import Lane

MOST_OF_AN_ADDRESS = 64
"""Pieces that wait in one lane. It is enough for a classroom behind one router."""
MOST_IN_A_LANE = 512
HEAD_START = 1.0
"""Seconds of use by which a table may be ahead of other work, and still go first."""
UNFINISHED = 0.5
"""Seconds of use that a piece counts for while it runs."""
HALF_LIFE = 10.0
"""Seconds after which use counts half."""
MOST_REMEMBERED = 10_000


@dataclass(eq=False)
class Ticket:
    """The place of one piece of work."""

    lane: Lane
    address: str
    table: str | None = None
    since: float = 0
    """When it began to wait, or to run."""

    @property
    def share(self) -> Hashable:
        return self.lane.name, self.address


class Turns:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self.waiting: list[Ticket] = []
        """Oldest first."""
        self.running: list[Ticket] = []
        self._use: dict[Hashable, tuple[float, float]] = {}
        """For each share and each table, its seconds and when they were counted. The latest come last."""

    def join(self, ticket: Ticket) -> None:
        """Refuses at once, as ``busy``, if too many wait."""
        addresses = [other.address for other in self.waiting if other.lane == ticket.lane]
        if len(addresses) >= MOST_IN_A_LANE or addresses.count(ticket.address) >= MOST_OF_AN_ADDRESS:
            raise RefusalError("busy", "the server has too much to work out; try again in a moment")
        ticket.since = self._clock()
        self.waiting.append(ticket)

    def take_next(self, ready: int, most: int) -> Ticket | None:
        """The ticket that may have a free worker, if any. ``ready`` workers can work now, and ``most`` could."""
        now, lanes = self._clock(), {ticket.lane for ticket in self.waiting}
        open_lanes = {lane for lane in lanes if self._has_room(lane, ready, most)}
        served_tables = {ticket.table for ticket in self.running} - {None}
        allowed = [one for one in self.waiting if one.lane in open_lanes and one.table not in served_tables]
        in_hand = Counter(ticket.share for ticket in self.running)

        def rank(ticket: Ticket) -> tuple[float, float]:
            use = self._recent(ticket.share, now) + UNFINISHED * in_hand[ticket.share]
            return (use - HEAD_START, self._recent(ticket.table, now)) if ticket.table else (use, 0)

        if chosen := min(allowed, key=rank, default=None):
            self.waiting.remove(chosen)
            self.running.append(chosen)
            chosen.since = now
        return chosen

    def finish(self, ticket: Ticket, extra_seconds: float = 0) -> None:
        """Count the time for which a ticket has had its worker."""
        self.running.remove(ticket)
        now = self._clock()
        for user in filter(None, (ticket.share, ticket.table)):
            seconds = self._recent(user, now) + now - ticket.since + extra_seconds
            self._use.pop(user, None)
            self._use[user] = seconds, now
        while len(self._use) > MOST_REMEMBERED:
            del self._use[next(iter(self._use))]

    def _has_room(self, lane: Lane, ready: int, most: int) -> bool:
        """The worker that is left to tables must be a ready one. Any other can be started when it is needed."""
        if not lane.leaves:
            return True
        away_from_tables = [ticket for ticket in self.running if ticket.lane.leaves]
        alike = [ticket for ticket in away_from_tables if ticket.lane.leaves >= lane.leaves]
        return len(away_from_tables) < ready - 1 and len(alike) < max(1, most - lane.leaves)

    def _recent(self, user: Hashable, now: float) -> float:
        seconds, counted = self._use.get(user, (0, now))
        return float(seconds * 0.5 ** ((now - counted) / HALF_LIFE))
