"""How likely each option is, for each of many hands, under the engine's own policy and under the other styles.

The policy has two parts. A network looks at an option's public features once, and gives the *coefficients* of a much
smaller network. That one scores the option for each hand, from the private features. So it is cheap to ask what the
policy would do with every hand of a range.
"""

import numpy as np
from numpy import float32

from tilesleuth.core.arrays import Floats32, Ints
from tilesleuth.core.compiled import bare_kernel, kernel, vector_kernel
from tilesleuth.davinci.engine.features import (
    CHANCE,
    CREDULOUS_MEASURE,
    IS_BLUFF,
    KNOWN,
    NEUTRAL_CHANCE,
    PRIVATE_FEATURES,
)
from tilesleuth.davinci.engine.networks import Networks, layer
from tilesleuth.davinci.engine.position import GUESS, REVEAL, STOP, GameState, Tiles
from tilesleuth.davinci.engine.styles import CASUAL, COUNTER, CREDULOUS, ERRATIC, READER

UNITS = 8
"""The hidden units of the small network."""
DIRECT, OFFSETS, OUTPUTS = 0, PRIVATE_FEATURES, PRIVATE_FEATURES + UNITS
CONSTANT = OUTPUTS + UNITS
"""Where the coefficients start: each feature's weight in the score, each unit's constant term, each unit's weight in
the score, and the score's constant term."""
COEFFICIENTS = CONSTANT + 1

_ZERO, _ONE, _SMALL = float32(0), float32(1), float32(1e-12)


@kernel
def coefficients_of(networks: Networks, phase: int, public: Floats32) -> Floats32:
    """Returns ``coefficients[option]``, from the options' public features."""
    hidden = layer(public, networks.policy_first[phase], True)
    return layer(layer(hidden, networks.policy_second[phase], True), networks.policy_third[phase], False)


@bare_kernel
def _exp(x: float32) -> float32:
    """The exponential of a number that is at most 0 and at least -17, in a form that can use vectors."""
    y = x * float32(1 / 32)
    y = _ONE + y * (_ONE + y * (float32(1 / 2) + y * (float32(1 / 6) + y * float32(1 / 24))))
    for _ in range(5):
        y *= y
    return y


@vector_kernel
def _normalise(weights: Floats32) -> Floats32:
    """Scale ``weights[option, hand]`` in place, so that each hand's sum to 1."""
    options, size = weights.shape
    total = np.full(size, _SMALL)
    for option in range(options):
        for k in range(size):
            total[k] += weights[option, k]
    for k in range(size):
        total[k] = _ONE / total[k]
    for option in range(options):
        for k in range(size):
            weights[option, k] *= total[k]
    return weights


@vector_kernel
def policy_chances(coefficients: Floats32, mixing: Floats32, cutoff: float, features: Floats32) -> Floats32:
    """Returns ``chances[option, hand]`` under the policy. ``mixing`` is that of the phase."""
    options, _, size = features.shape
    scores, best = np.empty((options, size), float32), np.full(size, float32(-1e30))
    for option in range(options):
        terms, own, score = coefficients[option], features[option], scores[option]
        constant, weights = terms[CONSTANT], _eight(terms)
        for k in range(size):
            score[k] = _weighted(constant, weights, own, k)
        for unit in range(UNITS):
            offset, output, weights = terms[OFFSETS + unit], terms[OUTPUTS + unit], _eight(mixing[unit])
            for k in range(size):
                score[k] += output * max(_ZERO, _weighted(offset, weights, own, k))
        for k in range(size):
            best[k] = max(best[k], score[k])
    lowest = float32(-cutoff)
    for option in range(options):
        for k in range(size):
            behind = scores[option, k] - best[k]
            weight = _exp(max(behind, lowest))
            scores[option, k] = weight if behind > lowest else _ZERO
    return _normalise(scores)


@bare_kernel
def _eight(weights: Floats32) -> tuple[float, ...]:
    """A weight for each private feature. In a tuple they stay in registers."""
    return weights[0], weights[1], weights[2], weights[3], weights[4], weights[5], weights[6], weights[7]


@bare_kernel
def _weighted(total: float, weights: tuple[float, ...], features: Floats32, hand: int) -> float:
    for feature in range(PRIVATE_FEATURES):
        total += weights[feature] * features[feature, hand]
    return total


@vector_kernel
def style_chances(
    style: int, tiles: Tiles, state: GameState, choices: Ints, features: Floats32, is_duel: bool
) -> Floats32:
    """Returns ``chances[option, hand]`` for a player of any style but `MASTER`, when it does not stray.

    ``is_duel`` says that two players are left, so that the features have the exact odds.
    """
    options, _, size = features.shape
    weights = np.ones((options, size), float32)
    if state.phase == REVEAL and style in (COUNTER, CASUAL):
        for option in range(options):
            if tiles[choices[option]].turn == state.turn:
                weights[option] = 1e6 if style == COUNTER else 4
    elif state.phase in (GUESS, REVEAL) and style != ERRATIC:
        # An option's weight falls from 1 for the best by some measure, to 0 at ``1 / steepness`` of the way down.
        measure, steepness, bluff, stop = NEUTRAL_CHANCE, float32(60 if is_duel else 3), _ZERO, _ZERO
        if style == CREDULOUS:
            measure = CREDULOUS_MEASURE
        elif style == READER:
            measure, steepness, stop = KNOWN if state.phase == REVEAL else CHANCE, float32(1.3), float32(0.5)
            bluff = float32(0.03 if state.phase == GUESS else 0)
        elif style == CASUAL:
            steepness, stop = float32(0.25), float32(6)
        best = np.full(size, _SMALL)
        for option in range(options):
            for k in range(size):
                best[k] = max(best[k], features[option, measure, k])
        for option in range(options):
            own = features[option]
            for k in range(size):
                weight = max(_ZERO, _ONE - steepness * (_ONE - own[measure, k] / best[k]))
                weight = (weight * weight) * (weight * weight) if own[measure, k] > 0 else _ZERO
                weights[option, k] = weight + bluff * own[IS_BLUFF, k] * (_ONE - best[k])
            if choices[option] == STOP:
                for k in range(size):
                    weights[option, k] = stop * max(_ZERO, _ONE - best[k])
    return _normalise(weights)
