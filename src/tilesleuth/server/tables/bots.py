"""The moves at a table that no person makes: those of its bots, and of stand-ins."""

import asyncio
import logging
from typing import NamedTuple, Protocol

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.bot_queues import BotQueues
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.table import Table, TableCommand

RETRY = 2.0
"""Seconds before the server tries again to make a change of its own, such as a bot's move, that has failed."""

log = logging.getLogger("tilesleuth")


class LiveTable(Protocol):
    """What the bots need of a `Room`."""

    table: Table

    def is_played_by_bot(self, member: Member) -> bool: ...

    async def apply(self, command: TableCommand) -> None: ...


class BotMoves:
    """One table's tasks that work out and make the bots' moves."""

    def __init__(self, queues: BotQueues, pace: float) -> None:
        self._queues, self._pace = queues, pace
        self.tasks: dict[tuple[int, int], asyncio.Task[None]] = {}
        """By the member's key and step."""

    def start_due_moves(self, room: LiveTable, delay: float) -> None:
        """Start a task for each move that is due. A ``delay`` gives another process the time to make it first."""
        for member in room.table.waiting:
            if room.is_played_by_bot(member) and (member.key, member.step) not in self.tasks:
                self.tasks[member.key, member.step] = asyncio.create_task(
                    self._keep_trying(room, member, delay)
                )

    async def stop(self) -> None:
        for task in (tasks := list(self.tasks.values())):
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _keep_trying(self, room: LiveTable, member: Member, delay: float) -> None:
        try:
            await asyncio.sleep(delay)
            while _is_due(room, room.table, member):
                try:
                    await self._move(room, member)
                except Exception as error:
                    if not isinstance(error, RefusalError):
                        log.exception("A bot at table %s failed.", room.table.code)
                    elif error.code == "no_table":
                        return
                    await asyncio.sleep(RETRY)
        finally:
            del self.tasks[member.key, member.step]

    async def _move(self, room: LiveTable, member: Member) -> None:
        """The move comes after a whole multiple of the pace, so that the pause says nothing about the bot's tiles."""
        loop = asyncio.get_running_loop()
        start = loop.time()
        move = await self._queues.choose(room.table, member)
        if self._pace:
            await asyncio.sleep(self._pace - (loop.time() - start) % self._pace)
        await room.apply(_BotMove(room, member, move))


def _is_due(room: LiveTable, table: Table, member: Member) -> bool:
    """Whether the table still waits for the same decision of this member, and a bot is still to make it."""
    return any(
        (one.key, one.step) == (member.key, member.step) and room.is_played_by_bot(one)
        for one in table.waiting
    )


class _BotMove(NamedTuple):
    room: LiveTable
    member: Member
    move: object

    def carry_out(self, table: Table) -> bool:
        if not _is_due(self.room, table, self.member):
            return False
        bots_only = all(map(self.room.is_played_by_bot, table.still_in))
        member = table.member(self.member.key)
        table.play(member, member.step, self.move, stand_in=not member.bot, bots_only=bots_only)
        return True
