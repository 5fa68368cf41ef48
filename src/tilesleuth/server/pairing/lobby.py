"""What anyone may see of the public tables, and of who waits for quick pairing."""

import time
from collections.abc import Collection
from operator import itemgetter

from sqlalchemy import Connection, exists

from tilesleuth.games import GAMES
from tilesleuth.server.pairing.store import waiting_by_pool
from tilesleuth.server.pairing.wire import Lobby
from tilesleuth.server.tables.schema import presence, tables
from tilesleuth.server.tables.store import DAY
from tilesleuth.server.tables.summaries import summaries

MOST_LISTED = 30
LIVE_FOR = 600
"""Seconds since its last move for which a game is worth watching."""


def lobby(connection: Connection, attended: Collection[str]) -> Lobby:
    """``attended`` has the tables at which somebody is through this process. A table with nobody is not listed."""
    now = time.time()
    has_people = tables.c.code.in_(attended) | exists().where(presence.c.code == tables.c.code)
    is_listed = tables.c.public & has_people
    is_open = tables.c.status.in_(["waiting", "over"]) & (tables.c.origin == "host")
    is_live = (tables.c.status == "playing") & (tables.c.updated > now - LIVE_FOR)
    open_tables = summaries(connection, is_listed & is_open & (tables.c.updated > now - DAY), MOST_LISTED)
    return {
        "waiting": [
            {"game": pool.game, "rules": pool.rules, "players": pool.players, "count": count}
            for pool, count in waiting_by_pool(connection, now).items()
        ],
        # The order is by code, so that a line stays under a finger while moves are made.
        "open": sorted(
            (one for one in open_tables if len(one["seats"]) < GAMES[one["game"]].rules.PLAYERS[-1]),
            key=itemgetter("code"),
        ),
        "live": sorted(summaries(connection, is_listed & is_live, MOST_LISTED), key=itemgetter("code")),
    }
