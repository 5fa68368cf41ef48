"""One decision: what the seat to move may do with its own hand, and what its move tells the others.

These functions take a public position, and at most the mover's own hand.
"""

from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats32, Ints, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.davinci.engine.features import ALL_FEATURES, guess_features, reveal_features
from tilesleuth.davinci.engine.hits import hit_odds, make_exact
from tilesleuth.davinci.engine.networks import Networks
from tilesleuth.davinci.engine.options import list_options
from tilesleuth.davinci.engine.policy import coefficients_of, policy_chances, style_chances
from tilesleuth.davinci.engine.position import DRAW, GUESS, REVEAL, GameState, Tiles
from tilesleuth.davinci.engine.ranges import Hand, Range, Ranges, hand_with, mean_chance
from tilesleuth.davinci.engine.styles import ERRATIC, MASTER, MIMIC_RATE, STRAY_RATE, STYLES

BLOCK = 256
"""Guesses are read for this many hands at a time, so that the arrays stay in the processor's cache."""
MAX_PAIRS = 80_000_000
"""A guess is not read if that takes more pairs of the mover's and the others' hands. This bounds a move's time."""


class Options(NamedTuple):
    """The options at a decision. The first three arrays have an entry for each."""

    choices: Ints
    public: Floats32
    coefficients: Floats32
    mixing: Floats32
    """The weights of the policy's small network that are the same for all options."""
    cutoff: float


@kernel
def options_of(networks: Networks, ranges: Ranges, tiles: Tiles, state: GameState) -> Options:
    """The options of the seat to move, which must be due to draw, guess or reveal."""
    choices, public = list_options(ranges, tiles, state)
    coefficients = coefficients_of(networks, state.phase, public)
    return Options(choices, public, coefficients, networks.policy_mixing[state.phase], networks.cutoff)


@bare_kernel
def seats_in(ranges: Ranges) -> int:
    """How many seats are still in the game."""
    total = 0
    for seat in range(len(ranges.seats)):
        total += ranges.seats[seat].columns > 0
    return total


@bare_kernel
def has_sample(ranges: Ranges) -> bool:
    """Whether the range of a seat that is still in leaves some hands out."""
    found = False
    for seat in range(len(ranges.seats)):
        found |= ranges.seats[seat].is_sample and ranges.seats[seat].columns > 0
    return found


@kernel
def features_of(
    ranges: Ranges, tiles: Tiles, state: GameState, choices: Ints, hands: Records[Hand], is_own: bool
) -> Floats32:
    """The private features for some hands of the seat to move. With ``is_own``, for the one hand that it holds."""
    if state.phase == DRAW:
        return np.zeros((len(choices), ALL_FEATURES, len(hands)), np.float32)
    if state.phase == REVEAL:
        return reveal_features(ranges, tiles, state.seat, choices, hands)
    odds = hit_odds(ranges, tiles, state.seat, choices, hands)
    if is_own and (seats_in(ranges) > 2 or has_sample(ranges)):
        make_exact(odds, tiles, state, choices, hands[0])
    return guess_features(tiles, choices, hands, odds)


@kernel
def own_chances(
    hands: Records[Hand], seats: Records[Range], tiles: Tiles, state: GameState, choices: Ints, _public: Floats32,
    coefficients: Floats32, mixing: Floats32, cutoff: float, values: Ints,
) -> Floats32:  # fmt: skip
    """How often the policy picks each option, if the seat to move has these ``values`` in its columns.

    It takes the fields of the `Ranges` and the `Options` one by one, since Numba is slow to take tuples from Python.
    """
    ranges = Ranges(hands, seats)
    hand = hand_with(ranges, state.seat, values)
    features = features_of(ranges, tiles, state, choices, hand, len(hand) == 1)
    return policy_chances(coefficients, mixing, cutoff, features)[:, 0]


@bare_kernel
def pairs_to_read(ranges: Ranges, state: GameState) -> int:
    """How many pairs of the mover's and the others' hands it takes to read a move."""
    size = ranges.seats[state.seat].end - ranges.seats[state.seat].start
    return size * (len(ranges.hands) - size) if state.phase == GUESS else 0


@kernel
def move_likelihoods(
    ranges: Ranges, tiles: Tiles, state: GameState, options: Options, made: Ints
) -> Floats32:
    """Returns ``chances[move, style, hand]``: how likely some guesses, stops or reveals are, for each hand of the
    mover's range. ``made`` has their choices. If the ranges are too large to read a move, every chance is the same.
    """
    own, choices = ranges.seats[state.seat], options.choices
    size = own.end - own.start
    chances = np.ones((len(made), STYLES, size), np.float32)
    if has_sample(ranges) or pairs_to_read(ranges, state) > MAX_PAIRS:
        return chances
    for move in range(len(made)):
        for style in range(STYLES):
            for k in range(size):
                chances[move, style, k] = STRAY_RATE[style] / len(choices)
    block = BLOCK if state.phase == GUESS else size
    for first in range(0, size, block):
        hands = ranges.hands[own.start + first : min(own.end, own.start + first + block)]
        # Numba would compile a second version for the literal False.
        features = features_of(ranges, tiles, state, choices, hands, len(hands) < 0)
        for style in range(ERRATIC):
            if style == MASTER:
                meant = policy_chances(options.coefficients, options.mixing, options.cutoff, features)
            else:
                meant = style_chances(style, tiles, state, choices, features, seats_in(ranges) == 2)
            for move in range(len(made)):
                for option in range(len(choices)):
                    for k in range(len(hands) if choices[option] == made[move] else 0):
                        chances[move, style, first + k] += (1 - STRAY_RATE[style]) * meant[option, k]
    for move in range(len(made)):
        mimicked = MIMIC_RATE * mean_chance(ranges.hands, own, chances[move, MASTER])
        for k in range(size):
            chances[move, ERRATIC, k] = mimicked + (1 - MIMIC_RATE) / len(choices)
    return chances
