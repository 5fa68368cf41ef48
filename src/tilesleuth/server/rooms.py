"""The tables that are in memory. Idle ones leave it, and come back on demand."""

import asyncio
import contextlib
from concurrent.futures import ThreadPoolExecutor

from tilesleuth.core.text import fold
from tilesleuth.games import game_kind
from tilesleuth.server.messages import NewTable
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.room import Room
from tilesleuth.server.settings import Settings
from tilesleuth.server.store import Store
from tilesleuth.server.table import Table, new_code, new_token, refused_as

SWEEP = 60.0
"""Seconds between looks for idle tables."""


def clean_code(typed: str) -> str:
    return "".join(c for c in fold(typed[:20]) if c.isascii() and c.isalnum()).upper()


class Rooms:
    def __init__(self, store: Store, settings: Settings) -> None:
        self.store = store
        self.settings = settings
        self.thinkers = ThreadPoolExecutor(2, "bots")
        self._rooms: dict[str, Room] = {}
        self._used: set[str] = set()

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
        code = clean_code(code)
        if code not in self._rooms:
            table = await self.store.load(code)
            if code not in self._rooms:  # another request may have loaded it meanwhile
                self._rooms[code] = Room(table, self.store, self.thinkers, self.settings)
        self._used.add(code)
        return self._rooms[code]

    async def run(self) -> None:
        """Set the bots going that a restart interrupted, then keep memory tidy."""
        with contextlib.suppress(
            RefusalError
        ):  # the store has logged it, and players can still open their games
            for code in await self.store.with_bots_due():
                with contextlib.suppress(RefusalError):
                    await self.get(code)
        while True:
            await asyncio.sleep(SWEEP)
            await self.sweep()

    async def sweep(self) -> None:
        idle = [code for code, room in self._rooms.items() if room.is_idle and code not in self._used]
        self._used.clear()
        for room in [self._rooms.pop(code) for code in idle]:
            await room.close()

    async def close(self) -> None:
        for room in list(self._rooms.values()):
            await room.close()
        self.thinkers.shutdown(wait=False, cancel_futures=True)
        self.store.close()
