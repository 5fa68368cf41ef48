"""Who is at which table, as the processes on one PostgreSQL database tell each other."""

import asyncio
import time
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, delete, insert, select

from tilesleuth.server.storage import processes
from tilesleuth.server.storage.database import Database
from tilesleuth.server.tables.schema import presence
from tilesleuth.server.tables.store import table_topic


class Attendees(NamedTuple):
    """The people who are connected to a table, through one process or several."""

    keys: frozenset[int] = frozenset()
    since: float = float("inf")
    """The time from which on somebody has been there."""


class Presence:
    """This process's rows in ``presence``. They go when it stops, or has been silent for ``silence`` seconds."""

    def __init__(self, database: Database, silence: float) -> None:
        self._database, self._silence = database, silence
        self._own: dict[str, Attendees] = {}
        self._unsaved: set[str] = set()
        self.has_news = asyncio.Event()
        """Set when there is something to `save`."""

    def note(self, code: str, keys: frozenset[int]) -> None:
        """Take in who is at a table through this process."""
        known = self._own.get(code, Attendees())
        if keys == known.keys:
            return
        if keys:
            self._own[code] = Attendees(keys, min(known.since, time.time()))
        else:
            del self._own[code]
        self._unsaved.add(code)
        self.has_news.set()

    async def save(self, heartbeat: bool = False) -> None:
        """Store the news. A ``heartbeat`` also shows that this process lives, and forgets those that do not."""
        if not (heartbeat or self._unsaved):
            return
        unsaved, own, self._unsaved = self._unsaved, self._own.copy(), set()
        try:
            await self._database.write(lambda connection: self._write(connection, unsaved, own, heartbeat))
        except BaseException:
            self._unsaved |= unsaved
            raise

    def _write(
        self, connection: Connection, codes: set[str], own: dict[str, Attendees], heartbeat: bool
    ) -> None:
        process = self._database.process
        if not processes.mark_alive(connection, process):
            codes = codes | own.keys()  # Any rows that it had were deleted with it.
        if codes:
            connection.execute(
                delete(presence).where((presence.c.process == process) & presence.c.code.in_(codes))
            )
            if rows := [_row(process, code, own[code]) for code in codes & own.keys()]:
                connection.execute(insert(presence), rows)
            self._database.announce(connection, list(map(table_topic, codes)))
        if heartbeat:
            processes.forget_silent(connection, self._silence)

    async def elsewhere(self, codes: Collection[str]) -> dict[str, Attendees]:
        """Who is at these tables through the other processes. Tables with nobody are left out."""
        query = select(presence).where(
            presence.c.code.in_(codes) & (presence.c.process != self._database.process)
        )
        found: dict[str, Attendees] = {}
        for row in await self._database.read(lambda connection: connection.execute(query).all()):
            keys, since = found.get(row.code, Attendees())
            found[row.code] = Attendees(keys.union(row.people), min(since, row.since))
        return found

    async def withdraw(self) -> None:
        """Delete all that this process has said."""
        await self._database.write(lambda connection: processes.forget(connection, self._database.process))


def _row(process: str, code: str, attendees: Attendees) -> dict[str, object]:
    return {
        "process": process,
        "code": code,
        "people": sorted(attendees.keys),
        "since": attendees.since,
    }
