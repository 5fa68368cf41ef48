"""One round of quick pairing, in one transaction. Processes take turns at it, so nobody is seated twice."""

import random
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from tilesleuth.games import GAMES
from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.identity.schema import players
from tilesleuth.server.pairing.matching import Pool, Seek, match
from tilesleuth.server.pairing.schema import seeks
from tilesleuth.server.players.rating_store import ratings_in
from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.notices import notify
from tilesleuth.server.tables.creation import add_fixed_table
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.schema import holdings, tables
from tilesleuth.server.tables.store import TableStore, tables_in_use
from tilesleuth.server.tables.table import Now, Table

CLOCK = 120
"""Seconds for each move at a table that pairing has made."""
FRESH_FOR = 3.0
"""Seconds after which a process's seekers are passed over, if it has not said that they are still there."""
FORGOTTEN_AFTER = 60.0
TABLES_IN_A_ROUND = 50
"""So that moves do not wait long for the database."""

SEEKERS = "seekers"
"""The kind of topic that tells a process, by its id, that some of its seekers have a table."""
LOBBY = topic("lobby", "all")


class Wish(NamedTuple):
    """A seek, as the process that has its socket knows it."""

    who: Identity
    pool: Pool
    since: float


class Round(NamedTuple):
    seated: dict[str, str]
    """The codes of the tables that this process's seeks have been given, by the seeks' ids."""
    has_more: bool
    """Whether more tables could be filled at once."""
    is_full: bool
    """Whether the limit on tables keeps someone waiting."""


def pair(
    connection: Connection, process: str, wishes: Mapping[str, Wish], store: TableStore, now: Now, limit: int
) -> Round:
    """Store which of a process's seeks are there now, and seat whoever can be seated, of any process."""
    hold(connection, Lock.PAIRING)
    own = seeks.c.process == process
    stored = {row.id: row.code for row in connection.execute(select(seeks.c.id, seeks.c.code).where(own))}
    connection.execute(delete(seeks).where(seeks.c.id.in_(stored.keys() - wishes.keys())))
    connection.execute(update(seeks).where(own).values(seen=now.wall))
    is_left_over = seeks.c.seen < now.wall - FORGOTTEN_AFTER
    if connection.dialect.name == "sqlite":  # Any other process was this server before a restart.
        is_left_over |= ~own
    connection.execute(delete(seeks).where(is_left_over))
    _add(connection, process, {name: wish for name, wish in wishes.items() if name not in stored}, now.wall)

    groups = match(_waiting(connection, now.wall), now.wall)
    # A rematch may have begun since they asked.
    playing = _paired_games(connection, [seek.player for group in groups for seek in group])
    for player, code in playing.items():
        _give_table(connection, [player], code, process)
    groups = [group for group in groups if not any(seek.player in playing for seek in group)]
    room = max(0, limit - tables_in_use(connection)) if groups else 0
    for group in groups[: min(room, TABLES_IN_A_ROUND)]:
        _seat(connection, group, store, now, process)
    if stored.keys() != wishes.keys() or groups:
        notify(connection, [LOBBY])
    given = connection.execute(select(seeks.c.id, seeks.c.code).where(own & seeks.c.code.is_not(None)))
    # A seek that was withdrawn too late has its table all the same.
    seated = {name: code for name, code in stored.items() if code} | {row.id: row.code for row in given}
    return Round(seated, min(room, len(groups)) > TABLES_IN_A_ROUND, len(groups) > room)


def _paired_games(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    """The code of the table, for each of these ids that is still in a game that pairing has made."""
    is_playing = holdings.c.player.in_(ids) & (holdings.c.stage == "playing") & (tables.c.origin == "pairing")
    query = (
        select(holdings.c.player, holdings.c.code)
        .join(tables, tables.c.code == holdings.c.code)
        .where(is_playing)
    )
    return {row.player: row.code for row in connection.execute(query)}


def _add(connection: Connection, process: str, wishes: Mapping[str, Wish], now: float) -> None:
    """Someone who is still in a paired game is given that table again, and so is never at two."""
    if not wishes:
        return
    playing = _paired_games(connection, [player for wish in wishes.values() for player in wish.who.ids])
    ids = {wish.who.player for wish in wishes.values()}
    ratings = {
        game: ratings_in(connection, game, ids) for game in {wish.pool.game for wish in wishes.values()}
    }
    rows = [
        {
            "id": name,
            "process": process,
            "player": who.player,
            **pool._asdict(),
            "rating": ratings[pool.game][who.player].rating.mean,
            "since": since,
            "seen": now,
            "code": next((playing[player] for player in who.ids if player in playing), None),
        }
        for name, (who, pool, since) in wishes.items()
    ]
    connection.execute(insert(seeks), rows)


def _is_waiting(now: float) -> ColumnElement[bool]:
    return seeks.c.code.is_(None) & (seeks.c.seen > now - FRESH_FOR)


def _waiting(connection: Connection, now: float) -> list[Seek]:
    is_active = (players.c.id == seeks.c.player) & (players.c.status == "active")
    rows = connection.execute(select(seeks).join(players, is_active).where(_is_waiting(now)))
    return [Seek(row.player, Pool(row.game, row.rules, row.players), row.rating, row.since) for row in rows]


def _seat(connection: Connection, group: list[Seek], store: TableStore, now: Now, process: str) -> None:
    ids, kind = [seek.player for seek in group], GAMES[group[0].pool.game]
    named = connection.execute(select(players.c.id, players.c.name).where(players.c.id.in_(ids)))
    members = [Member(0, row.name, player=row.id) for row in named]
    random.shuffle(members)
    rules = kind.rules.parse(group[0].pool.rules)
    table = Table("", kind, rules, CLOCK, "forfeit", rated=True, public=True, origin="pairing")
    add_fixed_table(connection, store, table, members, now)
    _give_table(connection, ids, table.code, process)


def _give_table(connection: Connection, ids: Collection[str], code: str, process: str) -> None:
    """End all of some players' seeks, and tell any other process that has one."""
    theirs = seeks.c.player.in_(ids) & seeks.c.code.is_(None)
    processes = set(connection.scalars(select(seeks.c.process).where(theirs)))
    connection.execute(update(seeks).where(theirs).values(code=code))
    notify(connection, [topic(SEEKERS, other) for other in processes - {process}])


def waiting_by_pool(connection: Connection, now: float) -> dict[Pool, int]:
    pool = seeks.c.game, seeks.c.rules, seeks.c.players
    query = select(*pool, func.count(seeks.c.player.distinct())).where(_is_waiting(now)).group_by(*pool)
    return {
        Pool(game, rules, size): count
        for game, rules, size, count in connection.execute(query.order_by(*pool))
    }
