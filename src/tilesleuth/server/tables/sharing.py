"""Making a table for pass and play, at which all the people share one device.

The table's code and its seats' tokens follow from a secret in the request, so a repeated request finds the same table.
"""

import time

from tilesleuth.games import game_kind
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.table import Now, Table
from tilesleuth.server.tables.tokens import derived_token, new_token
from tilesleuth.server.tables.wire import NewSharedTable, SharedSeats


def _dealt_table(body: NewSharedTable, tokens: list[str], now: Now) -> Table:
    """The table with its first game dealt. It has no code yet."""
    with refused_as("rules"):
        kind = game_kind(body.game)
        table = Table("", kind, kind.rules.parse(body.rules), absence="wait", coach=body.coach)
    for name, token in zip(body.names, tokens, strict=True):
        table.join(name, token)
    for person in table.people:
        person.shared = True
    for level in body.bots:
        table.add_bot(level)
    table.start()
    table.started = now.wall
    table.settle(now)
    return table


async def create_shared_table(rooms: Rooms, body: NewSharedTable, limit: int) -> SharedSeats:
    """Store the table in one transaction, or find the one that was made with the same secret."""
    secret = body.secret or new_token()
    tokens = [derived_token(secret, key) for key in range(len(body.names))]
    table = _dealt_table(body, tokens, Now(time.time(), rooms.uptime.now()))
    table = await rooms.store.create_once(table, secret, tokens[0], limit)
    return {
        "code": table.code,
        "seats": [{"key": person.key, "token": derived_token(secret, person.key)} for person in table.people],
    }
