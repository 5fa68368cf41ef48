"""What a host does to players from the command line. A running server follows within ten seconds."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, Row, select, update
from sqlalchemy.exc import SQLAlchemyError

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import quote
from tilesleuth.server.identity.schema import players
from tilesleuth.server.players.accounts import change_player
from tilesleuth.server.storage.engines import cause_of, file_of, open_engine, parse_url
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.tables.commands.seating import Name
from tilesleuth.server.tables.schema import participants

_PRESENT = players.c.status.in_(["active", "banned"])


@contextmanager
def transaction(where: str, writes: bool) -> Iterator[Connection]:
    """One on a server's database. Any failure is raised as a `TilesleuthError`."""
    if (file := file_of(parse_url(where))) and not file.is_file():
        raise TilesleuthError(f"there is no database at {file}. Give the same --database as the server has")
    engine = open_engine(where)
    try:
        with engine.execution_options(writes=writes).begin() as connection:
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
    hold(connection, Lock.PLAYERS)
    player = typed.strip().rstrip("/").rpartition("/")[2].lower()
    player = connection.scalar(select(players.c.merged_into).where(players.c.id == player)) or player
    if (
        row := connection.execute(select(players).where(_PRESENT & (players.c.id == player))).first()
    ) is None:
        raise TilesleuthError(f"no player has the id {quote(typed)}. `tilesleuth players list` shows the ids")
    return row


def rename(connection: Connection, player: str, name: str) -> None:
    """It also changes the name in the results of their games."""
    try:
        name = TypeAdapter(Name).validate_python(name)
    except ValidationError as error:
        raise TilesleuthError(f"that is no name: {error.errors()[0]['msg']}") from None
    change_player(connection, player, name=name)
    connection.execute(update(participants).where(participants.c.player == player).values(name=name))
