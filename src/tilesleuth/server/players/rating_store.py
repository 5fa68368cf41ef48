"""Stored ratings: reading and writing them, and who is on the leaderboard."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, exists, select, update

from tilesleuth.server.identity.schema import players
from tilesleuth.server.players.ratings import PROVISIONAL_GAMES, Rating
from tilesleuth.server.players.schema import ratings
from tilesleuth.server.players.wire import Leader, RatingJson
from tilesleuth.server.storage.upserts import Upsert, write_all

PUZZLES = "puzzles"
"""In place of a game's name, for the puzzle rating. It has no leaderboard."""
LEADERS = 100


class StoredRating(NamedTuple):
    line: str
    """The id under which the rating began. A merge gives a rating another player, and leaves this as it is."""
    rating: Rating


class _Row(NamedTuple):
    player: str
    game: str
    line: str
    mean: float
    deviation: float
    games: int
    ranked: bool


def ratings_in(connection: Connection, game: str, ids: Collection[str]) -> dict[str, StoredRating]:
    """The rating of each of some players in a game. One who has none gets a newcomer's."""
    rows = connection.execute(select(ratings).where((ratings.c.game == game) & ratings.c.player.in_(ids)))
    found = {row.player: StoredRating(row.line, Rating(row.mean, row.deviation, row.games)) for row in rows}
    return {player: found.get(player) or StoredRating(player, Rating()) for player in ids}


def ratings_of(connection: Connection, player: str) -> dict[str, StoredRating]:
    """The ratings that a player has, by game."""
    rows = connection.execute(select(ratings).where(ratings.c.player == player))
    return {row.game: StoredRating(row.line, Rating(row.mean, row.deviation, row.games)) for row in rows}


def save_ratings(connection: Connection, game: str, by_player: dict[str, StoredRating]) -> None:
    rows = [_Row(player, game, line, *rating, False) for player, (line, rating) in by_player.items()]
    write_all(connection, [Upsert(ratings, row) for row in rows])
    update_ranked(connection, by_player.keys())


def update_ranked(connection: Connection, ids: Collection[str]) -> None:
    """Put some players on the leaderboards or take them off, after a change to their ratings or to themselves."""
    is_shown = exists().where(
        (players.c.id == ratings.c.player) & players.c.listed & (players.c.status == "active")
    )
    is_ranked = (ratings.c.games >= PROVISIONAL_GAMES) & (ratings.c.game != PUZZLES) & is_shown
    connection.execute(update(ratings).where(ratings.c.player.in_(ids)).values(ranked=is_ranked))


def leaders(connection: Connection, game: str) -> list[Leader]:
    best = select(ratings).where((ratings.c.game == game) & ratings.c.ranked).order_by(ratings.c.mean.desc())
    top = best.limit(LEADERS).subquery()
    query = (
        select(top, players.c.name).join(players, players.c.id == top.c.player).order_by(top.c.mean.desc())
    )
    return [
        {"id": row.player, "name": row.name, "rating": round(row.mean), "games": row.games}
        for row in connection.execute(query)
    ]


def rating_json(rating: Rating) -> RatingJson:
    return {
        "rating": round(rating.mean),
        "deviation": round(rating.deviation),
        "games": rating.games,
        "provisional": rating.is_provisional,
    }
