"""Saving changes in groups: all that arrive during one commit share the next."""

import asyncio
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from sqlalchemy import Connection, String, bindparam, cast, func, select

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.rows import GameRow, TableRow
from tilesleuth.server.schema import tables
from tilesleuth.server.transactions import StorageError, Transactions

MOST_IN_A_GROUP = 256

# Locking in one order keeps two processes from waiting for each other. SQLite's writer holds the whole file.
_LOCKED = (
    select(tables.c.code, tables.c.version)
    .where(tables.c.code.in_(bindparam("codes", expanding=True)))
    .order_by(tables.c.code)
    .with_for_update(key_share=True)
    .subquery()
)
# Each statement and each row gives up Python's lock and must win it back, so there are as few as can be.
_VERSIONS = select(func.aggregate_strings(_LOCKED.c.code + ":" + cast(_LOCKED.c.version, String), " "))


class ConflictError(RefusalError):
    """The stored table is not the one that was read."""

    def __init__(self) -> None:
        super().__init__("stale", "the table has just changed; try again")


class _Change(NamedTuple):
    table: TableRow
    game: GameRow | None
    saved: asyncio.Future[None]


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
        self._waiting.append(change := _Change(table, game, loop.create_future()))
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
            except StorageError:  # those behind have waited as long, and would only wait again
                group, self._waiting = group + self._waiting, []
            finally:
                for change in group:
                    if not change.saved.done():
                        change.saved.set_exception(StorageError())

    async def _commit(self, group: list[_Change]) -> None:
        accepted = await self._transactions.write(lambda connection: self._write(connection, group))
        self.groups += 1
        self.changes += sum(accepted)
        for change, is_accepted in zip(group, accepted, strict=True):
            if change.saved.done():
                continue
            if is_accepted:
                change.saved.set_result(None)
            else:
                change.saved.set_exception(ConflictError())

    def _write(self, connection: Connection, group: list[_Change]) -> list[bool]:
        found = connection.scalar(_VERSIONS, {"codes": [change.table.code for change in group]})
        stored, accepted, kept = set((found or "").split()), [], []
        for change in group:
            previous = f"{change.table.code}:{change.table.version - 1}"
            accepted.append(previous in stored)
            if accepted[-1]:
                stored.remove(previous)
                kept.append(change)
        write_rows(
            connection, [change.table for change in kept], [change.game for change in kept if change.game]
        )
        self._announce(connection, [change.table.code for change in kept])
        return accepted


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
