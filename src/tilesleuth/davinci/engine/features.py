"""The features of each option that depend on the mover's hand, as ``features[option, feature, hand]``.

There are few of them, since they are worked out for every hand of a range. Each lies between 0 and 1. A *run* is to
name a whole hand without a miss. A draw has no such features, so the colour that is drawn gives nothing away.

The policy was trained on these features in this order, so it must be trained again after any change.
"""

import numpy as np
from numpy import float32, sqrt

from tilesleuth.core.arrays import Floats32, Ints, Records
from tilesleuth.core.compiled import kernel, vector_kernel
from tilesleuth.davinci.engine.hits import CREDULOUS_HIT, HIT, NEUTRAL_HIT, SQUARES_IF_HIT, SQUARES_IF_MISS
from tilesleuth.davinci.engine.position import STOP, Tiles, tile_bit
from tilesleuth.davinci.engine.ranges import Hand, Ranges, column_of
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.tiles import JOKER

PRIVATE_FEATURES = 8
CREDULOUS_MEASURE = PRIVATE_FEATURES
"""One more follows those that the policy gets: what a `CREDULOUS` player judges the option by."""
ALL_FEATURES = PRIVATE_FEATURES + 1

CHANCE, ROOT_CHANCE, RELATIVE_CHANCE, NEUTRAL_CHANCE, IS_BLUFF, RUN, RUN_AFTER_MISS, EXPOSURE = range(8)
"""For a guess:

- its chance by the beliefs, the root of that, and that as a share of the likeliest guess's;
- its chance by the neutral odds;
- whether it names a tile of our own;
- the roots of our chance of a run on the target that starts with it, and of that chance if it misses;
- the root of the belief that the others have in our hand.

A stop has the best `RUN` of any guess, and the likeliest guess's chance as its `RELATIVE_CHANCE`.
"""

KNOWN, IS_JOKER, OFF_CENTRE, EXPOSURE_AFTER, LOG_EXPOSURE_AFTER, THEIR_RUN, THEIR_BEST, SAFEST = range(8)
"""For a reveal:

- the belief that the others have in the tile's value, whether that is the joker, and how far it is from the middle;
- once it is face up, the second and the fourth root of their belief in our hand;
- the root of their chance of a run then, and the chance of their likeliest guess;
- their lowest belief in the value of any tile that we have left.
"""

_SMALL = float32(1e-6)


@vector_kernel
def guess_features(tiles: Tiles, guesses: Ints, hands: Records[Hand], odds: Floats32) -> Floats32:
    """``odds`` are the `hit_odds` of these guesses and hands."""
    size = len(hands)
    features = np.empty((len(guesses), ALL_FEATURES, size), float32)
    held, exposure = np.empty(size, np.int32), np.empty(size, float32)
    best, best_run = np.zeros(size, float32), np.zeros(size, float32)
    for k in range(size):
        held[k], exposure[k] = hands[k].tiles, sqrt(hands[k].belief)
    for guess in range(len(guesses)):
        for k in range(size):
            best[k] = max(best[k], odds[guess, HIT, k])
    for guess in range(len(guesses)):
        out, known = features[guess], odds[guess]
        tile_index, value = divmod(guesses[guess], VALUES)
        named = np.int32(0 if guesses[guess] == STOP else tile_bit(tiles[tile_index].colour, value))
        for k in range(size):
            out[CHANCE, k], out[ROOT_CHANCE, k] = known[HIT, k], sqrt(known[HIT, k])
        for k in range(size):
            out[RELATIVE_CHANCE, k] = known[HIT, k] / (best[k] + _SMALL)
        for k in range(size):
            out[NEUTRAL_CHANCE, k] = known[NEUTRAL_HIT, k]
        for k in range(size):
            out[CREDULOUS_MEASURE, k] = known[CREDULOUS_HIT, k]
        for k in range(size):
            out[IS_BLUFF, k], out[EXPOSURE, k] = float32(held[k] & named != 0), exposure[k]
        for k in range(size):
            out[RUN, k] = sqrt(min(known[HIT, k], known[SQUARES_IF_HIT, k] / (known[HIT, k] + _SMALL)))
            best_run[k] = max(best_run[k], out[RUN, k])
        for k in range(size):
            miss = max(float32(1) - known[HIT, k], float32(1e-3))
            out[RUN_AFTER_MISS, k] = min(float32(1), sqrt(known[SQUARES_IF_MISS, k]) / miss)
        if guesses[guess] == STOP:  # It is the last option.
            for k in range(size):
                out[RELATIVE_CHANCE, k], out[RUN, k] = best[k], best_run[k]
    return features


@kernel
def reveal_features(ranges: Ranges, tiles: Tiles, seat: int, reveals: Ints, hands: Records[Hand]) -> Floats32:
    own = ranges.seats[seat]
    features = np.empty((len(reveals), ALL_FEATURES, len(hands)), float32)
    for option in range(len(reveals)):
        shown = column_of(tiles, reveals[option])
        # For each value that it may show: the others' odds then, their squared beliefs, and their likeliest guess.
        odds = np.zeros((VALUES, own.columns, VALUES), float32)
        squares, best, neutral = np.zeros((3, VALUES), float32)
        for index in range(own.start, own.end):
            hand = ranges.hands[index]
            value = hand.values[shown]
            squares[value] += hand.belief * hand.belief
            neutral[value] += hand.neutral
            for column in range(own.columns):
                odds[value, column, hand.values[column]] += hand.belief
        for value in range(VALUES):
            for column in range(own.columns):
                for other in range(VALUES if column != shown else 0):
                    best[value] = max(best[value], odds[value, column, other])
        out = features[option]
        for k in range(len(hands)):
            hand = hands[k]
            value = hand.values[shown]
            known = safest = max(own.odds[shown, value], hand.belief)
            for column in range(own.columns):
                safest = min(safest, odds[value, column, hand.values[column]])
            scale = float32(1) / known
            out[KNOWN, k], out[IS_JOKER, k] = known, value == JOKER
            out[OFF_CENTRE, k] = abs(value / 5.5 - 1) if value != JOKER else 0
            out[EXPOSURE_AFTER, k] = sqrt(hand.belief * scale)
            out[LOG_EXPOSURE_AFTER, k] = sqrt(out[EXPOSURE_AFTER, k])
            out[THEIR_RUN, k] = sqrt(squares[value]) * scale
            out[THEIR_BEST, k], out[SAFEST, k] = best[value] * scale, safest * scale
            out[CREDULOUS_MEASURE, k] = neutral[value] + _SMALL
    return features
