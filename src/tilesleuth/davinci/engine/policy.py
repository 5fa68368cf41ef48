"""The policy: for each kind of decision, one small network that scores a choice from its features."""

from math import exp

import numpy as np

from tilesleuth.core.arrays import Floats
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.features import FEATURES

HIDDEN = 32
SHAPE = (4, FEATURES + 2, HIDDEN + 1)
"""By phase. Line ``f`` has feature f's weight in each hidden unit, then its direct weight in the score.
The last two lines are the hidden units' offsets, and their weights in the score."""


@kernel
def pick(network: Floats, features: Floats, size: int, temperature: float) -> int:
    """One of the first ``size`` choices, the likelier the higher its score."""
    scores, units = np.empty(size), np.empty(HIDDEN + 1)
    for choice in range(size):
        for unit in range(HIDDEN + 1):
            units[unit] = network[FEATURES, unit]
        for feature in range(FEATURES):
            for unit in range(HIDDEN + 1):
                units[unit] += features[choice, feature] * network[feature, unit]
        scores[choice] = units[HIDDEN]
        for unit in range(HIDDEN):
            scores[choice] += max(0.0, units[unit]) * network[FEATURES + 1, unit]
    best, total, chosen = scores.max(), 0.0, 0
    for choice in range(size):
        weight = exp((scores[choice] - best) / temperature)
        total += weight
        if np.random.random() * total < weight:
            chosen = choice
    return chosen
