"""What the coach and the review both go by: the exact odds, and the moves that the strongest bot stands by."""

from collections.abc import Mapping

from tilesleuth import code777, davinci
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.core.events import Move
from tilesleuth.games import GAMES, GameView

ADVISER = "master"
OFTEN = 0.05
"""The adviser plays a move *often* from this share on, or from a third of its favourite's share if that is less."""
CERTAIN = 1 - 1e-9
ANALYSED_EVENTS, ANALYSED_LOST_RACKS = 600, 20
"""An analysis goes through the whole game, and in Code 777 each rack that the seat lost unseen is costly."""


def is_cheap_to_analyse(view: GameView) -> bool:
    """Whether a hint or a review can afford to analyse this view."""
    if len(view.events) > ANALYSED_EVENTS:
        return False
    calls = (event for event in view.events if isinstance(event, code777.Called))
    return sum(call.seat == view.seat and not call.right for call in calls) <= ANALYSED_LOST_RACKS


def hit_chances(view: GameView) -> Mapping[Move, float]:
    """The chance of each guess or call that can be right, by the exact odds."""
    if isinstance(view, code777.View):
        return {code777.Call(code): chance for code, chance in call_odds(view).items()}
    return {
        davinci.Guess(tile.owner, tile.at, value): chance
        for tile in davinci.odds(view)
        if tile.at is not None
        for value, chance in tile.odds.items()
    }


def is_attempt(move: Move) -> bool:
    """Whether a move tries to name hidden tiles."""
    return isinstance(move, davinci.Guess | code777.Call)


def likeliest_attempt(view: GameView, chances: Mapping[Move, float]) -> Move | None:
    """The guess or call with the best of the `hit_chances`, if the seat may make it now."""
    likeliest = max(chances, key=chances.__getitem__, default=None)
    return likeliest if likeliest in view.legal_moves else None


def usual_moves(view: GameView) -> dict[Move, float]:
    """The moves that the adviser often plays, with their shares, its favourite first.

    Every hint is one of these, and a review faults none of them.
    """
    plays = GAMES[view.rules.GAME].bot(ADVISER).probabilities(view)
    least = min(OFTEN, max(plays.values()) / 3)
    return {
        move: plays[move] for move in sorted(plays, key=lambda move: -plays[move]) if plays[move] >= least
    }
