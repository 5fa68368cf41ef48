"""Making a table, in one transaction.

A table's code follows from a secret in the request, so a request that is repeated finds the table that it has made.
"""

import time
from contextlib import suppress
from itertools import count

from tilesleuth.games import game_kind
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.rows import DamagedError
from tilesleuth.server.tables.store import NoTableError
from tilesleuth.server.tables.table import Now, Table
from tilesleuth.server.tables.tokens import derived_code, derived_token, new_token
from tilesleuth.server.tables.wire import HeldSeat, NewSharedTable, NewTable, SharedSeats


async def create_table(rooms: Rooms, body: NewTable, limit: int) -> HeldSeat:
    """Make a table, and seat its host. ``limit`` is the most open tables that the server may have."""
    token = body.token or new_token()
    table = _seated_table(body, token, [(body.name, token)])
    table.clock, table.absence = body.clock, body.absence
    if body.start:
        _deal(table, rooms)
    table = await _store_once(rooms, table, token, token, limit)
    return {"code": table.code, "token": token, "key": table.key_for(token)}


async def create_shared_table(rooms: Rooms, body: NewSharedTable, limit: int) -> SharedSeats:
    """Make a table for pass and play, at which all the people share one device, and deal."""
    secret = body.secret or new_token()
    people = [(name, derived_token(secret, key)) for key, name in enumerate(body.names)]
    table = _seated_table(body, secret, people)
    table.absence, table.coach = "wait", body.coach
    for person in table.people:
        person.shared = True
    _deal(table, rooms)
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


def _deal(table: Table, rooms: Rooms) -> None:
    table.start()
    table.started = time.time()
    table.settle(Now(table.started, rooms.uptime.now()))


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
