"""What a host does to players from the command line. A running server follows within ten seconds."""

import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Row, select, update
from sqlalchemy.exc import SQLAlchemyError

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import quote
from tilesleuth.server.identity.schema import players
from tilesleuth.server.players.accounts import change_player
from tilesleuth.server.players.history import rename_in_record
from tilesleuth.server.storage.engines import cause_of, file_of, open_engine, parse_url
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.uptime import reading
from tilesleuth.server.tables.commands.seating import Name
from tilesleuth.server.tables.saving import Consequences
from tilesleuth.server.tables.schema import holdings, participants
from tilesleuth.server.tables.store import edit_tables
from tilesleuth.server.tables.table import Now, Table

_PRESENT = players.c.status.in_(["active", "banned"])


@contextmanager
def transaction(where: str, writes: bool) -> Iterator[Connection]:
    """One on a server's database. Any failure is raised as a `TilesleuthError`."""
    if (file := file_of(parse_url(where))) and not file.is_file():
        raise TilesleuthError(f"there is no database at {file}. Give the same --database as the server has")
    engine = open_engine(where)
    # What is only read must be of one moment, while a server goes on writing.
    at_one_moment = (
        {} if writes or engine.dialect.name == "sqlite" else {"isolation_level": "REPEATABLE READ"}
    )
    try:
        with engine.execution_options(writes=writes, **at_one_moment).begin() as connection:
            yield connection
    except SQLAlchemyError as error:
        raise TilesleuthError(
            f"the database has failed, and nothing was changed: {cause_of(error)}"
        ) from None
    finally:
        engine.dispose()


def search(connection: Connection, part: str, most: int) -> list[Row[Any]]:
    """The newest players whose name holds some text."""
    query = select(players).where(_PRESENT & players.c.name.icontains(part, autoescape=True))
    return list(connection.execute(query.order_by(players.c.created.desc()).limit(most)))


def find(connection: Connection, typed: str) -> Row[Any]:
    """The player with an id, or with the address of a profile."""
    player = typed.strip().rstrip("/").rpartition("/")[2].lower()
    player = connection.scalar(select(players.c.merged_into).where(players.c.id == player)) or player
    if (
        row := connection.execute(select(players).where(_PRESENT & (players.c.id == player))).first()
    ) is None:
        raise TilesleuthError(f"no player has the id {quote(typed)}. `tilesleuth players list` shows the ids")
    return row


def rename(
    connection: Connection,
    player: str,
    name: str,
    elsewhere: Callable[[Connection, Collection[str], str], None],
) -> None:
    """It also changes the name at their tables, and in the results and records of their games.

    ``elsewhere`` gets all their ids and the new name, for the features that stand on this one.
    """
    try:
        name = TypeAdapter(Name).validate_python(name)
    except ValidationError as error:
        raise TilesleuthError(f"that is no name: {error.errors()[0]['msg']}") from None
    ids = [player, *connection.scalars(select(players.c.id).where(players.c.merged_into == player))]
    codes = connection.scalars(select(holdings.c.code).where(holdings.c.player.in_(ids))).all()
    edit_tables(
        connection,
        dict.fromkeys(codes, _Rename(ids, name)),
        Now(time.time(), reading(connection)),
        Consequences(),
    )
    hold(connection, Lock.PLAYERS)
    change_player(connection, player, name=name)
    elsewhere(connection, ids, name)
    for row in connection.execute(select(participants).where(participants.c.player == player)).all():
        rename_in_record(connection, row, name)
    connection.execute(update(participants).where(participants.c.player == player).values(name=name))


class _Rename(NamedTuple):
    ids: Collection[str]
    name: str

    def carry_out(self, table: Table) -> bool:
        for person in table.people:
            if person.player in self.ids:
                table.rename(person, self.name)
        table.former = tuple(
            replace(one, name=self.name) if one.player in self.ids else one for one in table.former
        )
        return True
