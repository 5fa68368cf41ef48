"""Tables as rows of the database, and back."""

import logging
import time
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Row

from tilesleuth.games import GAMES, read_record
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage.upserts import Upsert
from tilesleuth.server.tables import schema
from tilesleuth.server.tables.table import Member, Table

log = logging.getLogger("tilesleuth")


class DamagedError(RefusalError):
    def __init__(self) -> None:
        super().__init__("storage", "this table is damaged in the server's database")


class TableRow(NamedTuple):
    code: str
    version: int
    game: str
    rules: str
    clock: int | None
    coach: bool
    members: str
    next_key: int
    number: int
    status: str
    waiting: str
    bots_due: bool
    updated: float


class GameRow(NamedTuple):
    code: str
    number: int
    record: str
    over: bool


def rows_of(table: Table, with_game: bool = True) -> list[Upsert]:
    """The rows that store a table, and unless it is known to be unchanged, its present game."""
    waiting = table.waiting
    row = TableRow(
        code=table.code,
        version=table.version,
        game=table.kind.name,
        rules=str(table.rules),
        clock=table.clock,
        coach=table.coach,
        members=orjson.dumps(table.members).decode(),
        next_key=table.next_key,
        number=table.number,
        status=table.status,
        waiting=str([member.key for member in waiting]),
        bots_due=any(member.bot for member in waiting),
        updated=time.time(),
    )
    rows = [Upsert(schema.tables, row)]
    if table.game and with_game:
        rows.append(
            Upsert(schema.games, GameRow(table.code, table.number, table.game.record(), table.game.over))
        )
    return rows


def members_of(row: Row[Any]) -> list[Member]:
    return [Member(**member | {"done": tuple(member["done"])}) for member in row.members]


def table_from(row: Row[Any]) -> Table:
    """Build a table from its row, joined with its present game's ``record``. Raises `DamagedError`."""
    try:
        kind = GAMES[row.game]
        game = None if row.record is None else read_record(row.record).resume(bots_only=False)
        rules, seated = kind.rules.parse(row.rules), members_of(row)
    except (ValueError, KeyError, TypeError):  # its text could name a hidden tile
        log.error("Table %s is damaged in the database.", row.code)
        raise DamagedError from None
    return Table(
        row.code, kind, rules, row.clock, seated, row.next_key, row.number, game, row.version, row.coach
    )
