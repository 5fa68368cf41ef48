"""A seat's odds of its own rack, kept up step by step.

It is the method of ``solver/belief.py``, made cheap enough for every seat of an imagined game: of the stocks that
lost racks make possible, only the likeliest are kept. The weight of the rest goes to a stock in which nothing is
known about the lost tiles, so no possible rack is ever ruled out.
"""

from math import comb

import numpy as np

from tilesleuth.code777.engine.belief import AMOUNTS, MAX_STOCKS, Belief
from tilesleuth.code777.engine.cards import KIND_COUNT, RACK_SIZE
from tilesleuth.code777.engine.rack_sets import (
    COUNTS,
    EVERY_RACK,
    KINDS_IN,
    NEEDS,
    RACK_COUNT,
    TILES,
    WORD_BITS,
    WORDS,
    list_members,
)
from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import bare_kernel, kernel

_CHOOSE = np.array([[comb(have, need) for need in range(AMOUNTS)] for have in range(TILES.sum() + 1)], float)
_LEAST_WEIGHT = 1e-6
"""The first stock gets at least this weight when a rack is lost."""
_LEAST_EVIDENCE = 1e-9
"""The others' choices never make a rack less likely than this, compared with the mean."""


@bare_kernel
def _ways(belief: Belief, stock: int, rack: int) -> float:
    ways = 1.0
    for tile in range(RACK_SIZE):
        ways *= _CHOOSE[belief.stocks[stock, KINDS_IN[rack, tile]], NEEDS[rack, tile]]
    return ways


@bare_kernel
def _weight_per_way(belief: Belief, stock: int) -> float:
    size = 0
    for kind in range(KIND_COUNT):
        size += belief.stocks[stock, kind]
    return float(belief.stock_weights[stock] / max(1.0, _CHOOSE[size, RACK_SIZE]))


@kernel
def update_odds(belief: Belief) -> None:
    """Bring the candidates and their odds in line with ``possible``, ``prior`` and ``evidence``."""
    belief.count = list_members(belief.possible, belief.candidates)
    total = neutral = 0.0
    for i in range(belief.count):
        rack = belief.candidates[i]
        total += belief.prior[rack] * belief.evidence[rack]
        neutral += belief.prior[rack]
    for i in range(belief.count):
        rack = belief.candidates[i]
        belief.odds[i] = belief.prior[rack] * belief.evidence[rack] / total
        belief.evidence[rack] = max(_LEAST_EVIDENCE, belief.evidence[rack] * (neutral / total))


@kernel
def _update_prior(belief: Belief) -> None:
    size = list_members(belief.possible, belief.listed)
    belief.work += size * belief.stock_count // 2
    for rack in range(RACK_COUNT):
        belief.prior[rack] = 0.0
    for stock in range(belief.stock_count):
        weight = _weight_per_way(belief, stock)
        for i in range(size):
            belief.prior[belief.listed[i]] += weight * _ways(belief, stock, belief.listed[i])
    for i in range(size):
        rack = belief.listed[i]
        if belief.prior[rack] == 0:
            belief.possible[rack // WORD_BITS] &= ~(1 << rack % WORD_BITS)


@bare_kernel
def restrict(belief: Belief, racks: Ints) -> None:
    """Rule out every rack that is not in a set."""
    for word in range(WORDS):
        belief.possible[word] &= racks[word]


@kernel
def take_seen(belief: Belief, rack: int) -> None:
    """Take a rack that we see out of our stock."""
    kept, total = 0, 0.0
    for stock in range(belief.stock_count):
        weight = _weight_per_way(belief, stock) * _ways(belief, stock, rack)
        if weight > 0:
            for kind in range(KIND_COUNT):
                belief.stocks[kept, kind] = belief.stocks[stock, kind] - COUNTS[rack, kind]
            belief.stock_weights[kept] = weight
            kept, total = kept + 1, total + weight
    belief.stock_count = kept
    for stock in range(kept):
        belief.stock_weights[stock] /= total
    _update_prior(belief)


@kernel
def _take_unseen(belief: Belief) -> None:
    """Take our rack out of our stock without seeing it, and keep the likeliest stocks that can be left."""
    stocks, weights = np.zeros((MAX_STOCKS, KIND_COUNT), np.int8), np.zeros(MAX_STOCKS)
    lightest, total = 1, 0.0
    for stock in range(belief.stock_count):
        per_way = _weight_per_way(belief, stock)
        for i in range(belief.count):
            rack = belief.candidates[i]
            weight = per_way * _ways(belief, stock, rack) * belief.evidence[rack]
            total += weight
            if weight > weights[lightest]:
                weights[lightest] = weight
                for kind in range(KIND_COUNT):
                    stocks[lightest, kind] = belief.stocks[stock, kind] - COUNTS[rack, kind]
                for other in range(1, MAX_STOCKS):
                    lightest = other if weights[other] < weights[lightest] else lightest
    belief.work += belief.count * belief.stock_count
    belief.stock_count, belief.stock_weights[0] = 1, 1 + _LEAST_WEIGHT
    for stock in range(1, MAX_STOCKS):
        if weights[stock] > _LEAST_WEIGHT * total:
            for kind in range(KIND_COUNT):
                belief.stocks[belief.stock_count, kind] = stocks[stock, kind]
            belief.stock_weights[belief.stock_count] = weights[stock] / total
            belief.stock_weights[0] -= weights[stock] / total
            belief.stock_count += 1


@kernel
def forget_clues(belief: Belief) -> None:
    for word in range(WORDS):
        belief.possible[word] = EVERY_RACK[word]
    for rack in range(RACK_COUNT):
        belief.evidence[rack] = 1.0
    belief.waited = 0
    _update_prior(belief)


@kernel
def replace_rack(belief: Belief) -> None:
    """We are dealt a rack, and lose any that we had."""
    if belief.shown[belief.seat]:
        take_seen(belief, belief.candidates[0])
    elif belief.has_rack:
        _take_unseen(belief)
        belief.lost += 1
    belief.has_rack = True
    forget_clues(belief)


@kernel
def restock(belief: Belief, unseen: Ints) -> None:
    """After a shuffle our stock is known: so many ``unseen`` tiles of each kind. The odds stay as they were."""
    for kind in range(KIND_COUNT):
        belief.stocks[0, kind] = unseen[kind]
    belief.stock_count, belief.stock_weights[0], belief.lost = 1, 1.0, 0
    _update_prior(belief)
    for i in range(belief.count):
        belief.evidence[belief.candidates[i]] = belief.odds[i] / belief.prior[belief.candidates[i]]
