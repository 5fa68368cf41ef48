"""Keeping tables and their games."""

import secrets
import time
from collections.abc import Awaitable, Collection, Sequence
from typing import Any

from sqlalchemy import Connection, Row, delete, exists, func, insert, select

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage import notices
from tilesleuth.server.storage.commits import Commits, write_rows
from tilesleuth.server.storage.rows import rows_of, table_from
from tilesleuth.server.storage.schema import games, presence, processes, tables
from tilesleuth.server.storage.transactions import Transactions
from tilesleuth.server.table import Table

DAY = 24 * 60 * 60
MOST_DELETED = 500
"""In one transaction, so that moves do not wait behind it."""

_WITH_RECORD = select(tables, games.c.record).outerjoin(
    games, (games.c.code == tables.c.code) & (games.c.number == tables.c.number)
)


class Store:
    def __init__(self, database: str) -> None:
        self.transactions = Transactions(database)
        self.shared = self.transactions.shared
        self.process = secrets.token_hex(8)
        """Names this process to the others that share the database."""
        self.commits = Commits(self.transactions, self.announce)
        self._read, self._write = self.transactions.read, self.transactions.write

    def close(self) -> None:
        self.transactions.close()

    def announce(self, connection: Connection, codes: Sequence[str]) -> None:
        if self.shared:
            notices.send(connection, self.process, codes)

    async def probe(self) -> None:
        """Write something of no consequence, to learn whether writing works."""

        def work(connection: Connection) -> None:
            connection.execute(insert(processes).values(id=f"{self.process} probe", seen=0))
            connection.execute(delete(processes).where(processes.c.id == f"{self.process} probe"))

        await self._write(work)

    async def create(self, table: Table, limit: int) -> bool:
        """False if the table's code is taken."""
        row, game = rows_of(table)

        def work(connection: Connection) -> bool:
            in_use = tables.c.status.in_(["waiting", "playing"]) & (tables.c.updated > time.time() - DAY)
            if self.shared:  # until the commit, so that two processes cannot both find one code free
                connection.execute(select(func.pg_advisory_xact_lock(1, func.hashtext(table.code))))
            taken = exists().where(tables.c.code == table.code)
            count, is_taken = connection.execute(
                select(func.count(), taken).select_from(tables).where(in_use)
            ).one()
            if count >= limit:
                raise RefusalError(
                    "too_many_tables", f"this server has reached its limit of {limit} open tables"
                )
            if not is_taken:
                write_rows(connection, [row], [game] if game else [])
            return not is_taken

        return await self._write(work)

    def save(self, table: Table) -> Awaitable[None]:
        """Done once the table is on disk. Raises `ConflictError` unless it follows the stored version."""
        return self.commits.save(*rows_of(table))

    async def load(self, code: str) -> tuple[Table, float]:
        """A table, and the time of its last change."""

        def work(connection: Connection) -> tuple[Table, float]:
            row = connection.execute(_WITH_RECORD.where(tables.c.code == code)).one_or_none()
            if row is None:
                raise RefusalError("no_table", "there is no table with that code")
            return table_from(row), row.updated

        return await self._read(work)

    async def versions(self, codes: Collection[str]) -> dict[str, int]:
        query = select(tables.c.code, tables.c.version).where(tables.c.code.in_(codes))
        return await self._read(
            lambda connection: {row.code: row.version for row in connection.execute(query)}
        )

    async def finished_record(self, code: str, number: int) -> str:
        query = select(games.c.record, games.c.over).where(
            (games.c.code == code) & (games.c.number == number)
        )
        row = await self._read(lambda connection: connection.execute(query).one_or_none())
        if row is None:
            raise RefusalError("no_game", "there is no such game")
        if not row.over:
            raise RefusalError("not_over", "the record holds every tile, so it comes when the game is over")
        return str(row.record)

    async def summaries(self, codes: Sequence[str]) -> Sequence[Row[Any]]:
        query = select(tables).where(tables.c.code.in_(codes)).order_by(tables.c.updated.desc())
        return await self._read(lambda connection: connection.execute(query).all())

    async def with_bots_due(self, seconds: float) -> Sequence[str]:
        """The tables at which a bot has been due to move for so long."""
        query = select(tables.c.code).where(tables.c.bots_due & (tables.c.updated <= time.time() - seconds))
        return await self._read(lambda connection: connection.scalars(query).all())

    async def expire(self, status: str, days: float, in_use: Collection[str]) -> int:
        """Delete some of the tables that have had a status for so long and at which nobody is. Gives how many."""
        old = (tables.c.status == status) & (tables.c.updated < time.time() - days * DAY)
        old &= ~exists().where(presence.c.code == tables.c.code)
        query = select(tables.c.code).where(old).limit(MOST_DELETED + len(in_use))
        found = await self._read(lambda connection: connection.scalars(query).all())
        if not (codes := [code for code in found if code not in in_use][:MOST_DELETED]):
            return 0
        removal = delete(tables).where(old & tables.c.code.in_(codes))
        return await self._write(lambda connection: connection.execute(removal).rowcount)
