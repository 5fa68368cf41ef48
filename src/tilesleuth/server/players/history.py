"""A player's finished games: in pages, as the curves of a profile, and as one file."""

import datetime
from typing import Any

from sqlalchemy import Connection, Row, Select, case, func, select, tuple_, update

from tilesleuth.core.header import Occasion, with_name, with_occasion
from tilesleuth.games import GAMES
from tilesleuth.server.players.rating_store import rating_json, ratings_of
from tilesleuth.server.players.ratings import Rating
from tilesleuth.server.players.wire import Curves, OwnGame, RatingJson
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.game_json import result_json
from tilesleuth.server.tables.schema import games, participants, results
from tilesleuth.server.tables.store import results_among

GAMES_IN_A_PAGE = 20
GAMES_IN_A_CURVE = 200
RECORDS_IN_A_QUERY = 200

_seat = participants.c
_ORDER = _seat.finished, _seat.code, _seat.number

Cursor = tuple[float, str, int]
"""A game's place in a player's history."""


def _latest(player: str, count: int, before: Cursor | None = None) -> Select[Any]:
    query = select(participants).where(_seat.player == player)
    if before:
        query = query.where(tuple_(*_ORDER) < tuple_(*before))
    return query.order_by(*(column.desc() for column in _ORDER)).limit(count)


def _cursor_of(connection: Connection, player: str, public_id: str) -> Cursor:
    query = select(*_ORDER).join(results).where((results.c.id == public_id) & (_seat.player == player))
    if (row := connection.execute(query).first()) is None:
        raise RefusalError("no_game", "before: that player has no such game")
    return row.finished, row.code, row.number


def _with_records(seats: Select[Any], *columns: Any) -> Select[Any]:
    """Some seats, each with columns of its game's row. Those are null once the table has been deleted."""
    found = seats.subquery()
    is_its_game = (games.c.code == found.c.code) & (games.c.number == found.c.number)
    order = found.c.finished.desc(), found.c.code.desc(), found.c.number.desc()
    return select(found, *columns).outerjoin(games, is_its_game).order_by(*order)


def _once_each(rows: list[Row[Any]]) -> list[Row[Any]]:
    """After a merge, a player can have had two seats in one game."""
    return list({(row.code, row.number): row for row in rows}.values())


def games_page(connection: Connection, player: str, before: str | None) -> tuple[list[OwnGame], str | None]:
    """The games before the one with a public id, newest first, and the ``before`` of the next page if there is one."""
    seats = _latest(player, GAMES_IN_A_PAGE + 1, _cursor_of(connection, player, before) if before else None)
    rows = list(connection.execute(_with_records(seats, games.c.over)))
    found = results_among(connection, select(*seats.subquery().c["code", "number"]).distinct().subquery())
    page: list[OwnGame] = [
        {
            **result_json(found[row.code, row.number]),
            "seat": row.seat,
            "has_record": bool(row.over),
            "code": row.code,
        }
        for row in _once_each(rows[:GAMES_IN_A_PAGE])
        if (row.code, row.number) in found  # Another game may have ended between the two queries.
    ]
    return page, page[-1]["id"] if len(rows) > GAMES_IN_A_PAGE else None


def records(connection: Connection, player: str, before: Cursor | None) -> tuple[str, Cursor | None]:
    """Some of a player's records with their dates, newest first, and where the next ones begin."""
    rows = list(
        connection.execute(_with_records(_latest(player, RECORDS_IN_A_QUERY, before), games.c.record))
    )
    text = "".join(dated(row.record, row.finished) + "\n" for row in _once_each(rows) if row.record)
    return text, (rows[-1].finished, rows[-1].code, rows[-1].number) if len(
        rows
    ) == RECORDS_IN_A_QUERY else None


def dated(record: str, ended: float | None, event: str | None = None) -> str:
    """A stored record with the date of its end in UTC, if that is known."""
    day = datetime.datetime.fromtimestamp(ended, datetime.UTC).date().isoformat() if ended else None
    return with_occasion(record, Occasion(day, event))


def rename_in_record(connection: Connection, participant: Row[Any], name: str) -> None:
    is_game = (games.c.code == participant.code) & (games.c.number == participant.number)
    if record := connection.scalar(select(games.c.record).where(is_game)):
        connection.execute(
            update(games).where(is_game).values(record=with_name(record, participant.seat, name))
        )


def totals(connection: Connection, player: str) -> tuple[int, int]:
    """How many games a player has played to a result, and how many of those count as their wins."""
    query = select(func.count(_seat.place), func.sum(case((_seat.credited, 1), else_=0))).where(
        _seat.player == player
    )
    played, won = connection.execute(query).one()
    return played, won or 0


def game_ratings(connection: Connection, player: str) -> dict[str, RatingJson]:
    stored = ratings_of(connection, player)
    return {game: rating_json(stored[game].rating if game in stored else Rating()) for game in GAMES}


def curves(connection: Connection, player: str) -> dict[str, Curves]:
    """The ratings and accuracies of a player's latest games, oldest first."""
    seats = _latest(player, GAMES_IN_A_CURVE).subquery()
    is_its_result = (results.c.code == seats.c.code) & (results.c.number == seats.c.number)
    wanted = seats.c["finished", "rated_as", "rating_before", "rating_after", "accuracy"]
    query = select(results.c.game, results.c.id, *wanted).join_from(seats, results, is_its_result)
    lines = {game: stored.line for game, stored in ratings_of(connection, player).items()}
    found: dict[str, Curves] = {game: {"start": None, "ratings": [], "accuracies": []} for game in GAMES}
    for game, public_id, ended, line, before, after, accuracy in connection.execute(
        query.order_by(seats.c.finished)
    ):
        if line and line == lines.get(game):
            found[game]["start"] = found[game]["start"] or round(before)
            found[game]["ratings"].append({"result": public_id, "ended": ended, "value": round(after)})
        if accuracy is not None:
            found[game]["accuracies"].append({"result": public_id, "ended": ended, "value": accuracy})
    return found
