"""Group commit with optimistic locking: all changes that arrive during one commit share the next."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import Column, Connection, ScalarSelect, Select, String, bindparam, cast, func, select

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage.database import Database, StorageError, Work
from tilesleuth.server.storage.engines import LOCK_WAIT
from tilesleuth.server.storage.locks import Lock, try_to_hold
from tilesleuth.server.storage.upserts import Upsert, write_all

MOST_IN_A_GROUP = 256
PAUSE = 0.005
"""Seconds before another try at rows that are locked."""

Result: TypeAlias = Literal["saved", "behind", "locked"]

log = logging.getLogger("tilesleuth")


class ConflictError(RefusalError):
    """What is stored is no longer the version that was read."""

    def __init__(self) -> None:
        super().__init__("stale", "the table has just changed; try again")


class Sequel(NamedTuple):
    """More work for the transaction that saves a change."""

    work: Work[None]
    lock: Lock | None = None
    """While another process has this, the change waits, and keeps no other change waiting."""


class _Pending(NamedTuple):
    key: str
    version: int
    upserts: Sequence[Upsert]
    then: Sequel | None
    saved: asyncio.Future[None]
    deadline: float


class GroupCommits:
    """Saves changes to things that each have a row with a ``key`` and a ``version``, such as game tables.

    ``topic_of`` gives the topic, for a key, under which other processes hear of a change.
    """

    def __init__(
        self, database: Database, key: Column[str], version: Column[int], topic_of: Callable[[str], str]
    ) -> None:
        self._database, self._topic_of = database, topic_of
        stored = select(key, version).where(key.in_(bindparam("keys", expanding=True)))
        # A row that another process holds is passed over, so that it keeps no other change waiting.
        lockable = stored.with_for_update(key_share=True, skip_locked=True)
        self._versions = select(_as_one_text(stored), _as_one_text(lockable))
        self._waiting: list[_Pending] = []
        self._task: asyncio.Task[None] | None = None
        self.groups = self.changes = 0
        """How many commits there have been, and how many changes they saved."""

    def save(
        self, key: str, version: int, upserts: Sequence[Upsert], then: Sequel | None = None
    ) -> asyncio.Future[None]:
        """Write these rows and ``then`` do some more work, all or nothing. The future is done when that is on disk.

        It fails with `ConflictError` unless ``version`` is one more than the stored one, or with `StorageError`.
        """
        loop = asyncio.get_running_loop()
        change = _Pending(key, version, upserts, then, loop.create_future(), loop.time() + LOCK_WAIT)
        self._waiting.append(change)
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._commit_all())
        return change.saved

    async def finish(self) -> None:
        """Wait until every change so far is saved or has failed."""
        if self._task:
            await self._task

    async def _commit_all(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting[:MOST_IN_A_GROUP], self._waiting[MOST_IN_A_GROUP:]
            try:
                await self._commit(group)
            except StorageError:
                # The changes that still wait fail too, since they would only wait as long again.
                failed, self._waiting = group + self._waiting, []
                _fail(failed)
            except Exception:
                await self._commit_singly(group)

    async def _commit_singly(self, group: list[_Pending]) -> None:
        """After a fault in the code, which may concern only one of the changes."""
        for change in group:
            try:
                await self._commit([change])
            except Exception:
                log.exception("A commit failed.")
                _fail([change])

    async def _commit(self, group: list[_Pending]) -> None:
        results = await self._database.write(lambda connection: self._write(connection, group))
        now = asyncio.get_running_loop().time()
        self.groups += "saved" in results
        self.changes += results.count("saved")
        for change, result in zip(group, results, strict=True):
            if change.saved.done():
                continue
            if result == "saved":
                change.saved.set_result(None)
            elif result == "locked" and now < change.deadline:
                self._waiting.append(change)
            else:
                change.saved.set_exception(ConflictError() if result == "behind" else StorageError())
        if set(results) == {"locked"}:
            await asyncio.sleep(PAUSE)

    def _write(self, connection: Connection, group: list[_Pending]) -> list[Result]:
        found = connection.execute(self._versions, {"keys": [change.key for change in group]}).one()
        stored, held = (set((text or "").split()) for text in found)
        results: list[Result] = []
        kept = []
        locks = {change.then.lock for change in group if change.then and change.then.lock}
        taken = {lock for lock in locks if not try_to_hold(connection, lock)}
        for change in group:
            previous = f"{change.key}:{change.version - 1}"
            if change.then and change.then.lock in taken:
                held.discard(previous)
            results.append("saved" if previous in held else "locked" if previous in stored else "behind")
            if previous in held:
                held.remove(previous)
                stored.discard(previous)
                kept.append(change)
        write_all(connection, [upsert for change in kept for upsert in change.upserts])
        for change in kept:
            if change.then:
                change.then.work(connection)
        self._database.announce(connection, [self._topic_of(change.key) for change in kept])
        return results


def _fail(changes: list[_Pending]) -> None:
    for change in changes:
        if not change.saved.done():
            change.saved.set_exception(StorageError())


def _as_one_text(found: Select[str, int]) -> ScalarSelect[str]:
    """Join keys and versions into one value, like ``A:3 B:7``.

    The driver gives up Python's lock for each statement and each row, and must win it back from the event loop.
    """
    key, version = found.subquery().c
    return select(func.aggregate_strings(key + ":" + cast(version, String), " ")).scalar_subquery()
