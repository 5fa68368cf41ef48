"""The tables that are in memory. Idle ones leave it, and come back on demand."""

import asyncio
import contextlib
from collections.abc import Collection, Iterable

from tilesleuth.core.text import fold
from tilesleuth.games import game_kind
from tilesleuth.server.desks import Desks
from tilesleuth.server.messages import NewTable
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.room import House, Room
from tilesleuth.server.settings import Settings
from tilesleuth.server.storage.presence import Company, Presence
from tilesleuth.server.storage.store import Store
from tilesleuth.server.storage.transactions import StorageError
from tilesleuth.server.table import Table, new_code, new_token

MISSED_BEATS = 5


def clean_code(typed: str) -> str:
    return "".join(c for c in fold(typed[:20]) if c.isascii() and c.isalnum()).upper()


class Rooms:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store, self.settings, self.desks = store, settings, Desks()
        self.presence = Presence(store, MISSED_BEATS * settings.heartbeat) if store.shared else None
        self.presence_changed = asyncio.Event()
        self._house = House(store, self.desks, settings, self._note_presence)
        self._rooms: dict[str, Room] = {}
        self._used: set[str] = set()

    @property
    def codes(self) -> Collection[str]:
        return self._rooms.keys()

    async def create(self, wish: NewTable) -> tuple[Table, str]:
        """A new table, and its host's token."""
        with refused_as("rules"):
            kind = game_kind(wish.game)
            table = Table(new_code(), kind, kind.rules.parse(wish.rules), wish.clock)
        table.join(wish.name, token := new_token())
        for level in wish.bots:
            table.add_bot(level)
        if wish.start:
            table.start()
        while not await self.store.create(table, self.settings.max_tables):
            table.code = new_code()
        return table, token

    async def get(self, code: str) -> Room:
        """With all that any process has acknowledged so far, so that a client may turn to any of them."""
        code = clean_code(code)
        if code not in self._rooms:
            table, changed = await self.store.load(code)
            elsewhere = await self.presence.elsewhere([code]) if self.presence else {}
            if code not in self._rooms:  # another request may have loaded it meanwhile
                self._rooms[code] = Room(table, changed, elsewhere.get(code, Company()), self._house)
        self._used.add(code)
        if self.store.shared:  # also after loading, since notices that came meanwhile were passed over
            with contextlib.suppress(StorageError):  # what is in memory can still be shown
                await self.catch_up([code])
        return self._rooms.get(code) or await self.get(code)

    def wind_back(self) -> None:
        for room in self._rooms.values():
            room.wind_back()

    async def catch_up(self, codes: Iterable[str]) -> None:
        """Bring those of these tables that are in memory up to date with the database."""
        if not (rooms := {code: self._rooms[code] for code in codes if code in self._rooms}):
            return
        versions = await self.store.versions(rooms.keys())
        if self.presence:
            elsewhere = await self.presence.elsewhere(rooms.keys())
            for code, room in rooms.items():
                room.meet(elsewhere.get(code, Company()))
        behind = [code for code, version in versions.items() if version > rooms[code].table.version]
        await asyncio.gather(*(_unless_refused(rooms[code], versions[code]) for code in behind))
        for code in rooms.keys() - versions.keys():  # deleted
            if rooms[code].is_idle:
                await self._let_go(code)

    def _note_presence(self, room: Room) -> None:
        if self.presence and self.presence.note(room.table.code, room.here, room.attendance.stand_ins):
            self.presence_changed.set()

    async def sweep(self) -> None:
        """Let go of the tables that nobody has asked for since the last sweep."""
        used, self._used = self._used, set()
        for code in [code for code, room in self._rooms.items() if room.is_idle and code not in used]:
            await self._let_go(code)

    async def _let_go(self, code: str) -> None:
        if room := self._rooms.pop(code, None):
            await room.close()

    async def close(self) -> None:
        for code in list(self._rooms):
            await self._let_go(code)
        for desk in self.desks:
            desk.close()
        await self.store.commits.finish()


async def _unless_refused(room: Room, version: int) -> None:
    with contextlib.suppress(RefusalError):  # the next look tries again
        await room.catch_up(version)
