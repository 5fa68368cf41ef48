"""Advice during a game, made from one seat's view."""

from typing import assert_never

from typing_extensions import TypedDict

from tilesleuth.code777 import View as Code777View
from tilesleuth.core.events import Move
from tilesleuth.davinci import View as DaVinciView
from tilesleuth.games import GAMES, GameView, OddsJson
from tilesleuth.study.coach import code777, davinci
from tilesleuth.study.coach.hint import Explanation, Hint, explanation, hint


class Advice(TypedDict):
    """What the coach tells a player."""

    odds: OddsJson
    """The exact odds, with their reasons."""
    hint: Hint | None
    """Null unless a hint was asked for and the player has a move to make."""


def advice(view: GameView, with_hint: bool) -> Advice:
    """The odds with their reasons, and on request the strongest bot's move with why it makes it."""
    odds = GAMES[view.rules.GAME].odds_json(view, True)
    return {"odds": odds, "hint": hint(view, explain_move) if with_hint and view.legal_moves else None}


def explain_move(view: GameView, move: Move) -> Explanation:
    """What speaks for a legal move, in the terms of a hint."""
    match view:
        case DaVinciView():
            return explanation(view, move, davinci.grounds(view, move))
        case Code777View():
            return explanation(view, move, code777.grounds(view, move))
    assert_never(view)
