"""The puzzles that a player has tried, their puzzle rating, and their run of daily puzzles.

A page has a puzzle's answer, and judges it by itself, even offline. So all of this rests on the player's word.
"""

import datetime
import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select

from tilesleuth.server.players.rating_store import (
    PUZZLES,
    StoredRating,
    rating_json,
    ratings_in,
    save_ratings,
)
from tilesleuth.server.players.ratings import Rating, after_game
from tilesleuth.server.players.schema import attempts
from tilesleuth.server.players.wire import PuzzleRecord, PuzzleReport
from tilesleuth.server.storage.upserts import Upsert, write_all
from tilesleuth.study.puzzles import daily_choice

PUZZLE_RATINGS = {"easy": 1200, "medium": 1500, "hard": 1800, "move": 1800}
"""These are set by the grades' order. They have not been measured on people."""
LATEST_SHOWN = 10


class _Attempt(NamedTuple):
    player: str
    game: str
    grade: str
    seed: str
    first_try: bool | None
    solved: bool
    day: int | None
    at: float

    def with_later(self, later: "_Attempt") -> "_Attempt":
        """Only the first try counts for the rating, but a puzzle can be solved at any time."""
        return self._replace(solved=self.solved or later.solved, day=self.day or later.day)


def _today() -> datetime.date:
    return datetime.datetime.now(datetime.UTC).date()


def _day_of(report: PuzzleReport) -> int | None:
    """The date of a daily puzzle that was solved on its day. A page that was offline reports that late."""
    try:
        day = datetime.date.fromisoformat(f"{report.seed:08}")
    except ValueError:
        return None
    is_daily = report.on_its_day and day <= _today() and daily_choice(day) == (report.grade, report.seed)
    return day.toordinal() if is_daily and report.solved else None


def _rated(rating: Rating, attempt: _Attempt) -> Rating:
    if attempt.first_try is None:
        return rating
    places = [1, 2] if attempt.first_try else [2, 1]
    return after_game([rating, Rating.fixed(PUZZLE_RATINGS[attempt.grade])], places)[0]


def note_attempt(connection: Connection, player: str, report: PuzzleReport) -> None:
    """A repeated report changes nothing."""
    puzzle = player, report.game, report.grade, str(report.seed)
    attempt = _Attempt(*puzzle, report.first_try, report.solved, _day_of(report), time.time())
    same = [column == value for column, value in zip(attempts.primary_key, puzzle, strict=True)]
    if earlier := connection.execute(select(attempts).where(*same)).first():
        attempt = _Attempt(*earlier).with_later(attempt)
    else:
        rating = ratings_in(connection, PUZZLES, [player])[player].rating
        save_ratings(connection, PUZZLES, {player: StoredRating(player, _rated(rating, attempt))})
    write_all(connection, [Upsert(attempts, attempt)])


def merge_attempts(connection: Connection, old: str, new: str) -> None:
    """Give one player's puzzles to another, and work out the rating from all of them in their order."""
    merged: dict[tuple[str, ...], _Attempt] = {}
    for row in connection.execute(
        select(attempts).where(attempts.c.player.in_([old, new])).order_by(attempts.c.at)
    ):
        attempt = _Attempt(new, *row[1:])
        merged[attempt[:4]] = merged.get(attempt[:4], attempt).with_later(attempt)
    connection.execute(delete(attempts).where(attempts.c.player.in_([old, new])))
    rating = Rating()
    for attempt in merged.values():
        rating = _rated(rating, attempt)
    if merged:
        connection.execute(attempts.insert(), [attempt._asdict() for attempt in merged.values()])
    save_ratings(connection, PUZZLES, {new: StoredRating(new, rating)})


def _streak(connection: Connection, player: str) -> tuple[int, bool]:
    """The days in a row with a solved daily puzzle, up to today or yesterday, and whether today is one of them."""
    days = set(
        connection.scalars(select(attempts.c.day).where((attempts.c.player == player) & (attempts.c.day > 0)))
    )
    today = _today().toordinal()
    last, length = today if today in days else today - 1, 0
    while last - length in days:
        length += 1
    return length, today in days


def puzzle_record(connection: Connection, player: str) -> PuzzleRecord:
    is_solved = (attempts.c.player == player) & attempts.c.solved
    latest = select(attempts).where(is_solved).order_by(attempts.c.at.desc()).limit(LATEST_SHOWN)
    streak, has_today = _streak(connection, player)
    return {
        "rating": rating_json(ratings_in(connection, PUZZLES, [player])[player].rating),
        "solved": connection.execute(
            select(func.count()).select_from(attempts).where(is_solved)
        ).scalar_one(),
        "streak": streak,
        "solved_today": has_today,
        "latest": [
            {"game": row.game, "grade": row.grade, "seed": int(row.seed)}
            for row in connection.execute(latest)
        ],
    }
