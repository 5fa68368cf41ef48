"""Advice during a game, from one seat's view."""

from typing import Any, Protocol

from tilesleuth.games import GAMES
from tilesleuth.study.coach import code777, davinci
from tilesleuth.study.review.decision import ADVISER_SEED


class _Coach(Protocol):
    def chances(self, view: Any) -> dict[Any, float]:
        """Of each guess or call that can be right."""

    def purpose(self, view: Any, move: Any) -> str | None:
        """What a move is for, as the pages name it. ``None`` for a guess or a call, which its odds explain."""


_COACHES: dict[str, _Coach] = {"davinci": davinci, "code777": code777}


def advice(view: Any, with_hint: bool) -> dict[str, Any]:
    """The odds with their reasons, and on request the strongest bot's move with why it makes it."""
    odds = GAMES[view.rules.GAME].odds_json(view, True)
    return {"odds": odds, "hint": _hint(view) if with_hint and view.legal_moves else None}


def _hint(view: Any) -> dict[str, Any]:
    coach, move = _COACHES[view.rules.GAME], GAMES[view.rules.GAME].bot("master", ADVISER_SEED).choose(view)
    chances = coach.chances(view)
    chance, best = chances.get(move, 0.0), max(chances.values(), default=0.0)
    why = "only" if len(view.legal_moves) == 1 else coach.purpose(view, move) or _by_its_odds(chance, best)
    return {"move": str(move), "why": why, "chance": chance or best}


def _by_its_odds(chance: float, best: float) -> str:
    if chance > best - 1e-9:
        return "certain" if chance > 1 - 1e-9 else "likeliest"
    return "read" if chance else "bluff"
