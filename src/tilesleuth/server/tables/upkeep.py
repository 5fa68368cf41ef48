"""The tables' background jobs: following other processes, waking bots and clocks, and tidying up."""

import contextlib
import logging
from collections.abc import AsyncIterator

from tilesleuth.server.services import Services
from tilesleuth.server.sockets.feeds import BEATS_TO_A_REFRESH
from tilesleuth.server.storage.database import StorageError
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.rows import DamagedError
from tilesleuth.server.workers.jobs import every, in_background, whenever

SWEEP_EVERY = 10.0
EXPIRE_EVERY = 600.0
TABLES_IN_A_QUERY = 500

log = logging.getLogger("tilesleuth")


class Upkeep:
    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._rooms, self._settings, self._database = rooms, services.settings, services.database
        self._damaged: set[str] = set()
        self._failures_seen = 0

    @contextlib.asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        rooms, heartbeat = self._rooms, self._settings.heartbeat
        with contextlib.suppress(
            StorageError
        ):  # The time lost must be known before any clock is shown or set.
            await rooms.uptime.tick(worked_at=await rooms.store.last_change_with_deadline() or 0.0)
        loops = [
            every(heartbeat, self.poll),
            every(SWEEP_EVERY, rooms.sweep),
            every(EXPIRE_EVERY, self.expire),
            every(BEATS_TO_A_REFRESH * heartbeat, rooms.identities.devices.refresh),
        ]
        if presence := rooms.presence:
            loops.append(every(heartbeat, lambda: presence.save(heartbeat=True)))
            loops.append(whenever(presence.has_news, presence.save))
        try:
            async with in_background(*loops):
                yield
        finally:
            await rooms.close()
            if not self._database.trouble:
                with contextlib.suppress(StorageError):
                    await rooms.uptime.tick(is_needed=True)

    async def poll(self) -> None:
        """Do what the database alone can show to be needed."""
        rooms = self._rooms
        with contextlib.suppress(
            StorageError
        ):  # After a failure, this write finds out whether writing works again.
            is_needed = self._database.shared or await rooms.store.last_change_with_deadline() is not None
            await rooms.uptime.tick(is_needed)
        await self._catch_up()
        await self._wake_tables()

    async def _catch_up(self) -> None:
        """Make up for notices that were lost, and for writes that failed but went through all the same."""
        rooms, database = self._rooms, self._database
        failures = database.failures
        is_back = failures > self._failures_seen and not database.trouble
        if database.shared or is_back:
            codes = list(rooms.codes)
            for start in range(0, len(codes), TABLES_IN_A_QUERY):
                await rooms.catch_up(codes[start : start + TABLES_IN_A_QUERY])
        if is_back:
            self._failures_seen = failures
            rooms.refresh()

    async def _wake_tables(self) -> None:
        """Load the tables at which a deadline has passed, or a bot's move is overdue, as after a restart."""
        rooms, settings = self._rooms, self._settings
        overdue = settings.pace + settings.heartbeat if self._database.shared else 0
        for code in await rooms.store.due(overdue, rooms.uptime.now()):
            if code not in rooms.codes and code not in self._damaged:
                try:
                    await rooms.get(code)
                except DamagedError:
                    self._damaged.add(code)

    async def expire(self) -> None:
        """Delete the tables that have been kept for as long as the host wants."""
        rooms, settings = self._rooms, self._settings
        for status, days in ("waiting", settings.keep_empty), ("over", settings.keep_finished):
            while days is not None and (
                count := await rooms.store.expire(status, days, rooms.codes, settings.keep_results)
            ):
                log.info("Deleted %d tables that were %s for more than %g days.", count, status, days)
