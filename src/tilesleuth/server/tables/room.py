"""A room is a table in one process's memory, with its connections, its clocks and its bots."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.services import Services
from tilesleuth.server.storage.commits import ConflictError
from tilesleuth.server.storage.database import StorageError
from tilesleuth.server.tables.attendance import Attendance
from tilesleuth.server.tables.bot_queues import BotQueues
from tilesleuth.server.tables.bots import BotMoves
from tilesleuth.server.tables.presence import Attendees, Presence
from tilesleuth.server.tables.store import TableStore, table_topic
from tilesleuth.server.tables.table import Member, Table, TableCommand

ATTEMPTS = 20
"""How often a command is tried while other processes keep changing the table first."""


@dataclass(frozen=True)
class RoomContext:
    """What all the rooms of a process share."""

    services: Services
    store: TableStore
    bots: BotQueues
    presence: Presence | None
    """``None`` where no other process can share the database."""


class Room:
    """`table` is always a version that is on disk: a change is made to a copy, stored, and only then shown."""

    def __init__(self, table: Table, updated: float, elsewhere: Attendees, context: RoomContext) -> None:
        """``updated`` is when the table last changed, and ``elsewhere`` who is at it through other processes."""
        self.table = table
        self.topic = table_topic(table.code)
        self._context, self._settings = context, context.services.settings
        self._store, self._database = context.store, context.services.database
        self.attendance = Attendance(self._settings.grace)
        self.present = elsewhere.keys
        """The keys of the people who are connected, to this process or another."""
        self.overview_revision = 0
        """Goes up whenever a state's `Overview` may have become different. Most moves leave it as it is."""
        self._elsewhere = elsewhere.keys
        self._connections: Counter[int | None] = Counter()
        """This process's connections by member key. Spectators count under ``None``."""
        self._bots = BotMoves(context.bots, self._settings.pace)
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._is_closed = False
        self._changed_elsewhere = False
        """Whether another process made the last change. It then has the first go at the bots' moves."""
        if elsewhere.keys:
            self._take_up_clocks(max(updated, elsewhere.since), elsewhere)
        self._refresh()

    def _take_up_clocks(self, since: float, elsewhere: Attendees) -> None:
        """Set the clocks to where they stand on the processes that had the table first."""
        self.attendance.stand_ins.update(elsewhere.stand_ins)
        running = max(0.0, time.time() - since)
        self.attendance.update(self.table, self.present, asyncio.get_running_loop().time() - running)
        self.attendance.warnings.clear()  # Nothing says since when someone has been away.

    @property
    def is_idle(self) -> bool:
        return not (self._connections or self._bots.tasks or self._lock.locked())

    def is_played_by_bot(self, member: Member) -> bool:
        """A stand-in moves only while some person is there to see it."""
        return bool(member.bot or (member.key in self.attendance.stand_ins and self.present))

    def enter(self, key: int | None) -> None:
        """Count a new connection of a member, or with ``None`` of a spectator."""
        limit = self._settings.max_watchers
        if self._connections[key] >= limit:
            raise RefusalError(
                "too_many_watchers", f"a table takes {limit} spectators, and {limit} tabs a seat"
            )
        self._connections[key] += 1
        if key is not None:
            self._refresh()

    def leave(self, key: int | None) -> None:
        self._connections -= Counter([key])
        if key is not None:
            self._refresh()

    def note_elsewhere(self, elsewhere: Attendees) -> None:
        """Take in who is at the table through other processes."""
        if elsewhere.keys != self._elsewhere:
            self._elsewhere = elsewhere.keys
            self._refresh()

    def reset_clocks(self) -> None:
        """Give everyone a fresh clock, after a time in which they could not move."""
        if self.attendance.reset_clocks():
            self._refresh()

    async def key_for(self, token: str) -> int:
        """As `Table.key_for`. A page forgets a token that is refused, so the stored table is checked first."""
        try:
            return self.table.key_for(token)
        except RefusalError:
            await self.catch_up(await self._stored_version())
        return self.table.key_for(token)

    async def close(self) -> None:
        self._is_closed = True
        if self._timer:
            self._timer.cancel()
        await self._bots.stop()

    async def apply(self, command: TableCommand, sender: int | None = None) -> None:
        """Carry out a command, store the result and tell the subscribers. If it is refused, nothing has changed.

        ``sender`` is the key of the person who sent it, and who has thereby shown that they are there.
        """
        async with self._lock:
            try:
                for _ in range(ATTEMPTS):
                    if await self._try(command, sender):
                        return
                    await self._reload()
            except StorageError:
                self.reset_clocks()
                raise
        raise ConflictError

    async def _try(self, command: TableCommand, sender: int | None) -> bool:
        """Returns false if the table in memory turns out to be behind the stored one."""
        try:
            change = self.table.apply(command)
        except RefusalError:
            if await self._stored_version() > self.table.version:
                return False
            raise
        if change is None:
            return True
        try:
            await self._store.save(change)
        except ConflictError:
            return False
        self.table, self._changed_elsewhere = change.table, False
        if change.overview or self._is_closed or self.attendance.may_hurry(self.table, self.present):
            if self.table.seat_of(sender) is not None:
                self.attendance.returned(self.table.member(sender))
            self._refresh()
        else:
            self._publish()
        return True

    async def _stored_version(self) -> int:
        """Zero where no other process can have got ahead. A table that was deleted counts as ahead."""
        if not self._database.shared:
            return 0
        code = self.table.code
        return (await self._store.versions([code])).get(code, self.table.version + 1)

    async def catch_up(self, version: int) -> None:
        """Load the stored table, unless the one in memory has reached this version."""
        async with self._lock:
            if self.table.version < version:
                await self._reload()

    async def _reload(self) -> None:
        before = {person.key: person.done for person in self.table.people}
        self.table, _ = await self._store.load(self.table.code)
        self._changed_elsewhere = self._database.shared
        for person in self.table.people:
            if person.done != before.get(person.key):
                self.attendance.returned(person)
        self._refresh()

    def _refresh(self) -> None:
        """After anything that a state's overview may show: work out who is present, set the clocks, and publish."""
        if self._is_closed:
            return
        here = frozenset([key for key in self._connections if key is not None])
        self.present = (here | self._elsewhere).intersection([member.key for member in self.table.members])
        self._run_clocks()
        if self._context.presence:
            self._context.presence.note(self.table.code, here, self.attendance.stand_ins)
        self.overview_revision += 1
        self._publish()

    def _run_clocks(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        if self._database.trouble:
            self.attendance.reset_clocks()
        self.attendance.update(self.table, self.present, now)
        if self._timer:
            self._timer.cancel()
        wake = self.attendance.next_change(now)
        self._timer = None if wake is None else loop.call_at(wake + 0.001, self._refresh)

    def _publish(self) -> None:
        """Start the bots' moves that are due, and tell the subscribers."""
        settings = self._settings
        self._bots.start_due_moves(self, settings.pace + settings.heartbeat if self._changed_elsewhere else 0)
        self._context.services.topics.publish(self.topic)
