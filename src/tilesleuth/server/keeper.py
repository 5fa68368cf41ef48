"""What a server does unasked: it follows the other processes, wakes bots, and tidies memory and the database."""

import asyncio
import contextlib
import logging
from collections.abc import AsyncIterator, Awaitable, Callable

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.storage import notices
from tilesleuth.server.storage.rows import DamagedError
from tilesleuth.server.storage.transactions import StorageError

SWEEP = 10.0
"""Seconds between looks for idle tables."""
EXPIRY = 600.0
"""The same for tables to delete."""
AT_ONCE = 500
"""Tables in one look at the database."""

log = logging.getLogger("tilesleuth")


class Keeper:
    def __init__(self, rooms: Rooms) -> None:
        self._rooms, self._store, self._settings = rooms, rooms.store, rooms.settings
        self._announced: set[str] = set()
        self._news = asyncio.Event()
        self._damaged: set[str] = set()
        self._failures_mended = 0

    @contextlib.asynccontextmanager
    async def at_work(self) -> AsyncIterator[None]:
        rooms, loop, beat = self._rooms, asyncio.get_running_loop(), self._settings.heartbeat
        chores = [_repeat(self.look, beat), _repeat(rooms.sweep, SWEEP), _repeat(self.expire, EXPIRY)]
        listener = None
        if presence := rooms.presence:
            chores += [
                _repeat(lambda: presence.tell(beat=True), beat),
                _on(rooms.presence_changed, presence.tell),
                _on(self._news, self._follow_notices),
            ]
            listener = notices.Listener(
                self._store.transactions.engine,
                self._store.process,
                lambda codes: loop.call_soon_threadsafe(self._hear, codes),
            )
        tasks = [asyncio.create_task(chore) for chore in chores]
        try:
            yield
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
            await rooms.close()
            if presence and listener:
                listener.stop()
                with contextlib.suppress(StorageError):
                    await presence.leave()

    def _hear(self, codes: list[str]) -> None:
        self._announced.update(codes)
        self._news.set()

    async def _follow_notices(self) -> None:
        codes, self._announced = self._announced, set()
        await self._rooms.catch_up(codes)

    async def look(self) -> None:
        """Make up for lost notices, and take over the bots that a process left when it stopped."""
        rooms, settings, shared = self._rooms, self._settings, self._store.shared
        transactions = self._store.transactions
        if "write" in transactions.trouble:
            with contextlib.suppress(StorageError):
                await self._store.probe()
        failures = transactions.failures
        is_back = failures > self._failures_mended and not transactions.trouble
        if shared or is_back:  # a write that failed may have gone through all the same
            codes = list(rooms.codes)
            for start in range(0, len(codes), AT_ONCE):
                await rooms.catch_up(codes[start:][:AT_ONCE])
        if is_back:
            self._failures_mended = failures
            rooms.wind_back()
        for code in await self._store.with_bots_due(settings.pace + settings.heartbeat if shared else 0):
            if code not in rooms.codes and code not in self._damaged:
                try:
                    await rooms.get(code)
                except DamagedError:
                    self._damaged.add(code)

    async def expire(self) -> None:
        for status, days in ("waiting", self._settings.keep_empty), ("over", self._settings.keep_finished):
            while days is not None and (count := await self._store.expire(status, days, self._rooms.codes)):
                log.info("Deleted %d tables that were %s for more than %g days.", count, status, days)


async def _attempt(chore: Callable[[], Awaitable[None]]) -> None:
    try:
        await chore()
    except RefusalError:
        pass  # the database's trouble is logged where it shows, and the chore comes round again
    except Exception:
        log.exception("A routine task failed, and will be tried again.")


async def _repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        await _attempt(chore)
        await asyncio.sleep(seconds)


async def _on(signal: asyncio.Event, chore: Callable[[], Awaitable[None]]) -> None:
    while True:
        await signal.wait()
        signal.clear()
        await _attempt(chore)
