"""The queries that save, load, list and delete tables, their games and their results."""

import time
from collections.abc import Awaitable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import groupby
from operator import attrgetter

from sqlalchemy import Connection, Subquery, delete, exists, func, select, update

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.storage.commits import GroupCommits
from tilesleuth.server.storage.database import Database
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.notices import notify
from tilesleuth.server.storage.upserts import write_all
from tilesleuth.server.tables.results import Result
from tilesleuth.server.tables.rows import DamagedError, result_from, rows_of, table_from
from tilesleuth.server.tables.saving import Consequences
from tilesleuth.server.tables.schema import games, holdings, participants, presence, results, tables
from tilesleuth.server.tables.table import Change, Now, Table, TableCommand

TOPIC_KIND = "table"
DAY = 24 * 60 * 60
MOST_DELETED = 500
"""Tables that are deleted in one transaction, so that moves do not wait long behind it."""

_WITH_RECORD = select(tables, games.c.record).outerjoin(
    games, (games.c.code == tables.c.code) & (games.c.number == tables.c.number)
)
_BELONGS = (participants.c.code == results.c.code) & (participants.c.number == results.c.number)


class NoTableError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_table", "there is no table with that code")


def results_among(connection: Connection, games: Subquery) -> dict[tuple[str, int], Result]:
    """The results of the games that a query names by ``code`` and ``number``, under those two."""
    is_named = (results.c.code == games.c.code) & (results.c.number == games.c.number)
    query = select(results, *(column for column in participants.c if not column.primary_key)).select_from(
        games.join(results, is_named).join(participants, _BELONGS)
    )
    found = sorted(
        connection.execute(query.add_columns(participants.c.seat)), key=attrgetter("code", "number", "seat")
    )
    return {game: result_from(list(rows)) for game, rows in groupby(found, attrgetter("code", "number"))}


def _results(connection: Connection, code: str, numbers: range) -> list[Result]:
    """The results of those of a table's games that have one, newest first."""
    wanted = (results.c.code == code) & results.c.number.between(numbers.start, numbers.stop - 1)
    games = select(results.c.code, results.c.number).where(wanted).subquery()
    return list(results_among(connection, games).values())[::-1]


def _load(connection: Connection, code: str) -> tuple[Table, float]:
    row = connection.execute(_WITH_RECORD.where(tables.c.code == code)).one_or_none()
    if row is None:
        raise NoTableError
    found = _results(connection, code, range(row.number, row.number + 1)) if row.status == "over" else []
    return table_from(row, found[0] if found else None), row.updated


def table_topic(code: str) -> str:
    return topic(TOPIC_KIND, code)


def _write_change(connection: Connection, change: Change, consequences: Consequences) -> None:
    write_all(connection, rows_of(change.table, with_game=change.game))
    if sequel := consequences.of(change):
        sequel.work(connection)


def edit_tables(
    connection: Connection, commands: Mapping[str, TableCommand], now: Now, consequences: Consequences
) -> None:
    """Carry out a command at each of some stored tables, within a transaction that may do other things too.

    Rooms that have those tables follow once it has committed. A table that is gone or damaged is passed over.
    """
    locking = select(tables.c.code).where(tables.c.code.in_(commands)).order_by(tables.c.code)
    for code in connection.scalars(locking.with_for_update(key_share=True)).all():
        with suppress(DamagedError):
            if change := _load(connection, code)[0].apply(commands[code], now):
                _write_change(connection, change, consequences)
                notify(connection, [table_topic(code)])


def tables_in_use(connection: Connection) -> int:
    """How many tables count towards the host's limit."""
    in_use = tables.c.status.in_(["waiting", "playing"]) & (tables.c.updated > time.time() - DAY)
    in_use &= tables.c.host.is_not(None) | (tables.c.origin != "host")
    return connection.execute(select(func.count()).select_from(tables).where(in_use)).scalar_one()


def check_table_limit(connection: Connection, limit: int) -> None:
    """Refuse a transaction that has added tables beyond the limit."""
    if tables_in_use(connection) > limit:
        raise RefusalError("too_many_tables", f"this server has reached its limit of {limit} open tables")


class TableStore:
    def __init__(self, database: Database) -> None:
        self.commits = GroupCommits(database, tables.c.code, tables.c.version, table_topic)
        self.consequences = Consequences()
        self._read, self._write = database.read, database.write

    async def create(self, table: Table, limit: int) -> bool:
        """Store a new table, unless ``limit`` are in use. Returns false if its code is taken."""

        def work(connection: Connection) -> bool:
            if not self.add(connection, table):
                return False
            check_table_limit(connection, limit)
            return True

        return await self._write(work)

    def add(self, connection: Connection, table: Table) -> bool:
        """Store a new table within a transaction. Returns false if its code is taken."""
        hold(connection, Lock.CODE, table.code)
        taken = exists().where(tables.c.code == table.code) | exists().where(results.c.code == table.code)
        if connection.scalar(select(taken)):
            return False
        _write_change(connection, Change(table, overview=True, game=True), self.consequences)
        return True

    def edit(self, connection: Connection, commands: Mapping[str, TableCommand], now: Now) -> None:
        edit_tables(connection, commands, now, self.consequences)

    def save(self, change: Change) -> Awaitable[None]:
        """Done once the change is on disk. Raises `ConflictError` unless it follows the stored version."""
        table = change.table
        rows = rows_of(table, with_game=change.game)
        return self.commits.save(table.code, table.version, rows, self.consequences.of(change))

    async def load(self, code: str) -> tuple[Table, float]:
        """A table, and the time of its last change."""
        return await self._read(lambda connection: _load(connection, code))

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

    async def place_of(self, public_id: str) -> tuple[str, int]:
        """The table's code and the game's number, for the public id of a finished game."""
        query = select(results.c.code, results.c.number).where(results.c.id == public_id)
        if (row := await self._read(lambda connection: connection.execute(query).first())) is None:
            raise RefusalError("no_game", "there is no such game")
        return row.code, row.number

    async def note_accuracy(self, code: str, number: int, seat: int, accuracy: float) -> None:
        of_seat = (
            (participants.c.code == code) & (participants.c.number == number) & (participants.c.seat == seat)
        )
        statement = update(participants).where(of_seat).values(accuracy=accuracy)
        await self._write(lambda connection: connection.execute(statement))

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
            # A tournament's standings are read from its results, so those stay until it is deleted itself.
            casual = connection.scalars(
                select(tables.c.code).where(tables.c.code.in_(codes), tables.c.tournament.is_(None))
            ).all()
            count = connection.execute(delete(tables).where(old & tables.c.code.in_(codes))).rowcount
            is_gone = ~exists().where(tables.c.code == holdings.c.code)
            connection.execute(delete(holdings).where(holdings.c.code.in_(codes) & is_gone))
            if not keep_results:
                is_orphan = ~exists().where(tables.c.code == results.c.code)
                # Ratings can be computed again only for as long as the rated results stay.
                connection.execute(
                    delete(results).where(results.c.code.in_(casual) & is_orphan & ~results.c.rated)
                )
            return count

        return await self._write(work)
