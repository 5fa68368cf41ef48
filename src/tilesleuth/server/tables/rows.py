"""Tables and results as rows of the database, and back."""

import logging
import time
from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from sqlalchemy import Row

from tilesleuth.games import GAMES, read_record
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage.upserts import Upsert
from tilesleuth.server.tables import schema
from tilesleuth.server.tables.members import Challenge, FormerMember, Member
from tilesleuth.server.tables.names import visible_name
from tilesleuth.server.tables.results import Participant, Result
from tilesleuth.server.tables.table import Table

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
    absence: str
    coach: bool
    members: str
    host: int | None
    former: str
    next_key: int
    number: int
    status: str
    waiting: str
    bots_due: bool
    deadline: float | None
    started: float | None
    updated: float
    rated: bool
    public: bool
    origin: str
    challenge: str | None
    tournament: str | None
    paused: bool


class GameRow(NamedTuple):
    code: str
    number: int
    record: str
    over: bool


class ResultRow(NamedTuple):
    code: str
    number: int
    game: str
    rules: str
    winner: int | None
    reason: str
    started: float | None
    ended: float | None
    id: str
    rated: bool


class ParticipantRow(NamedTuple):
    code: str
    number: int
    seat: int
    key: int
    name: str
    bot: str | None
    place: int | None
    assisted: bool | None
    coached: bool | None
    credited: bool
    player: str | None
    finished: float
    forfeited: bool | None


def rows_of(table: Table, with_game: bool = True) -> list[Upsert]:
    """The rows that store a table and, unless that is known to be unchanged, its present game and any result."""
    waiting = table.waiting
    row = TableRow(
        code=table.code,
        version=table.version,
        game=table.kind.name,
        rules=str(table.rules),
        clock=table.clock,
        absence=table.absence,
        coach=table.coach,
        members=orjson.dumps(table.members).decode(),
        host=table.host,
        former=orjson.dumps(table.former).decode(),
        next_key=table.next_key,
        number=table.number,
        status=table.status,
        waiting=str([member.key for member in waiting]),
        bots_due=any(member.bot for member in waiting),
        deadline=min([member.deadline for member in waiting if member.deadline is not None], default=None),
        started=table.started,
        updated=time.time(),
        rated=table.rated,
        public=table.public,
        origin=table.origin,
        tournament=table.tournament,
        paused=table.paused,
        challenge=orjson.dumps(table.challenge).decode() if table.challenge else None,
    )
    rows = [Upsert(schema.tables, row)]
    if table.game and with_game:
        rows.append(
            Upsert(schema.games, GameRow(table.code, table.number, table.game.record(), table.game.over))
        )
        if table.result:
            rows += _result_rows(table.code, table.result)
    return rows


def _result_rows(code: str, result: Result) -> list[Upsert]:
    number, rules, winner, reason, started, ended, participants, public_id, rated = result
    rows = [
        Upsert(
            schema.results,
            ResultRow(code, number, rules.GAME, str(rules), winner, reason, started, ended, public_id, rated),
        )
    ]
    for seat, one in enumerate(participants):
        outcome = one.place, one.assisted, one.coached, one.credited
        row = ParticipantRow(
            code, number, seat, one.key, one.name, one.bot, *outcome, one.player, ended or 0.0, one.forfeited
        )
        rows.append(Upsert(schema.participants, row))
    return rows


def result_from(rows: Sequence[Row[Any]]) -> Result:
    """Build a result from its row, joined with those of its participants in the order of their seats."""
    first = rows[0]
    stored = (Participant(*(getattr(row, name) for name in Participant._fields)) for row in rows)
    participants = tuple(one._replace(name=visible_name(one.name)) for one in stored)
    rules = GAMES[first.game].rules.parse(first.rules)
    return Result(
        first.number,
        rules,
        first.winner,
        first.reason,
        first.started,
        first.ended,
        participants,
        first.id,
        first.rated,
    )


def _with_visible_name(person: dict[str, Any]) -> dict[str, Any]:
    """Earlier releases stored names that show as nothing."""
    return person | {"name": visible_name(person["name"])}


def members_of(row: Row[Any]) -> list[Member]:
    return [Member(**_with_visible_name(member | {"done": tuple(member["done"])})) for member in row.members]


def challenge_of(row: Row[Any]) -> Challenge | None:
    return Challenge(**row.challenge) if row.challenge else None


def table_from(row: Row[Any], result: Result | None) -> Table:
    """Build a table from its row, joined with its present game's ``record``. Raises `DamagedError`."""
    try:
        kind = GAMES[row.game]
        table = Table(
            code=row.code,
            kind=kind,
            rules=kind.rules.parse(row.rules),
            clock=row.clock,
            absence=row.absence,
            coach=row.coach,
            members=members_of(row),
            host=row.host,
            former=tuple(FormerMember(**_with_visible_name(former)) for former in row.former),
            next_key=row.next_key,
            number=row.number,
            game=None if row.record is None else read_record(row.record).resume(bots_only=False),
            started=row.started,
            result=result,
            version=row.version,
            rated=row.rated,
            public=row.public,
            origin=row.origin,
            tournament=row.tournament,
            paused=row.paused,
            challenge=challenge_of(row),
        )
        if (table.status == "over") == (result is not None):
            return table
    except (ValueError, KeyError, TypeError):
        pass  # The error's text could name a hidden tile, so it is not logged.
    log.error("Table %s is damaged in the database.", row.code)
    raise DamagedError
