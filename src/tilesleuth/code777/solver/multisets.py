"""Multisets of tiles as numbers, and taking an unseen rack out of many at once. Import this late: it loads NumPy.

A multiset's *key* has a digit for each kind of tile, so that taking a rack away is a subtraction.
"""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement
from math import factorial, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesleuth.code777.tiles import RACKS, SUPPLY, Tile
from tilesleuth.core.arrays import Floats, Ints

KINDS = tuple(SUPPLY)
BASES = np.array([SUPPLY[tile] + 1 for tile in KINDS])
PLACES = np.concatenate(([1], np.cumprod(BASES)[:-1]))
_RACK_COUNTS = np.array([[rack.count(tile) for tile in KINDS] for rack in RACKS])
RACK_KEYS: Ints = _RACK_COUNTS @ PLACES

# A rack is its first tile and a pair. Both are sorted by kind, so the pairs that can follow a kind are the last ones.
_PAIRS = list(combinations_with_replacement(range(len(KINDS)), 2))
_PAIRS_FROM = [_PAIRS.index((kind, kind)) for kind in range(len(KINDS))]
_FIRST_OF = np.array([KINDS.index(rack[0]) for rack in RACKS])
_PAIR_OF = np.array([_PAIRS.index((KINDS.index(rack[1]), KINDS.index(rack[2]))) for rack in RACKS])
_RACK_FACTORIALS = np.array([prod(map(factorial, counts)) for counts in _RACK_COUNTS.tolist()])


def key_of(tiles: Counter[Tile]) -> int:
    """The number that stands for a multiset of tiles. `tiles_of` is the inverse."""
    return sum(tiles[tile] * int(place) for tile, place in zip(KINDS, PLACES, strict=True))


def tiles_of(key: int) -> Counter[Tile]:
    return +Counter(dict(zip(KINDS, (key // PLACES % BASES).tolist(), strict=True)))


class _Subsets(NamedTuple):
    """All the parts of one multiset, in the order of their keys."""

    keys: Ints
    sizes: NDArray[np.uint8]
    factorials: Floats
    """The product of the factorials of a part's counts."""
    steps: list[int]
    """For each kind, how much further on a part stands if it has one more tile of that kind.

    If the whole has no more of them, the step carries into the next digit, and so leads to a part that is too small.
    """


@lru_cache(maxsize=4)
def _subsets(counts: tuple[int, ...]) -> _Subsets:
    keys, sizes, factorials, steps = np.zeros(1, np.int64), np.zeros(1, np.uint8), np.ones(1), []
    for count, place in zip(counts, PLACES, strict=True):
        steps.append(len(keys))
        keys = np.concatenate([keys + held * place for held in range(count + 1)])
        sizes = np.concatenate([sizes + np.uint8(held) for held in range(count + 1)])
        factorials = np.concatenate([factorials * factorial(held) for held in range(count + 1)])
    return _Subsets(keys, sizes, factorials, steps)


def take_unseen_rack(
    keys: Ints, weights: Floats, most: tuple[int, ...], likelihood: Floats
) -> tuple[Ints, Floats]:
    """The keys and weights of what can be left of two or more multisets of one size, when a rack is taken out.

    ``most`` is the highest count of each kind among them. What is left, ``t``, weighs the sum over the racks ``r`` of

        likelihood[r] * weight[t + r] * (t + r)! / (t! * r!),

    in which the fraction is the number of ways to pick the rack. With each weight scaled by its own factorials,
    a term is only a look-up. Racks that end in the same pair share theirs, which leaves 77 look-ups in place of 251.
    """
    all_keys, sizes, factorials, steps = _subsets(most)
    before = all_keys.searchsorted(keys)
    between, after = (np.flatnonzero(sizes == sizes[before[0]] - taken) for taken in (2, 3))
    shares = np.zeros((len(KINDS), len(_PAIRS)))
    shares[_FIRST_OF, _PAIR_OF] = likelihood * (most >= _RACK_COUNTS).all(axis=1) / _RACK_FACTORIALS

    scaled = np.zeros(len(all_keys))  # A step past the end is clipped to the whole, which has no weight.
    scaled[before] = weights * factorials[before]
    without_pair = np.empty((len(_PAIRS), len(between)))
    for (second, third), found in zip(_PAIRS, without_pair, strict=True):
        scaled[min(steps[second] + steps[third], len(scaled) - 1) :].take(between, out=found, mode="clip")
    totals = np.zeros(len(after))
    for first in np.flatnonzero(shares.any(axis=1)).tolist():
        pairs = slice(_PAIRS_FROM[first], None)
        scaled[between] = np.einsum("p,ps->s", shares[first, pairs], without_pair[pairs])
        totals += scaled[steps[first] :].take(after, mode="clip")
    left = after[totals > 0]
    return all_keys[left], totals[totals > 0] / factorials[left]
