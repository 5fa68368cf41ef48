"""Puzzles that ask for the best move.

The engine takes seconds to prove one, and a later engine would find others. So they are found once, by
``python -m training.move_puzzles``, and kept in a file for each game. A puzzle's number is its line there, and its link
depends on that: add new ones at the end.
"""

import json
from functools import cache
from pathlib import Path

from typing_extensions import TypedDict

from tilesleuth.games import game_kind
from tilesleuth.study.coach.hint import Explanation


class JudgedMove(TypedDict):
    """A move, with its chance of winning and the margin of that."""

    move: str
    win: float
    margin: float


class MovePuzzle(TypedDict):
    """A position in which one move is better than each of the others by more than their two margins together."""

    record: str
    """The record of the seat that is to move. Everyone in it plays as ``master``."""
    best: Explanation
    moves: list[JudgedMove]
    """Every legal move, the best first."""


def catalogue_path(game: str) -> Path:
    return Path(__file__).with_name(f"{game_kind(game).name}.jsonl")


@cache
def move_puzzles(game: str) -> tuple[MovePuzzle, ...]:
    """A game's puzzles. The first is number 1."""
    return tuple(map(json.loads, catalogue_path(game).read_text(encoding="utf-8").splitlines()))


def is_clearly_worse(move: JudgedMove, best: JudgedMove) -> bool:
    return move["win"] + move["margin"] < best["win"] - best["margin"]
