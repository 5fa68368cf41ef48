"""Saving changes in groups: all that arrive during one commit share the next."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import Connection, ScalarSelect, Select, String, bindparam, cast, func, select

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage.database import LOCK_WAIT
from tilesleuth.server.storage.rows import GameRow, TableRow
from tilesleuth.server.storage.schema import tables
from tilesleuth.server.storage.transactions import StorageError, Transactions

MOST_IN_A_GROUP = 256
PAUSE = 0.005
"""Seconds before another try at rows that are locked."""

log = logging.getLogger("tilesleuth")


def _as_one_text(found: Select[Any]) -> ScalarSelect[str]:
    """Each statement and each row gives up Python's lock and must win it back, so there are as few as can be."""
    code, version = found.subquery().c
    return select(func.aggregate_strings(code + ":" + cast(version, String), " ")).scalar_subquery()


_STORED = select(tables.c.code, tables.c.version).where(tables.c.code.in_(bindparam("codes", expanding=True)))
# A row that another process holds is passed over, so that it keeps no other table waiting. SQLite locks the whole file.
_VERSIONS = select(
    _as_one_text(_STORED), _as_one_text(_STORED.with_for_update(key_share=True, skip_locked=True))
)

Outcome: TypeAlias = Literal["saved", "behind", "locked"]


class ConflictError(RefusalError):
    """The stored table is not the one that was read."""

    def __init__(self) -> None:
        super().__init__("stale", "the table has just changed; try again")


class _Change(NamedTuple):
    table: TableRow
    game: GameRow | None
    saved: asyncio.Future[None]
    deadline: float


class Commits:
    def __init__(
        self, transactions: Transactions, announce: Callable[[Connection, Sequence[str]], None]
    ) -> None:
        """``announce`` is given the codes of the changed tables, inside their transaction."""
        self._transactions, self._announce = transactions, announce
        self._waiting: list[_Change] = []
        self._task: asyncio.Task[None] | None = None
        self.groups = self.changes = 0

    def save(self, table: TableRow, game: GameRow | None) -> asyncio.Future[None]:
        """Done when it is on disk. Its version must be one more than the stored one, or that is a conflict."""
        loop = asyncio.get_running_loop()
        self._waiting.append(change := _Change(table, game, loop.create_future(), loop.time() + LOCK_WAIT))
        if self._task is None or self._task.done():
            self._task = loop.create_task(self._commit_all())
        return change.saved

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def _commit_all(self) -> None:
        while self._waiting:
            group, self._waiting = self._waiting[:MOST_IN_A_GROUP], self._waiting[MOST_IN_A_GROUP:]
            try:
                await self._commit(group)
            except Exception as error:
                if not isinstance(error, StorageError):
                    log.exception("A commit failed.")
                # Those behind would only wait as long again.
                failed, self._waiting = group + self._waiting, []
                for change in failed:
                    if not change.saved.done():
                        change.saved.set_exception(StorageError())

    async def _commit(self, group: list[_Change]) -> None:
        outcomes = await self._transactions.write(lambda connection: self._write(connection, group))
        now = asyncio.get_running_loop().time()
        self.groups += "saved" in outcomes
        self.changes += outcomes.count("saved")
        for change, outcome in zip(group, outcomes, strict=True):
            if change.saved.done():
                continue
            if outcome == "saved":
                change.saved.set_result(None)
            elif outcome == "locked" and now < change.deadline:
                self._waiting.append(change)
            else:
                change.saved.set_exception(ConflictError() if outcome == "behind" else StorageError())
        if set(outcomes) == {"locked"}:
            await asyncio.sleep(PAUSE)

    def _write(self, connection: Connection, group: list[_Change]) -> list[Outcome]:
        found = connection.execute(_VERSIONS, {"codes": [change.table.code for change in group]}).one()
        stored, held = (set((text or "").split()) for text in found)
        outcomes: list[Outcome] = []
        kept = []
        for change in group:
            previous = f"{change.table.code}:{change.table.version - 1}"
            outcomes.append("saved" if previous in held else "locked" if previous in stored else "behind")
            if previous in held:
                held.remove(previous)
                stored.discard(previous)
                kept.append(change)
        write_rows(
            connection, [change.table for change in kept], [change.game for change in kept if change.game]
        )
        self._announce(connection, [change.table.code for change in kept])
        return outcomes


def write_rows(connection: Connection, table_rows: Sequence[TableRow], game_rows: Sequence[GameRow]) -> None:
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    parts: list[tuple[str, int, Sequence[Any]]] = [("tables", 1, table_rows), ("games", 2, game_rows)]
    for name, keys, rows in parts:
        if rows:
            statement = _upsert(name, rows[0]._fields, keys, len(rows), mark)
            connection.exec_driver_sql(statement, tuple(chain.from_iterable(rows)))


@lru_cache(maxsize=2 * MOST_IN_A_GROUP)
def _upsert(name: str, fields: tuple[str, ...], keys: int, count: int, mark: str) -> str:
    """Both databases read it alike. SQLAlchemy would compile such a statement anew for every group."""
    columns = [f'"{field}"' for field in fields]
    values = ", ".join([f"({', '.join([mark] * len(columns))})"] * count)
    changes = ", ".join(f"{column} = excluded.{column}" for column in columns[keys:])
    return (
        f'INSERT INTO "{name}" ({", ".join(columns)}) VALUES {values} '
        f"ON CONFLICT ({', '.join(columns[:keys])}) DO UPDATE SET {changes}"
    )
