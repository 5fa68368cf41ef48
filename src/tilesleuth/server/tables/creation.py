"""Making a table, in one transaction.

A table's code follows from a secret in the request, so a request that is repeated finds the table that it has made.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count

from sqlalchemy import Connection

from tilesleuth.games import game_kind
from tilesleuth.server.identity.lookup import Identity, NoPlayerError
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.tables.members import Challenge, Member
from tilesleuth.server.tables.rated import check_rated
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.rows import DamagedError
from tilesleuth.server.tables.store import NoTableError, TableStore
from tilesleuth.server.tables.table import Now, Table
from tilesleuth.server.tables.wire import HeldSeat, NewSharedTable, NewTable, SharedSeats
from tilesleuth.server.tokens import CODE_LENGTH, derived_code, derived_token, new_code, new_token


async def create_table(
    rooms: Rooms, body: NewTable, limit: int, who: Identity | None = None, challenge: Challenge | None = None
) -> HeldSeat:
    """Make a table, and seat its host. ``limit`` is the most open tables that the server may have."""
    if (body.rated or body.public) and who is None:
        raise NoPlayerError
    token = body.token or new_token()
    table = _seated_table(body, token, [(body.name or (who.name if who else ""), token)])
    table.members[0].tie_to(who)
    table.clock, table.rated, table.public, table.challenge = body.clock, body.rated, body.public, challenge
    table.absence = "forfeit" if body.rated and "absence" not in body.model_fields_set else body.absence
    check_rated(table)
    if body.start:
        deal(table, Now.by(rooms.uptime))
    table = await _store_once(rooms, table, token, token, limit)
    host = table.holder_of(token)
    assert host is not None
    return {"code": table.code, "token": token, "key": host.key}


async def create_shared_table(rooms: Rooms, body: NewSharedTable, limit: int) -> SharedSeats:
    """Make a table for pass and play, at which all the people share one device, and deal."""
    secret = body.secret or new_token()
    people = [(name, derived_token(secret, key)) for key, name in enumerate(body.names)]
    table = _seated_table(body, secret, people)
    table.absence, table.coach = "wait", body.coach
    for person in table.people:
        person.shared = True
    deal(table, Now.by(rooms.uptime))
    table = await _store_once(rooms, table, secret, derived_token(secret, 0), limit)
    return {
        "code": table.code,
        "seats": [{"key": person.key, "token": derived_token(secret, person.key)} for person in table.people],
    }


def _seated_table(body: NewTable | NewSharedTable, secret: str, people: list[tuple[str, str]]) -> Table:
    """A table with the bots that are asked for, after some people, each given as a name and a token."""
    with refused_as("rules"):
        kind = game_kind(body.game)
        table = Table(derived_code(secret, 0), kind, kind.rules.parse(body.rules))
    for name, token in people:
        table.join(name, token)
    for level in body.bots:
        table.add_bot(level)
    return table


def deal(table: Table, now: Now) -> None:
    """Start the first game at a table that is not stored yet."""
    table.start()
    table.started = now.wall
    table.settle(now)


def add_fixed_table(
    connection: Connection, store: TableStore, table: Table, seated: Sequence[Member], now: Now
) -> None:
    """Seat some members at an empty table that has no host, deal, and store it under a code that is free."""
    table.members = [replace(member, key=key) for key, member in enumerate(seated)]
    table.next_key = len(seated)
    deal(table, now)
    table.code = new_code(CODE_LENGTH)
    while not store.add(connection, table):
        table.code = new_code(CODE_LENGTH)


async def _store_once(rooms: Rooms, table: Table, secret: str, token: str, limit: int) -> Table:
    """Store a table under the first of the secret's codes that is free, and return it.

    If one of the codes before it has a table at which ``token`` holds a seat, return that one instead.
    """
    attempts = count(1)
    while not await rooms.store.create(table, limit):
        with suppress(NoTableError, DamagedError):
            earlier, _ = await rooms.store.load(table.code)
            if earlier.holder_of(token):
                return earlier
        table.code = derived_code(secret, next(attempts))
    return table
