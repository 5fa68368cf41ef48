"""A room is a table in one process's memory, with its connections, its clocks and its bots."""

import asyncio
import logging
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass

from tilesleuth.core.kind import ANALYSIS, ODDS
from tilesleuth.server.identity.lookup import Identities
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.services import Services
from tilesleuth.server.storage.commits import ConflictError
from tilesleuth.server.storage.database import StorageError
from tilesleuth.server.storage.uptime import Uptime
from tilesleuth.server.tables.access import Claim, claim_of
from tilesleuth.server.tables.attendance import Action, Attendance
from tilesleuth.server.tables.bot_queues import BotQueues
from tilesleuth.server.tables.bots import RETRY, BotMoves
from tilesleuth.server.tables.members import STAND_IN, Member
from tilesleuth.server.tables.presence import Attendees, Presence
from tilesleuth.server.tables.store import TableStore, table_topic
from tilesleuth.server.tables.table import Now, Table, TableCommand

ATTEMPTS = 20
"""How often a command is tried while other processes keep changing the table first."""

log = logging.getLogger("tilesleuth")


@dataclass(frozen=True)
class RoomContext:
    """What all the rooms of a process share."""

    services: Services
    identities: Identities
    store: TableStore
    bots: BotQueues
    uptime: Uptime
    presence: Presence | None
    """``None`` where no other process can share the database."""


