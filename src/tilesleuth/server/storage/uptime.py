"""A clock that stands still while no server is running, so that stored deadlines never charge anyone for downtime."""

import time
from collections.abc import Callable

from sqlalchemy import Connection, select, update

from tilesleuth.server.storage.database import Database
from tilesleuth.server.storage.schema import uptime

IDLE_WRITES = 60.0
"""Seconds between writes while no deadline depends on them."""


class Uptime:
    """The time of day, less all the time for which the database has had no working server.

    The database holds when a server was last known to work, and how much time has been lost so far. A process that
    starts, or gets over a failure of the database, or finds that it has not ticked for ``silence`` seconds (as on a
    laptop that slept) adds the time since then to what is lost. If another process worked meanwhile, that is no time.
    """

    def __init__(self, database: Database, silence: float, on_resume: Callable[[], None]) -> None:
        """``on_resume`` is called after each such interruption."""
        self._database, self._silence, self._on_resume = database, silence, on_resume
        self._lost = 0.0
        self._ticked: float | None = None
        self._written = 0.0
        self._failures = 0

    def now(self) -> float:
        """The clock's reading. It stops by itself when the ticks do."""
        now = time.time()
        return (now if self._ticked is None else min(now, self._ticked + self._silence)) - self._lost

    async def tick(self, is_needed: bool = False, worked_at: float = 0.0) -> None:
        """Note that this process works. Call it regularly, and before acting on a deadline. Raises `StorageError`.

        ``is_needed`` says that some deadline is running. Without one, the database is written to only now and then,
        so a process that starts should pass any later time at which a server is known to have worked as ``worked_at``.
        """
        now, ticked, failures = time.time(), self._ticked, self._database.failures
        has_failed = failures != self._failures or "write" in self._database.trouble
        was_interrupted = ticked is None or now - ticked > self._silence or has_failed
        if was_interrupted or is_needed or now - self._written > IDLE_WRITES:
            since = (ticked or worked_at) if was_interrupted else now
            self._lost = await self._database.write(lambda connection: _record(connection, since, now))
            self._written = now
        self._ticked, self._failures = max(now, self._ticked or 0.0), failures
        if was_interrupted:
            self._on_resume()


def reading(connection: Connection) -> float:
    """The clock's reading for a program that is no server. It stands at when one was last known to work."""
    row = connection.execute(select(uptime)).one()
    return float(row.seen - row.lost)


def _record(connection: Connection, worked_until: float, now: float) -> float:
    """Count as lost the time since this process or any other last worked, and return all that is lost."""
    row = connection.execute(select(uptime).with_for_update()).one()
    lost: float = row.lost + max(0.0, now - max(row.seen, worked_until))
    connection.execute(update(uptime).values(seen=max(now, row.seen), lost=lost))
    return lost
