"""Puzzles, each made from a seed and proved by the solver to have exactly one answer."""

import datetime
import random

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.faults import Fault, advice_on
from tilesleuth.games import GameView, game_kind
from tilesleuth.study.puzzles.code777 import Code777Puzzle
from tilesleuth.study.puzzles.davinci import DaVinciPuzzle
from tilesleuth.study.puzzles.puzzle import GRADES, Puzzle

_KINDS: dict[str, type[Puzzle[GameView]]] = {"davinci": DaVinciPuzzle, "code777": Code777Puzzle}
_WEEK = ("easy", "easy", "medium", "medium", "medium", "hard", "hard")


def make_puzzle(game: str, grade: str, seed: int) -> Puzzle[GameView]:
    """Make a puzzle of a game and a grade. The same arguments give the same puzzle, on any machine."""
    name = game_kind(game).name
    if grade not in GRADES:
        raise TilesleuthError(Fault("unknown_grade", word=grade, advice=advice_on(grade, GRADES)))
    rng = random.Random(f"{name} {grade} {seed}")
    while not (view := _KINDS[name].attempt(grade, rng)):
        pass
    return _KINDS[name](view, grade, seed)


def daily_puzzle(game: str, day: datetime.date | None = None) -> Puzzle[GameView]:
    """The puzzle of a day, by default today in UTC so that everyone has the same. The grade rises through the week."""
    if not isinstance(day, datetime.date | None):
        raise TilesleuthError(f"the day is a datetime.date, not a {type(day).__name__}")
    return make_puzzle(game, *daily_choice(day or datetime.datetime.now(datetime.UTC).date()))


def daily_choice(day: datetime.date) -> tuple[str, int]:
    """The grade and the seed of a day's puzzle."""
    return _WEEK[day.weekday()], int(day.strftime("%Y%m%d"))
