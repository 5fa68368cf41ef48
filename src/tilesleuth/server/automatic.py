"""The moves at a table that no person makes: its bots', and its stand-ins'."""

from __future__ import annotations

import asyncio
import logging
import weakref
from typing import TYPE_CHECKING

from tilesleuth.server.desks import Desks
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.table import Member, Table, level_of

if TYPE_CHECKING:
    from tilesleuth.server.room import Room

RETRY = 2.0
"""Seconds before a bot tries again, when its queue is full or its move cannot be saved."""

log = logging.getLogger("tilesleuth")


class Automatic:
    def __init__(self, room: Room, desks: Desks, pace: float) -> None:
        self._room: Room = weakref.proxy(room)  # so that a room is freed as soon as it is let go
        self._desks, self._pace = desks, pace
        self.tasks: dict[tuple[int, int], asyncio.Task[None]] = {}
        """By the member's key and step."""

    def plays_for(self, member: Member) -> bool:
        return bool(member.bot or (member.key in self._room.attendance.stand_ins and self._room.present))

    def go_on(self, delay: float) -> None:
        """Start each move that is due. A ``delay`` gives another process the time to make it first."""
        for member in self._room.table.waiting:
            if self.plays_for(member) and (member.key, member.step) not in self.tasks:
                self.tasks[member.key, member.step] = asyncio.create_task(self._see_to(member, delay))

    async def stop(self) -> None:
        for task in (tasks := list(self.tasks.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _is_due(self, table: Table, member: Member) -> bool:
        same = any((other.key, other.step) == (member.key, member.step) for other in table.waiting)
        return same and self.plays_for(member)

    async def _see_to(self, member: Member, delay: float) -> None:
        try:
            await asyncio.sleep(delay)
            while self._is_due(self._room.table, member):
                try:
                    await self._move(member)
                except Exception as error:
                    if not isinstance(error, RefusalError):
                        log.exception("A bot at table %s failed.", self._room.table.code)
                    elif error.code == "no_table":
                        return
                    await asyncio.sleep(RETRY)
        finally:
            del self.tasks[member.key, member.step]

    async def _move(self, member: Member) -> None:
        """The move comes on a beat, so that a pause says nothing about a bot's tiles."""
        loop, table = asyncio.get_running_loop(), self._room.table
        start, seat = loop.time(), table.seat_of(member.key)
        assert table.game is not None and seat is not None
        bot, view = table.kind.bot(level_of(table.kind, member.bot or "medium")), table.game.view(seat)
        desk = self._desks.master if member.bot == "hard" else self._desks.bots
        move = await desk.do(lambda: bot.choose(view))
        if self._pace:
            await asyncio.sleep(self._pace - (loop.time() - start) % self._pace)

        def edit(draft: Table) -> bool:
            if due := self._is_due(draft, member):
                draft.play(member.key, member.step, move, bots_only=all(map(self.plays_for, draft.members)))
            return due

        await self._room.change(edit)
