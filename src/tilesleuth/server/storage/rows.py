"""Tables as rows of the database, and back."""

import logging
import time
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Row

from tilesleuth.games import GAMES, read_record
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.table import Member, Table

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


def rows_of(table: Table) -> tuple[TableRow, GameRow | None]:
    waiting, game = table.waiting, table.game
    row = TableRow(
        table.code,
        table.version,
        table.kind.name,
        str(table.rules),
        table.clock,
        table.coach,
        orjson.dumps(table.members).decode(),
        table.next_key,
        table.number,
        table.status,
        str([member.key for member in waiting]),
        any([member.bot for member in waiting]),  # noqa: C419 (quicker for so few)
        time.time(),
    )
    return row, None if game is None else GameRow(table.code, table.number, game.record(), game.over)


def members(row: Row[Any]) -> list[Member]:
    return [Member(**member | {"done": tuple(member["done"])}) for member in row.members]


def table_from(row: Row[Any]) -> Table:
    """The row is a table's, with its present game's ``record``."""
    try:
        kind = GAMES[row.game]
        game = None if row.record is None else read_record(row.record).resume(bots_only=False)
        rules, seated = kind.rules.parse(row.rules), members(row)
    except (ValueError, KeyError, TypeError):  # its text could name a hidden tile
        log.error("Table %s is damaged in the database.", row.code)
        raise DamagedError from None
    return Table(
        row.code, kind, rules, row.clock, seated, row.next_key, row.number, game, row.version, row.coach
    )
