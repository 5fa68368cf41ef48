"""Tools for learners. The public ones are the review of a game, and the puzzles."""

from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import Puzzle
from tilesleuth.study.review import review as review_game

__all__ = ["Puzzle", "daily_puzzle", "make_puzzle", "review_game"]
