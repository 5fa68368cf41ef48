"""The queries that make, load, change and delete tournaments."""

import secrets
import time
from collections.abc import Collection, Sequence
from itertools import count

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update

from tilesleuth.core.rules import Rules
from tilesleuth.games import GAMES
from tilesleuth.server.identity.schema import players
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.notices import notify
from tilesleuth.server.tables.schema import participants, results, tables
from tilesleuth.server.tables.store import DAY
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tokens import derived_code, hash_token
from tilesleuth.server.tournaments.model import Entry, Meeting, Tournament
from tilesleuth.server.tournaments.schema import entries, pairings, tournaments

TOURNAMENT = "tournament"
"""The kind of topic."""
CODE_START = "L"
"""No table's code has this letter, so one field can take both."""
KEEP_UNSTARTED = 30
"""Days without a change until a tournament that never started is deleted."""


class NoTournamentError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_tournament", "there is no tournament with that code")


def create(connection: Connection, token: str, rules: Rules, **settings: object) -> str:
    """Returns its code. That follows from the token, so a repeated request finds the tournament that it has made."""
    for attempt in count():
        code = CODE_START + derived_code(token, attempt)[1:]
        hold(connection, Lock.CODE, code)
        holder = connection.scalar(select(tournaments.c.token_hash).where(tournaments.c.code == code))
        if holder in (None, hash_token(token)):
            break
    if holder is None:
        start = {
            "round": 0,
            "paused": False,
            "open": True,
            "updated": time.time(),
            "token_hash": hash_token(token),
        }
        connection.execute(
            insert(tournaments).values(code=code, game=rules.GAME, rules=str(rules), **start, **settings)
        )
    return code


def find(connection: Connection, code: str) -> Tournament | None:
    meetings = _meetings(connection, code)
    if (row := connection.execute(select(tournaments).where(tournaments.c.code == code)).first()) is None:
        return None
    if row.round > (meetings[-1].round if meetings else 0):  # Another process has begun a round meanwhile.
        return find(connection, code)
    player = func.coalesce(players.c.merged_into, entries.c.player)
    entered = select(entries.c.number, player, entries.c.name, entries.c.status).where(
        entries.c.tournament == code
    )
    found = connection.execute(
        entered.outerjoin(players, players.c.id == entries.c.player).order_by(entries.c.number)
    )
    return Tournament(
        code=code,
        token_hash=row.token_hash,
        name=row.name,
        rules=GAMES[row.game].rules.parse(row.rules),
        rounds=row.rounds,
        table_size=row.table_size,
        clock=row.clock,
        round=row.round,
        paused=row.paused,
        is_open=row.open,
        entries=tuple(map(Entry._make, found)),
        meetings=meetings,
    )


def _meetings(connection: Connection, code: str) -> tuple[Meeting, ...]:
    own = pairings.c.tournament == code
    rows = connection.execute(select(pairings).where(own).order_by(pairings.c.round, pairings.c.number)).all()
    played = (
        select(results.c.code, participants.c.seat, participants.c.place, participants.c.forfeited)
        .join_from(results, participants)
        .where(results.c.code.in_(select(pairings.c.code).where(own)))
    )
    places: dict[str, list[int]] = {}
    forfeited: dict[str, list[int]] = {}
    aborted = set()
    for table, seat, place, has_forfeited in connection.execute(played.order_by(participants.c.seat)):
        places.setdefault(table, []).append(place or 1)
        if place is None:
            aborted.add(table)
        if has_forfeited or place is None:
            forfeited.setdefault(table, []).append(seat)
    return tuple(
        Meeting(
            row.round,
            row.number,
            row.code,
            tuple(row.entries),
            tuple(row.places or places.get(row.code, ())) or None,
            corrected=bool(row.places),
            forfeited=() if row.places else tuple(forfeited.get(row.code, ())),
            aborted=row.code in aborted,
        )
        for row in rows
    )


def load(connection: Connection, code: str) -> Tournament:
    if (tournament := find(connection, code)) is None:
        raise NoTournamentError
    return tournament


def load_to_change(connection: Connection, code: str) -> Tournament:
    """Lock a tournament until the commit, and have its sockets brought up to date after that."""
    change(connection, code, updated=time.time())
    notify(connection, [topic(TOURNAMENT, code)])
    return load(connection, code)


def is_organiser(tournament: Tournament, token: str) -> bool:
    return secrets.compare_digest(tournament.token_hash, hash_token(token))


def change(connection: Connection, code: str, **values: object) -> None:
    connection.execute(update(tournaments).where(tournaments.c.code == code).values(**values))


def is_entry(tournament: Tournament, number: int) -> ColumnElement[bool]:
    return (entries.c.tournament == tournament.code) & (entries.c.number == number)


def change_entry(connection: Connection, tournament: Tournament, number: int, **values: object) -> None:
    connection.execute(update(entries).where(is_entry(tournament, number)).values(**values))


def announce_result(connection: Connection, table: Table) -> None:
    if table.tournament:
        notify(connection, [topic(TOURNAMENT, table.tournament)])


def rename_player(connection: Connection, ids: Collection[str], name: str) -> None:
    connection.execute(update(entries).where(entries.c.player.in_(ids)).values(name=name))


def forget_player(connection: Connection, ids: Collection[str]) -> None:
    """A deleted player's entries keep their points, and lose their name."""
    theirs = entries.c.player.in_(ids)
    notify(
        connection,
        [topic(TOURNAMENT, code) for code in connection.scalars(select(entries.c.tournament).where(theirs))],
    )
    connection.execute(update(entries).where(theirs).values(player=None, name="", status="withdrawn"))


def expired(connection: Connection, keep_finished: float | None) -> Sequence[str]:
    """Some of the tournaments that never started, and of the old ones whose tables have all been deleted."""
    now, row = time.time(), tournaments.c
    is_old = (row.round == 0) & (row.updated < now - KEEP_UNSTARTED * DAY)
    if keep_finished is not None:
        with_tables = select(pairings.c.tournament).join(tables, tables.c.code == pairings.c.code)
        is_old |= (
            (row.round > 0) & (row.updated < now - max(1, keep_finished) * DAY) & row.code.not_in(with_tables)
        )
    return connection.scalars(select(row.code).where(is_old).limit(100)).all()


def remove(connection: Connection, codes: Collection[str], keep_results: bool) -> None:
    if not keep_results:
        their_tables = select(pairings.c.code).where(pairings.c.tournament.in_(codes))
        connection.execute(delete(results).where(results.c.code.in_(their_tables)))
    connection.execute(delete(tournaments).where(tournaments.c.code.in_(codes)))
