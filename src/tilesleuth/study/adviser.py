"""What the coach and the review both compare a player's moves with: the exact odds and the strongest bot."""

from tilesleuth import code777, davinci

_SEED = 0
"""A fixed seed, so that the same view always gets the same advice."""


def davinci_move(view: davinci.View) -> davinci.Move:
    """The move that ``master`` picks most often."""
    chances = davinci.bot("master").probabilities(view)
    return max(chances, key=chances.__getitem__)


def code777_move(view: code777.View) -> code777.Move:
    return code777.bot("master", _SEED).choose(view)


def guess_chances(view: davinci.View) -> dict[davinci.Guess, float]:
    """The chance to hit of each guess that can hit, by the exact odds."""
    return {
        davinci.Guess(tile.owner, tile.at, value): chance
        for tile in davinci.odds(view)
        if tile.at is not None
        for value, chance in tile.odds.items()
    }
