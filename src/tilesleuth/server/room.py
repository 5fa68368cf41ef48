"""A table in memory: its connections, its bots and its clocks."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from typing import Any, Protocol

from tilesleuth.server import messages
from tilesleuth.server.attendance import Attendance
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import Settings
from tilesleuth.server.store import ConflictError, Store
from tilesleuth.server.table import Member, Table, level_of, new_token

RETRY = 2.0
"""Seconds before a bot tries again after a failure."""

log = logging.getLogger("tilesleuth")


class Listener(Protocol):
    key: int | None
    """The member whose view it gets, or ``None`` for a spectator."""

    def notify(self) -> None: ...


class Room:
    """`table` is always what is on disk: a change is made to a copy, stored, and only then shown."""

    def __init__(self, table: Table, store: Store, thinkers: Executor, settings: Settings) -> None:
        self.table = table
        self.attendance = Attendance(settings.grace)
        self._store = store
        self._thinkers = thinkers
        self._settings = settings
        self._listeners: list[Listener] = []
        self._lock = asyncio.Lock()
        self._tasks: dict[object, asyncio.Task[None]] = {}
        self._timer: asyncio.TimerHandle | None = None
        self._closed = False
        self._review()

    @property
    def present(self) -> set[int]:
        return {listener.key for listener in self._listeners if listener.key is not None}

    @property
    def is_idle(self) -> bool:
        return not (self._listeners or self._tasks or self._lock.locked())

    def attach(self, listener: Listener) -> None:
        if sum(other.key == listener.key for other in self._listeners) >= self._settings.max_watchers:
            limit = self._settings.max_watchers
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
        else:
            self._review()

    async def close(self) -> None:
        self._closed = True
        if self._timer:
            self._timer.cancel()
        for task in self._tasks.values():
            task.cancel()
        await asyncio.gather(*self._tasks.values(), return_exceptions=True)

    async def change(self, edit: Callable[[Table], bool], by: int | None = None) -> None:
        """``edit`` says whether it had anything to do. If it or the store refuses, nothing has changed."""
        # A caller that is cancelled during the commit must not leave memory behind the disk.
        await asyncio.shield(self._change(edit, by))

    async def _change(self, edit: Callable[[Table], bool], by: int | None) -> None:
        async with self._lock:
            draft = self.table.copy()
            if not edit(draft):
                return
            draft.version += 1
            try:
                await self._store.save(draft)
            except ConflictError:
                self.table = await self._store.load(draft.code)
                self._review()
                raise
            self.table = draft
            if draft.seat_of(by) is not None:
                self.attendance.returned(draft.member(by))
            self._review()

    async def join(self, name: str) -> str:
        """Seat a person, and give their token."""
        token = new_token()

        def edit(table: Table) -> bool:
            table.join(name, token)
            return True

        await self.change(edit)
        return token

    async def obey(self, key: int | None, command: messages.AnyCommand) -> None:
        """Carry out a person's command, unless that was done before."""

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
        self.attendance.update(self.table, self.present, now)
        if self._timer:
            self._timer.cancel()
        wake = self.attendance.next_change(now)
        self._timer = None if wake is None else loop.call_at(wake + 0.001, self._review)
        self._set_bots_going()
        for listener in self._listeners:
            listener.notify()

    def _set_bots_going(self) -> None:
        when = asyncio.get_running_loop().time() + self._settings.pace
        for member in self.table.waiting:
            if (
                self._is_automatic(member)
                and (member.key, member.step) not in self._tasks
                and not self._closed
            ):
                self._spawn((member.key, member.step), self._move_for(member, when))

    def _is_automatic(self, member: Member) -> bool:
        return bool(member.bot or (member.key in self.attendance.stand_ins and self.present))

    def _spawn(self, name: object, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except Exception as error:
                if not isinstance(error, RefusalError):  # its text could hold a tile
                    log.error("A bot at table %s failed with %s", self.table.code, type(error).__name__)
                await asyncio.sleep(RETRY)
            finally:
                del self._tasks[name]
            self._set_bots_going()

        self._tasks[name] = asyncio.create_task(run())
        self._tasks[name].add_done_callback(lambda _: work.close())  # in case it never started

    async def _move_for(self, member: Member, when: float) -> None:
        """The move comes at a set time, so that a pause says nothing about a bot's tiles."""
        loop, table = asyncio.get_running_loop(), self.table
        seat = table.seat_of(member.key)
        if table.game is None or seat is None or seat not in table.game.waiting:
            return
        bot = table.kind.bot(level_of(table.kind, member.bot or "medium"))
        move = await loop.run_in_executor(self._thinkers, bot.choose, table.game.view(seat))
        await asyncio.sleep(when - loop.time())

        def edit(draft: Table) -> bool:
            if not self._is_automatic(member) or draft.member(member.key).step != member.step:
                return False  # the person is back
            draft.play(member.key, member.step, move, bots_only=all(map(self._is_automatic, draft.members)))
            return True

        await self.change(edit)
