"""Counting a result for its players, in the transaction that stores it, and counting all rated results again."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select, update

from tilesleuth.server.identity.schema import players
from tilesleuth.server.players import rivalries
from tilesleuth.server.players.accounts import present_ids
from tilesleuth.server.players.rating_store import PUZZLES, StoredRating, ratings_in, save_ratings
from tilesleuth.server.players.ratings import BOT_RATINGS, Rating, after_game
from tilesleuth.server.players.schema import ratings
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.tables.results import Result
from tilesleuth.server.tables.schema import participants, results
from tilesleuth.server.tables.table import Table

RESULTS_IN_A_QUERY = 2000

_SET_SEAT = update(participants).where(
    (participants.c.code == bindparam("at_code"))
    & (participants.c.number == bindparam("at_number"))
    & (participants.c.seat == bindparam("at_seat"))
)


def _seat(code: str, number: int, seat: int, **values: object) -> dict[str, object]:
    """The parameters of `_SET_SEAT`."""
    return {"at_code": code, "at_number": number, "at_seat": seat, **values}


def _change(before: Rating, after: Rating) -> dict[str, object]:
    return {"rating_before": before.mean, "rating_after": after.mean, "provisional": after.is_provisional}


def count_result(connection: Connection, table: Table) -> None:
    """Give a table's new result to its players as they are now, and update their scores and ratings."""
    result = table.result
    assert result is not None
    hold(connection, Lock.PLAYERS)
    tied = [one.player for one in result.participants]
    present = present_ids(connection, [player for player in tied if player])
    ids = [player and present.get(player) for player in tied]
    statuses = select(players.c.id, players.c.status).where(players.c.id.in_(ids))
    status: dict[str | None, str] = {row.id: row.status for row in connection.execute(statuses)}
    for seat, player in enumerate(ids):
        # A player who is still leaving keeps the row, since the deletion finds their name by it.
        if (owner := None if status.get(player) == "deleted" else player) != tied[seat]:
            connection.execute(_SET_SEAT, _seat(table.code, result.number, seat, player=owner))
    owners = [player if status.get(player) in ("active", "banned") else None for player in ids]
    rivalries.add_result(connection, result, owners)
    if result.rated:
        _rate(connection, table.code, result, ids)


def _is(code: str, number: int) -> ColumnElement[bool]:
    return (results.c.code == code) & (results.c.number == number)


def _rate(connection: Connection, code: str, result: Result, ids: Sequence[str | None]) -> None:
    game, seats = result.rules.GAME, result.participants
    stored = ratings_in(connection, game, {player for player in ids if player})
    if len(stored) < sum(not one.bot for one in seats):  # After a merge, one player can have two seats.
        connection.execute(update(results).where(_is(code, result.number)).values(rated=False))
        return
    before = [
        Rating.fixed(BOT_RATINGS[game][one.bot]) if one.bot else stored[player or ""].rating
        for one, player in zip(seats, ids, strict=True)
    ]
    after = after_game(before, [one.place or 0 for one in seats])
    changes = []
    for seat, player in enumerate(ids):
        line = stored[player].line if player else None
        new = after[seat] if player else before[seat]
        changes.append(_seat(code, result.number, seat, rated_as=line, **_change(before[seat], new)))
        if player:
            stored[player] = stored[player]._replace(rating=new)
    connection.execute(_SET_SEAT, changes)
    save_ratings(connection, game, stored)
    serial = (connection.scalar(select(func.max(results.c.serial))) or 0) + 1
    connection.execute(update(results).where(_is(code, result.number)).values(serial=serial))


class Recount(NamedTuple):
    results: int
    ratings: int
    different: int
    """How many of the ratings were not what the results give."""


def _rated_games(connection: Connection) -> Iterator[list[Row[Any]]]:
    """The participants of each rated result, in the order in which those were counted."""
    last = connection.scalar(select(func.max(results.c.serial))) or 0
    query = select(results.c.serial, results.c.game, participants).join(participants)
    for start in range(1, last + 1, RESULTS_IN_A_QUERY):
        batch = query.where(results.c.serial.between(start, start + RESULTS_IN_A_QUERY - 1))
        rows = connection.execute(batch.order_by(results.c.serial, participants.c.seat)).all()
        for _, seats in groupby(rows, attrgetter("serial")):
            yield list(seats)


def _is_close(one: Sequence[float], other: Sequence[float]) -> bool:
    return all(abs(a - b) < 1e-6 for a, b in zip(one, other, strict=True))


def recount(connection: Connection, repair: bool) -> Recount:
    """Compute every game rating again from the stored results. With ``repair``, store what differs.

    A bot counts with the rating that it had at the time.
    """
    if repair:
        hold(connection, Lock.PLAYERS)
    lines: defaultdict[tuple[str, str], Rating] = defaultdict(Rating)
    count = 0
    for seats in _rated_games(connection):
        count += 1
        before = [
            Rating.fixed(one.rating_before) if one.bot else lines[one.rated_as, one.game] for one in seats
        ]
        for one, old, new in zip(
            seats, before, after_game(before, [one.place for one in seats]), strict=True
        ):
            if one.bot:
                continue
            lines[one.rated_as, one.game] = new
            if repair and not _is_close([one.rating_before, one.rating_after], [old.mean, new.mean]):
                connection.execute(_SET_SEAT, _seat(one.code, one.number, one.seat, **_change(old, new)))
    stored = {
        (row.player, row.game): StoredRating(row.line, Rating(row.mean, row.deviation, row.games))
        for row in connection.execute(select(ratings).where(ratings.c.game != PUZZLES))
    }
    right = _by_player(connection, lines, stored)
    wrong = [
        key
        for key, found in right.items()
        if key not in stored or not _is_close(stored[key].rating, found.rating)
    ]
    for player, game in wrong if repair else ():
        save_ratings(connection, game, {player: right[player, game]})
    return Recount(count, len(right), len(wrong))


def _by_player(
    connection: Connection,
    lines: Mapping[tuple[str, str], Rating],
    stored: Mapping[tuple[str, str], StoredRating],
) -> dict[tuple[str, str], StoredRating]:
    """Each player's ratings. Where none is stored to say which line they follow, it is the one with most games."""
    merged = select(players.c.id, players.c.merged_into).where(players.c.status == "merged")
    owners = {row.id: row.merged_into for row in connection.execute(merged)}
    longest_last = sorted(lines.items(), key=lambda item: item[1].games)
    found = {
        (owners.get(line, line), game): StoredRating(line, rating) for (line, game), rating in longest_last
    }
    return found | {
        key: StoredRating(line, lines.get((line, key[1]), Rating())) for key, (line, _) in stored.items()
    }
