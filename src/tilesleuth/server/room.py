"""A table in memory: its connections, its clocks, and the way in which it changes."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from tilesleuth.server import messages
from tilesleuth.server.attendance import Attendance
from tilesleuth.server.automatic import Automatic
from tilesleuth.server.desks import Desks
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import Settings
from tilesleuth.server.storage.commits import ConflictError
from tilesleuth.server.storage.presence import Company
from tilesleuth.server.storage.store import Store
from tilesleuth.server.storage.transactions import StorageError
from tilesleuth.server.table import Table, hash_token

ATTEMPTS = 20
"""At a change that other processes keep getting ahead of."""


class Listener(Protocol):
    key: int | None
    """The member whose view it gets, or ``None`` for a spectator."""

    def notify(self, only_moves: bool = False) -> None:
        """With ``only_moves``, the table's settings and its seats are as they were."""


@dataclass(frozen=True)
class House:
    """What all the rooms of a process share."""

    store: Store
    desks: Desks
    settings: Settings
    on_review: Callable[[Room], None]


class Room:
    """`table` is always one that was on disk: a change is made to a copy, stored, and only then shown."""

    def __init__(self, table: Table, changed: float, elsewhere: Company, house: House) -> None:
        self.table = table
        self.attendance = Attendance(house.settings.grace)
        self.here: frozenset[int] = frozenset()
        """The people who are connected to this process."""
        self.present = self._elsewhere = elsewhere.keys
        """Those who have a seat and are connected to any."""
        self._house = house
        self._automatic = Automatic(self, house.desks, house.settings.pace)
        self._listeners: list[Listener] = []
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        self._is_calm = False
        """Whether a game is on in which a move can start no clock and no warning, and so needs no `_review`."""
        self._led_elsewhere = False
        """Whether another process made the last change. It then has the first go at the bots' moves."""
        if elsewhere.keys:  # take up the clocks where they stand there
            self.attendance.stand_ins.update(elsewhere.stand_ins)
            running = max(0.0, time.time() - max(changed, elsewhere.since))
            self.attendance.update(table, self.present, asyncio.get_running_loop().time() - running)
            self.attendance.warnings.clear()  # nothing says since when someone has been away
        self._review()

    @property
    def is_idle(self) -> bool:
        return not (self._listeners or self._automatic.tasks or self._lock.locked())

    def attach(self, listener: Listener) -> None:
        limit = self._house.settings.max_watchers
        if sum(other.key == listener.key for other in self._listeners) >= limit:
            raise RefusalError(
                "too_many_watchers", f"a table takes {limit} spectators, and {limit} tabs a seat"
            )
        self._listeners.append(listener)
        self._came_or_went(listener)

    def detach(self, listener: Listener) -> None:
        self._listeners.remove(listener)
        self._came_or_went(listener)

    def _came_or_went(self, listener: Listener) -> None:
        if listener.key is None:
            listener.notify()
            return
        self.here = frozenset(other.key for other in self._listeners if other.key is not None)
        self._review()

    def meet(self, elsewhere: Company) -> None:
        """Take in who is at the table through other processes."""
        if elsewhere.keys != self._elsewhere:
            self._elsewhere = elsewhere.keys
            self._review()

    def wind_back(self) -> None:
        """Nobody is late who could not move."""
        if self.attendance.wind_back():
            self._review()

    async def key_for(self, token: str) -> int:
        """A page forgets a token that is refused, so that must never rest on a table that is out of date."""
        try:
            return self.table.key_for(token)
        except RefusalError:
            await self.catch_up(await self._stored_version())
        return self.table.key_for(token)

    async def _stored_version(self) -> int:
        """Only another process can have got ahead. A table that was deleted counts as ahead, too."""
        store, table = self._house.store, self.table
        return (await store.versions([table.code])).get(table.code, table.version + 1) if store.shared else 0

    async def close(self) -> None:
        self._closed, self._is_calm = True, False
        if self._timer:
            self._timer.cancel()
        await self._automatic.stop()

    async def change(self, edit: Callable[[Table], bool], by: int | None = None) -> None:
        """``edit`` says whether it had anything to do. If it or the store refuses, nothing has changed."""
        async with self._lock:
            try:
                for _ in range(ATTEMPTS):
                    if await self._try(edit, by):
                        return
                    await self._reload()
            except StorageError:
                self.wind_back()
                raise
        raise ConflictError

    async def _try(self, edit: Callable[[Table], bool], by: int | None) -> bool:
        """False if the table in memory turns out to be behind the stored one."""
        store, draft = self._house.store, self.table.draft()
        try:
            if not edit(draft):
                return True
        except RefusalError:
            if await self._stored_version() > draft.version:
                return False
            raise
        draft.version += 1
        try:
            await store.save(draft)
        except ConflictError:
            return False
        draft.succeed(self.table)
        self.table, self._led_elsewhere = draft, False
        if self._is_calm and draft.status == "playing":
            self._tell(only_moves=True)
            return True
        if draft.seat_of(by) is not None:
            self.attendance.returned(draft.member(by))
        self._review()
        return True

    async def catch_up(self, version: int) -> None:
        """Load the stored table, if this later version of it has not come in by now."""
        async with self._lock:
            if self.table.version < version:
                await self._reload()

    async def _reload(self) -> None:
        before = {person.key: person.done for person in self.table.people}
        self.table, _ = await self._house.store.load(self.table.code)
        self._led_elsewhere = self._house.store.shared
        for person in self.table.people:
            if person.done != before.get(person.key):
                self.attendance.returned(person)
        self._review()

    async def join(self, name: str, token: str) -> None:
        """Seat a person, unless their token has a seat."""

        def edit(table: Table) -> bool:
            if hash_token(token) in [person.token_hash for person in table.people]:
                return False
            table.join(name, token)
            return True

        await self.change(edit)

    async def obey(self, key: int | None, command: messages.AnyCommand) -> None:
        """Carry out a person's command, unless that was done before."""
        if key is None:
            self.table.member(key)  # refuses a spectator, who so never holds the lock

        def edit(table: Table) -> bool:
            member = table.member(key)
            if command.id in member.done:
                return False
            table.obey(member.key, command, self.present)
            return True

        await self.change(edit, by=key)

    def _review(self) -> None:
        """After any change: set the clocks and the bots going, and tell everyone."""
        if self._closed:
            return
        loop = asyncio.get_running_loop()
        now = loop.time()
        self.present = (self.here | self._elsewhere).intersection(
            [member.key for member in self.table.members]
        )
        if self._house.store.transactions.trouble:
            self.attendance.wind_back()
        self.attendance.update(self.table, self.present, now)
        if self._timer:
            self._timer.cancel()
        wake = self.attendance.next_change(now)
        self._timer = None if wake is None else loop.call_at(wake + 0.001, self._review)
        self._is_calm = self.attendance.is_calm(self.table, self.present)
        self._house.on_review(self)
        self._tell()

    def _tell(self, only_moves: bool = False) -> None:
        settings = self._house.settings
        self._automatic.go_on(settings.pace + settings.heartbeat if self._led_elsewhere else 0)
        for listener in self._listeners:
            listener.notify(only_moves)
