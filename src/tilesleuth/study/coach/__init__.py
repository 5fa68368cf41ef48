"""Advice during a game, made from one seat's view."""

from functools import partial
from typing import assert_never

from typing_extensions import TypedDict

from tilesleuth.code777 import View as Code777View
from tilesleuth.davinci import View as DaVinciView
from tilesleuth.games import GAMES, GameView, OddsJson
from tilesleuth.study.coach import code777, davinci
from tilesleuth.study.coach.hint import Hint, hint


class Advice(TypedDict):
    """What the coach tells a player."""

    odds: OddsJson
    """The exact odds, with their reasons."""
    hint: Hint | None
    """Null unless a hint was asked for and the player has a move to make."""


def advice(view: GameView, with_hint: bool) -> Advice:
    """The odds with their reasons, and on request the strongest bot's move with why it makes it."""
    odds = GAMES[view.rules.GAME].odds_json(view, True)
    return {"odds": odds, "hint": _hint(view) if with_hint and view.legal_moves else None}


def _hint(view: GameView) -> Hint:
    match view:
        case DaVinciView():
            return hint(view, partial(davinci.grounds, view))
        case Code777View():
            return hint(view, partial(code777.grounds, view))
    assert_never(view)
