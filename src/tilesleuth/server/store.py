"""Keeping tables. All of it runs on one thread of its own, off the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, func, insert, select, update
from sqlalchemy.exc import SQLAlchemyError

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.games import GAMES, read_record
from tilesleuth.server.database import open_database
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.schema import games, tables
from tilesleuth.server.table import Member, Table

T = TypeVar("T")

DAY = 24 * 60 * 60

log = logging.getLogger("tilesleuth")


class ConflictError(RefusalError):
    """The stored table is not the one that was read."""

    def __init__(self) -> None:
        super().__init__("stale", "the table has just changed; try again")


class Store:
    def __init__(self, database: str) -> None:
        self._thread = ThreadPoolExecutor(1, "store")
        self._engine = self._thread.submit(open_database, database).result()

    def close(self) -> None:
        self._thread.submit(self._engine.dispose)
        self._thread.shutdown()

    async def _run(self, work: Callable[[Connection], T]) -> T:
        def in_transaction() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.wrap_future(self._thread.submit(in_transaction))
        except SQLAlchemyError as error:
            log.error("The database failed: %s", getattr(error, "orig", type(error).__name__))
            raise RefusalError(
                "storage", "the server cannot save right now, so nothing was changed"
            ) from None

    async def create(self, table: Table, limit: int) -> bool:
        """False if the table's code is taken."""

        def work(connection: Connection) -> bool:
            in_use = tables.c.status.in_(["waiting", "playing"]) & (tables.c.updated > time.time() - DAY)
            if connection.execute(select(func.count()).where(in_use)).scalar_one() >= limit:
                raise RefusalError(
                    "too_many_tables", f"this server has reached its limit of {limit} open tables"
                )
            if connection.scalar(select(tables.c.code).where(tables.c.code == table.code)):
                return False
            connection.execute(insert(tables), _row(table))
            _save_game(connection, table)
            return True

        return await self._run(work)

    async def save(self, table: Table) -> None:
        """Returns once the table is on disk. Its version must be one more than the stored one."""

        def work(connection: Connection) -> None:
            previous = (tables.c.code == table.code) & (tables.c.version == table.version - 1)
            if not connection.execute(update(tables).where(previous), _row(table)).rowcount:
                raise ConflictError
            _save_game(connection, table)

        await self._run(work)

    async def load(self, code: str) -> Table:
        def work(connection: Connection) -> Table:
            row = connection.execute(select(tables).where(tables.c.code == code)).one_or_none()
            if row is None:
                raise RefusalError("no_table", "there is no table with that code")
            kind = GAMES[row.game]
            record = connection.scalar(select(games.c.record).where(_game(code, row.number)))
            try:
                game = None if record is None else read_record(record).resume(bots_only=False)
                rules = kind.rules.parse(row.rules)
            except TilesleuthError:  # its text could name a hidden tile
                log.error("Table %s is damaged in the database.", code)
                raise RefusalError("storage", "this table is damaged in the server's database") from None
            return Table(
                code,
                kind,
                rules,
                row.clock,
                members(row),
                row.next_key,
                row.number,
                game,
                row.version,
                row.coach,
            )

        return await self._run(work)

    async def finished_record(self, code: str, number: int) -> str:
        query = select(games.c.record, games.c.over).where(_game(code, number))
        row = await self._run(lambda connection: connection.execute(query).one_or_none())
        if row is None:
            raise RefusalError("no_game", "there is no such game")
        if not row.over:
            raise RefusalError("not_over", "the record holds every tile, so it comes when the game is over")
        return str(row.record)

    async def summaries(self, codes: Sequence[str]) -> Sequence[Row[Any]]:
        query = select(tables).where(tables.c.code.in_(codes)).order_by(tables.c.updated.desc())
        return await self._run(lambda connection: connection.execute(query).all())

    async def with_bots_due(self) -> Sequence[str]:
        query = select(tables.c.code).where((tables.c.status == "playing") & tables.c.bots_due)
        return await self._run(lambda connection: connection.scalars(query).all())


def members(row: Row[Any]) -> list[Member]:
    return [Member(**member | {"done": tuple(member["done"])}) for member in row.members]


def _game(code: str, number: int) -> Any:
    return (games.c.code == code) & (games.c.number == number)


def _row(table: Table) -> dict[str, Any]:
    return {
        "code": table.code,
        "version": table.version,
        "game": table.kind.name,
        "rules": str(table.rules),
        "clock": table.clock,
        "coach": table.coach,
        "members": [vars(member) for member in table.members],
        "next_key": table.next_key,
        "number": table.number,
        "status": table.status,
        "waiting": [member.key for member in table.waiting],
        "bots_due": any(member.bot for member in table.waiting),
        "updated": time.time(),
    }


def _save_game(connection: Connection, table: Table) -> None:
    if table.game is not None:
        row = {"record": table.game.record(), "over": table.game.over}
        if not connection.execute(update(games).where(_game(table.code, table.number)), row).rowcount:
            connection.execute(insert(games), row | {"code": table.code, "number": table.number})