class Room:
    """`table` is always a version that is on disk: a change is made to a copy, stored, and only then shown."""

    def __init__(self, table: Table, updated: float, elsewhere: Attendees, context: RoomContext) -> None:
        """``updated`` is when the table last changed, and ``elsewhere`` who is at it through other processes."""
        self.table = table
        self.topic = table_topic(table.code)
        self._context, self.settings = context, context.services.settings
        self._store, self._database = context.store, context.services.database
        self.uptime = context.uptime
        self.attendance = Attendance(self.settings.grace)
        self.present = elsewhere.keys
        """The keys of the people who are connected, to this process or another. On a shared device, everyone's."""
        self.overview_revision = 0
        """Goes up whenever a state's `Overview` may have become different. Most moves leave it as it is."""
        self._elsewhere = elsewhere.keys
        self._connections: Counter[int | None] = Counter()
        """This process's connections by member key. Spectators count under ``None``."""
        self._bots = BotMoves(context.bots, self.settings.pace)
        self._lock = asyncio.Lock()
        self._timer: asyncio.TimerHandle | None = None
        self._attending: asyncio.Task[None] | None = None
        """Runs while `Attendance` has something due."""
        self._is_closed = False
        self._changed_elsewhere = False
        """Whether another process made the last change. It then has the first go at the bots' moves."""
        if elsewhere.keys:
            self._take_up_clocks(max(updated, elsewhere.since))
        self.refresh()

    def _take_up_clocks(self, since: float) -> None:
        """Set the clocks to where they stand on the processes that had the table first."""
        running = max(0.0, time.time() - since)
        self.attendance.update(self.table, self.present, asyncio.get_running_loop().time() - running)
        self.attendance.warnings.clear()  # Nothing says since when someone has been away.
        self.attendance.host_passes = None

    @property
    def is_idle(self) -> bool:
        return not (self._connections or self._bots.tasks or self._attending or self._lock.locked())

    def is_played_by_bot(self, member: Member) -> bool:
        """A stand-in moves only while some person is there to see it."""
        return bool(member.bot or (self.present and member.has_stand_in(member.key in self.present)))

    def is_preparing(self, member: Member) -> bool:
        """Whether a bot plays a seat of the open game, and cannot move until it has been compiled."""
        table = self.table
        is_needed = table.status == "playing" and self.is_played_by_bot(member)
        return is_needed and not self._context.bots.is_ready(table.kind.name, member.bot or STAND_IN)

    @property
    def is_coach_preparing(self) -> bool:
        warming, game = self._context.services.warming, self.table.kind.name
        return not (warming.is_ready(game, ODDS) and warming.is_ready(game, ANALYSIS))

    def enter(self, key: int | None) -> None:
        """Count a new connection of a member, or with ``None`` of a spectator."""
        limit = self.settings.max_watchers
        if self._connections[key] >= limit:
            raise RefusalError(
                "too_many_watchers", f"a table takes {limit} spectators, and {limit} tabs a seat"
            )
        self._connections[key] += 1
        if key is not None:
            self.refresh()

    def leave(self, key: int | None) -> None:
        self._connections -= Counter([key])
        if key is not None:
            self.refresh()

    def note_elsewhere(self, elsewhere: Attendees) -> None:
        """Take in who is at the table through other processes."""
        if elsewhere.keys != self._elsewhere:
            self._elsewhere = elsewhere.keys
            self.refresh()

    def reset_clocks(self) -> None:
        """Give everyone a fresh clock, after a time in which they could not move."""
        self.attendance.reset()
        self.refresh()

    async def claim_of(self, token: str) -> Claim:
        """The seat that a token holds. A page forgets one that is refused, so the stored table is checked first."""
        if (claim := await claim_of(self.table, token, self._context.identities)) is None:
            await self.catch_up(await self._stored_version())
            claim = await claim_of(self.table, token, self._context.identities)
        if claim is None:
            raise RefusalError("bad_token", "that token holds no seat at this table")
        claim.check(self.table)  # The table may have changed while the token was looked up.
        return claim

    async def key_for(self, token: str) -> int:
        return (await self.claim_of(token)).key

    async def close(self) -> None:
        self._is_closed = True
        if self._timer:
            self._timer.cancel()
        if self._attending:
            self._attending.cancel()
        await self._bots.stop()

    async def apply(self, command: TableCommand) -> None:
        """Carry out a command, store the result and tell the subscribers. If it is refused, nothing has changed."""
        async with self._lock:
            try:
                for _ in range(ATTEMPTS):
                    if await self._try(command):
                        return
                    await self._reload()
            except StorageError:
                if self.attendance.reset():
                    self.refresh()
                raise
        raise ConflictError

    async def _try(self, command: TableCommand) -> bool:
        """Returns false if the table in memory turns out to be behind the stored one."""
        try:
            change = self.table.apply(command, Now.by(self.uptime))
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
        if change.has_result and change.table.is_game_rated:
            with suppress(StorageError):  # The game is over all the same, if the new ratings cannot be read.
                change.table.result = await self._store.result(change.table.code, change.table.number)
        self.table, self._changed_elsewhere = change.table, False
        if change.overview or self._is_closed or self.attendance.is_needed(self.table, self.present):
            self.refresh()
        else:
            self._publish()
        return True

    async def _stored_version(self) -> int:
        """Zero where nothing can have got ahead. A table that was deleted counts as ahead."""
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
        self.table, _ = await self._store.load(self.table.code)
        self._changed_elsewhere = self._database.shared
        self.refresh()

    def refresh(self) -> None:
        """After anything that a state's overview may show: work out who is present, set the clocks, and publish."""
        if self._is_closed:
            return
        here = frozenset([key for key in self._connections if key is not None])
        connected = here | self._elsewhere
        self.present = frozenset(one.key for one in self.table.members if one.shared or one.key in connected)
        self._run_clocks()
        if self._context.presence:
            self._context.presence.note(self.table.code, here)
        self.overview_revision += 1
        self._publish()

    def _run_clocks(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        if self._database.trouble:
            self.attendance.reset()
        self.attendance.update(self.table, self.present, now)
        if self._timer:
            self._timer.cancel()
        # While the database fails no deadline comes nearer, and `reset_clocks` is called when it is back.
        wake = (
            None
            if self._database.trouble
            else self.attendance.next_change(self.table, now, self.uptime.now())
        )
        self._timer = None if wake is None else loop.call_at(wake + 0.001, self.refresh)
        if self._attending is None and self.due_action(self.table):
            self._attending = loop.create_task(self._attend())

    def due_action(self, table: Table) -> Action | None:
        return self.attendance.due_action(
            table, self.present, asyncio.get_running_loop().time(), self.uptime.now()
        )

    async def _attend(self) -> None:
        """Carry out whatever is due, such as a forfeit, until nothing is."""
        try:
            while self.due_action(self.table):
                try:
                    # If this process has been interrupted, nobody is late after all.
                    await self.uptime.tick()
                    await self.apply(_DoWhatIsDue(self))
                except Exception as error:
                    if not isinstance(error, RefusalError):
                        log.exception("The clocks of table %s failed.", self.table.code)
                    elif error.code == "no_table":
                        return
                    await asyncio.sleep(RETRY)
        finally:
            self._attending = None

    def _publish(self) -> None:
        """Start the bots' moves that are due, and tell the subscribers."""
        settings = self.settings
        self._bots.start_due_moves(self, settings.pace + settings.heartbeat if self._changed_elsewhere else 0)
        self._context.services.topics.publish(self.topic)


@dataclass(frozen=True)
class _DoWhatIsDue:
    room: Room

    def carry_out(self, table: Table) -> bool:
        if action := self.room.due_action(table):
            action()
        return action is not None
