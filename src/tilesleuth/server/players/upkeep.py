"""The background job that finishes deleting players."""

import asyncio
from contextlib import suppress
from functools import partial

from tilesleuth.server.players import deletion
from tilesleuth.server.storage.database import Database, StorageError
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.table import Now

STEPS_IN_A_REQUEST = 10


class Deletions:
    def __init__(self, database: Database, rooms: Rooms) -> None:
        self._database, self._rooms = database, rooms

    async def _step(self) -> bool:
        """Returns whether there was anything to do."""
        if player := await self._database.read(deletion.next_leaving):
            now = Now.by(self._rooms.uptime)
            await self._database.write(
                partial(deletion.step, player=player, store=self._rooms.store, now=now)
            )
        return player is not None

    async def hurry(self) -> None:
        """Do the first steps at once. For most players, those are all."""
        with suppress(StorageError):
            for _ in range(STEPS_IN_A_REQUEST):
                if not await self._step():
                    return

    async def finish(self) -> None:
        while await self._step():
            await asyncio.sleep(0.05)  # Moves have the database in between.
