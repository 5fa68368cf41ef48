"""Testing language models on the games, and turning games into tables of data."""

from tilesleuth.research.decisions import decision_rows, export_decisions
from tilesleuth.research.language_bot import LanguageBot, prompt_for
from tilesleuth.research.replies import read_move
from tilesleuth.research.scoring import puzzle_set, score_replies

__all__ = [
    "LanguageBot",
    "decision_rows",
    "export_decisions",
    "prompt_for",
    "puzzle_set",
    "read_move",
    "score_replies",
]
