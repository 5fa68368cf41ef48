"""How well the seat to move knows the opponents' rows, and how well they know its own.

A *run* is to name every hidden tile of some rows without a miss. Our *exposure* is the logarithm of the chance that
an opponent's odds give to the true values of all our hidden tiles, so it is near 0 when our row is known.
"""

from math import log
from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.position import (
    NO_SEAT,
    GameState,
    Tiles,
    best_chance,
    named_bias,
    opponents_of,
    seen_by,
    tile_odds,
)
from tilesleuth.davinci.solver.counting import COLOURS, VALUES

READER_BLUFF_WEIGHT = 0.12
"""A *reader* is a player who takes others seldom to hold what they name. This is its weight for `named_bias`."""
CERTAIN = 0.999
"""A guess with more than this chance counts as certain."""
NEARLY_KNOWN = 0.9
"""A tile whose likeliest value has more than this chance counts as nearly known."""


class Knowledge(NamedTuple):
    """The odds at one decision. Those of tiles are laid out as `tile_odds` returns them."""

    bias: Floats
    """What we have read into the opponents' moves."""
    odds: Floats
    """Our odds of the opponents' tiles, under that bias."""
    not_held: Floats
    """``not_held[colour, value]`` is the chance that an average opponent does not hold that tile face down."""
    neutral_odds: Floats
    """The odds of our tiles for an opponent who reads nothing into our guesses."""
    reader_odds: Floats
    """The odds of our tiles for a reader."""


@kernel
def knowledge_of(tiles: Tiles, state: GameState, bias: Floats) -> Knowledge:
    """Work out the odds for the seat to move, which reads the opponents by ``bias``."""
    seats = opponents_of(tiles, state.seat)
    odds = tile_odds(tiles, state, seats, seen_by(tiles, state, state.seat), bias)
    opponents = 0
    for seat in range(state.players):
        opponents += seats >> seat & 1
    not_held = np.ones((COLOURS, VALUES))
    for i in range(len(tiles)):
        if tiles[i].owner != state.seat and not tiles[i].face_up:
            for value in range(VALUES):
                not_held[tiles[i].colour, value] -= CERTAIN * odds[i, value] / opponents
    neutral_odds = own_row_odds(tiles, state, not_held, 1.0)
    return Knowledge(
        bias, odds, not_held, neutral_odds, own_row_odds(tiles, state, not_held, READER_BLUFF_WEIGHT)
    )


@kernel
def own_row_odds(tiles: Tiles, state: GameState, not_held: Floats, bluff_weight: float) -> Floats:
    """An estimate of an opponent's odds of our tiles, if it reads our guesses with this weight for `named_bias`."""
    bias = named_bias(tiles, bluff_weight)
    for i in range(len(tiles)):
        for value in range(VALUES):
            bias[i, value] *= not_held[tiles[i].colour, value]
    return tile_odds(tiles, state, 1 << state.seat, seen_by(tiles, state, NO_SEAT), bias)


@kernel
def log_run_chance(tiles: Tiles, odds: Floats, seats: int) -> float:
    """The logarithm of the chance of a run on the rows of a set of seats, taking their tiles as independent."""
    total = 0.0
    for i in range(len(tiles)):
        if seats >> tiles[i].owner & 1 and not tiles[i].face_up:
            total += log(best_chance(odds, i) + 1e-9)
    return total


@kernel
def nearly_known(tiles: Tiles, odds: Floats, seats: int) -> int:
    """How many of the hidden tiles of a set of seats are nearly known."""
    total = 0
    for i in range(len(tiles)):
        total += seats >> tiles[i].owner & 1 and not tiles[i].face_up and best_chance(odds, i) > NEARLY_KNOWN
    return total


@kernel
def exposure(tiles: Tiles, state: GameState, odds: Floats) -> float:
    """The exposure of the seat to move, to an opponent who has these odds of its tiles."""
    total = 0.0
    for i in range(len(tiles)):
        if tiles[i].owner == state.seat and not tiles[i].face_up:
            total += log(odds[i, tiles[i].value] + 0.01)
    return total
