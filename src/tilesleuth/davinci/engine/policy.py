"""The policy: for each phase, one small network that scores a candidate move from its features.

A network has one hidden layer of rectified units, and a direct linear term. Its weights are one matrix:

- ``network[feature, unit]`` is a feature's weight in a hidden unit, and with the unit `DIRECT`, in the score;
- ``network[OFFSETS, unit]`` is the constant term of the same;
- ``network[OUTPUTS, unit]`` is a hidden unit's weight in the score.
"""

from math import exp

import numpy as np

from tilesleuth.core.arrays import Floats
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.features import FEATURES

HIDDEN_UNITS = 32
DIRECT = HIDDEN_UNITS
OFFSETS, OUTPUTS = FEATURES, FEATURES + 1


@kernel
def score_candidates(network: Floats, features: Floats, size: int) -> Floats:
    """The scores of the first ``size`` candidates in ``features``. They are logits: only their differences count."""
    scores, units = np.empty(size), np.empty(HIDDEN_UNITS + 1)
    for candidate in range(size):
        for unit in range(HIDDEN_UNITS + 1):
            units[unit] = network[OFFSETS, unit]
        for feature in range(FEATURES):
            for unit in range(HIDDEN_UNITS + 1):
                units[unit] += features[candidate, feature] * network[feature, unit]
        scores[candidate] = units[DIRECT]
        for unit in range(HIDDEN_UNITS):
            scores[candidate] += max(0.0, units[unit]) * network[OUTPUTS, unit]
    return scores


@kernel
def sample_candidate(scores: Floats, temperature: float) -> int:
    """The index of a candidate, drawn in proportion to ``exp(score / temperature)`` with Numba's generator."""
    best, total, chosen = scores.max(), 0.0, 0
    for candidate in range(len(scores)):
        weight = exp((scores[candidate] - best) / temperature)
        total += weight
        if np.random.random() * total < weight:
            chosen = candidate
    return chosen
