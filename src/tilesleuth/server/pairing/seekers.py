"""The players who wait for quick pairing on this process's sockets."""

import asyncio
import time
from collections.abc import Callable, Collection

from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.pairing import store
from tilesleuth.server.pairing.matching import Pool
from tilesleuth.server.services import Services
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.table import Now
from tilesleuth.server.tokens import new_id

ROUND_EVERY = 1.0
"""Seconds between rounds while anyone waits, since their reach grows."""


class Seekers:
    """Seeks live in memory. Each round copies them to the database, so that all of them share one transaction."""

    def __init__(self, services: Services, rooms: Rooms) -> None:
        self._services, self._rooms = services, rooms
        self._wishes: dict[str, store.Wish] = {}
        self._on_table: dict[str, Callable[[str], None]] = {}
        self._has_rows = False
        """Whether the database may hold seeks of this process."""
        self._rounds = asyncio.Lock()
        self._started = self._finished = 0
        self.is_due = asyncio.Event()
        self.is_full = False
        """Whether the limit on tables keeps someone waiting."""
        services.topics.add_reloader(store.SEEKERS, self._hear)

    def __len__(self) -> int:
        return len(self._wishes)

    async def _hear(self, processes: Collection[str]) -> None:
        if self._services.database.process in processes:
            self.is_due.set()

    def add(self, who: Identity, pool: Pool, on_table: Callable[[str], None]) -> str:
        """Returns the seek's id. ``on_table`` is called with the code of the table that it gets."""
        name = new_id()
        self._wishes[name], self._on_table[name] = store.Wish(who, pool, time.time()), on_table
        return name

    def withdraw(self, name: str) -> None:
        """Until the next round has ended, the seek may still turn out to have a table."""
        self._wishes.pop(name, None)
        self.is_due.set()

    async def tick(self) -> None:
        if self._wishes or self._has_rows:
            await self.next_round()

    async def next_round(self) -> None:
        """Return once a round that began after this call has ended. Callers that come together share one."""
        wanted = self._started + 1
        async with self._rounds:
            if self._finished < wanted:
                self._started += 1
                await self._round()
                self._finished = self._started

    async def _round(self) -> None:
        services, rooms = self._services, self._rooms
        withdrawn = self._on_table.keys() - self._wishes.keys()
        self._has_rows = True
        found = await services.database.write(
            lambda connection: store.pair(
                connection,
                services.database.process,
                self._wishes.copy(),  # as they are when the database is free, so that nobody who has left is seated
                rooms.store,
                Now.by(rooms.uptime),
                services.settings.max_tables,
            )
        )
        self._has_rows, self.is_full = bool(self._on_table), found.is_full
        for name, code in found.seated.items():
            self._wishes.pop(name, None)
            if on_table := self._on_table.pop(name, None):
                on_table(code)
        for name in withdrawn:
            self._on_table.pop(name, None)
        if found.has_more:
            self.is_due.set()
