"""The tables that are in this process's memory. Idle ones leave it, and are loaded again on demand."""

import asyncio
import contextlib
from collections.abc import Collection, Iterable

from tilesleuth.server.identity.lookup import Identities
from tilesleuth.server.limits import RateLimit
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.services import Services
from tilesleuth.server.storage.database import StorageError
from tilesleuth.server.storage.uptime import Uptime
from tilesleuth.server.tables.bot_queues import BotQueues
from tilesleuth.server.tables.presence import Attendees, Presence
from tilesleuth.server.tables.room import Room, RoomContext
from tilesleuth.server.tables.store import TableStore
from tilesleuth.server.tokens import clean_code

MISSED_HEARTBEATS = 5
"""After so many, a process is taken for dead."""
SHORTEST_INTERRUPTION = 5.0
"""A process that stands still for longer than this, and than two and a half heartbeats, was down."""


class Rooms:
    def __init__(self, services: Services, identities: Identities) -> None:
        database, self.identities = services.database, identities
        self.store = TableStore(database)
        self.new_tables = RateLimit(
            "new tables", services.settings.table_rate, 60 * services.settings.table_rate
        )
        silence = MISSED_HEARTBEATS * services.settings.heartbeat
        self.presence = Presence(database, silence) if database.shared else None
        interruption = max(SHORTEST_INTERRUPTION, 2.5 * services.settings.heartbeat)
        self.uptime = Uptime(database, interruption, on_resume=self._reset_clocks)
        self._context = RoomContext(
            services, identities, self.store, BotQueues(services), self.uptime, self.presence
        )
        self._rooms: dict[str, Room] = {}
        self._used: set[str] = set()
        """The codes that were asked for since the last sweep."""

    @property
    def codes(self) -> Collection[str]:
        return self._rooms.keys()

    def attended_public_tables(self) -> set[str]:
        """The codes of the public tables in memory at which some person is."""
        return {code for code, room in self._rooms.items() if room.present and room.table.public}

    async def get(self, code: str) -> Room:
        """The room for a code as it was typed. Refuses with ``no_table`` if there is no such table.

        It has every change that any process has acknowledged, so that a client may turn to any of them.
        """
        code = clean_code(code)
        if code not in self._rooms:
            table, updated = await self.store.load(code)
            elsewhere = await self.presence.elsewhere([code]) if self.presence else {}
            if code not in self._rooms:  # Another request may have loaded it meanwhile.
                self._rooms[code] = Room(table, updated, elsewhere.get(code, Attendees()), self._context)
        self._used.add(code)
        if (
            self.presence
        ):  # This is needed after loading too, since notices that came meanwhile were passed over.
            with contextlib.suppress(StorageError):  # What is in memory can still be shown.
                await self.catch_up([code])
        return self._rooms.get(code) or await self.get(code)

    def _reset_clocks(self) -> None:
        for room in self._rooms.values():
            room.reset_clocks()

    def refresh(self) -> None:
        """Send every table's state again, since something in it has changed for all of them."""
        for room in self._rooms.values():
            room.refresh()

    async def catch_up(self, codes: Iterable[str]) -> None:
        """Bring those of these tables that are in memory up to date with the database."""
        if not (rooms := {code: self._rooms[code] for code in codes if code in self._rooms}):
            return
        versions = await self.store.versions(rooms.keys())
        if self.presence:
            elsewhere = await self.presence.elsewhere(rooms.keys())
            for code, room in rooms.items():
                room.note_elsewhere(elsewhere.get(code, Attendees()))
        behind = [code for code, version in versions.items() if version > rooms[code].table.version]
        await asyncio.gather(*(_catch_up_if_possible(rooms[code], versions[code]) for code in behind))
        for code in rooms.keys() - versions.keys():  # These have been deleted.
            if rooms[code].is_idle:
                await self._unload(code)

    async def sweep(self) -> None:
        """Unload the idle tables that nobody has asked for since the last sweep."""
        used, self._used = self._used, set()
        for code in [code for code, room in self._rooms.items() if room.is_idle and code not in used]:
            await self._unload(code)

    async def _unload(self, code: str) -> None:
        if room := self._rooms.pop(code, None):
            await room.close()

    async def close(self) -> None:
        """Stop every table's bots, finish saving, and tell the other processes that nobody is here."""
        for code in list(self._rooms):
            await self._unload(code)
        await self.store.commits.finish()
        if self.presence:
            with contextlib.suppress(StorageError):
                await self.presence.withdraw()


async def _catch_up_if_possible(room: Room, version: int) -> None:
    with contextlib.suppress(RefusalError):  # The next heartbeat tries again.
        await room.catch_up(version)
