"""The queries that save, load, list and delete tables, their games and their results."""

import time
from collections.abc import Awaitable, Collection, Sequence
from itertools import groupby
from typing import Any

from sqlalchemy import Connection, Row, delete, exists, func, select

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.storage.commits import GroupCommits
from tilesleuth.server.storage.database import Database
from tilesleuth.server.storage.upserts import write_all
from tilesleuth.server.tables.results import Result
from tilesleuth.server.tables.rows import DamagedError, result_from, rows_of, table_from
from tilesleuth.server.tables.schema import games, participants, presence, results, tables
from tilesleuth.server.tables.table import Change, Table

TOPIC_KIND = "table"
DAY = 24 * 60 * 60
MOST_DELETED = 500
"""Tables that are deleted in one transaction, so that moves do not wait long behind it."""

_WITH_RECORD = select(tables, games.c.record).outerjoin(
    games, (games.c.code == tables.c.code) & (games.c.number == tables.c.number)
)


class NoTableError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_table", "there is no table with that code")


def _results(connection: Connection, code: str, numbers: range) -> list[Result]:
    """The results of those of a table's games that have one, newest first."""
    query = (
        select(results, *(column for column in participants.c if not column.primary_key))
        .join(participants)
        .where((results.c.code == code) & results.c.number.between(numbers.start, numbers.stop - 1))
        .order_by(results.c.number.desc(), participants.c.seat)
    )
    return [result_from(list(rows)) for _, rows in groupby(connection.execute(query), lambda row: row.number)]


def table_topic(code: str) -> str:
    return topic(TOPIC_KIND, code)


class TableStore:
    def __init__(self, database: Database) -> None:
        self.commits = GroupCommits(database, tables.c.code, tables.c.version, table_topic)
        self._read, self._write, self._is_shared = database.read, database.write, database.shared

    async def create(self, table: Table, limit: int) -> bool:
        """Store a new table, unless ``limit`` are in use. Returns false if its code is taken."""
        rows = rows_of(table)

        def work(connection: Connection) -> bool:
            in_use = tables.c.status.in_(["waiting", "playing"]) & (tables.c.updated > time.time() - DAY)
            in_use &= tables.c.host.is_not(None)
            if (
                self._is_shared
            ):  # Lock the code until the commit, so that two processes cannot both find it free.
                connection.execute(select(func.pg_advisory_xact_lock(1, func.hashtext(table.code))))
            taken = exists().where(tables.c.code == table.code) | exists().where(results.c.code == table.code)
            count, is_taken = connection.execute(
                select(func.count(), taken).select_from(tables).where(in_use)
            ).one()
            if is_taken:
                return False
            if count >= limit:
                raise RefusalError(
                    "too_many_tables", f"this server has reached its limit of {limit} open tables"
                )
            write_all(connection, rows)
            return True

        return await self._write(work)

    def save(self, change: Change) -> Awaitable[None]:
        """Done once the change is on disk. Raises `ConflictError` unless it follows the stored version."""
        table = change.table
        return self.commits.save(table.code, table.version, rows_of(table, with_game=change.game))

    async def load(self, code: str) -> tuple[Table, float]:
        """A table, and the time of its last change."""

        def work(connection: Connection) -> tuple[Table, float]:
            row = connection.execute(_WITH_RECORD.where(tables.c.code == code)).one_or_none()
            if row is None:
                raise NoTableError
            found = (
                _results(connection, code, range(row.number, row.number + 1)) if row.status == "over" else []
            )
            return table_from(row, found[0] if found else None), row.updated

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

    async def result(self, code: str, number: int) -> Result:
        if found := await self._read(
            lambda connection: _results(connection, code, range(number, number + 1))
        ):
            return found[0]
        await self.finished_record(code, number)  # This says why, if the game is open or does not exist.
        raise DamagedError

    async def latest_results(self, code: str, before: int, count: int) -> list[Result]:
        """Up to ``count`` results with numbers below ``before``, newest first. They can outlive their table."""

        def work(connection: Connection) -> list[Result]:
            earlier = (results.c.code == code) & (results.c.number < before)
            if newest := connection.scalar(select(func.max(results.c.number)).where(earlier)):
                return _results(connection, code, range(newest + 1 - count, newest + 1))
            known = exists().where(tables.c.code == code) | exists().where(results.c.code == code)
            if not connection.scalar(select(known)):
                raise NoTableError
            return []

        return await self._read(work)

    async def summaries(self, codes: Sequence[str]) -> Sequence[Row[Any]]:
        query = select(tables).where(tables.c.code.in_(codes)).order_by(tables.c.updated.desc())
        return await self._read(lambda connection: connection.execute(query).all())

    async def last_change_with_deadline(self) -> float | None:
        """When a table that has a running deadline last changed, or ``None`` if no table has one."""
        query = select(func.max(tables.c.updated)).where(tables.c.deadline > 0)  # A range can use the index.
        latest: float | None = await self._read(lambda connection: connection.scalar(query))
        return latest

    async def due(self, bot_seconds: float, uptime: float) -> Sequence[str]:
        """The tables at which a bot has been due to move for so long, or a deadline has passed."""
        bots = select(tables.c.code).where(
            tables.c.bots_due & (tables.c.updated <= time.time() - bot_seconds)
        )
        query = bots.union(select(tables.c.code).where(tables.c.deadline <= uptime))
        return await self._read(lambda connection: connection.scalars(query).all())

    async def expire(self, status: str, days: float, in_use: Collection[str], keep_results: bool) -> int:
        """Delete some of the tables that have had a status for so long and at which nobody is. Returns how many."""
        old = (tables.c.status == status) & (tables.c.updated < time.time() - days * DAY)
        old &= ~exists().where(presence.c.code == tables.c.code)
        query = select(tables.c.code).where(old).limit(MOST_DELETED + len(in_use))
        found = await self._read(lambda connection: connection.scalars(query).all())
        if not (codes := [code for code in found if code not in in_use][:MOST_DELETED]):
            return 0

        def work(connection: Connection) -> int:
            count = connection.execute(delete(tables).where(old & tables.c.code.in_(codes))).rowcount
            if not keep_results:
                is_orphan = ~exists().where(tables.c.code == results.c.code)
                connection.execute(delete(results).where(results.c.code.in_(codes) & is_orphan))
            return count

        return await self._write(work)
