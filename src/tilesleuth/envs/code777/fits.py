"""Which racks fit all that a seat has seen, for compiled games. A set of racks is four words of bits."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.engine.rules import RULES
from tilesleuth.code777.solver.clues import by_tally
from tilesleuth.code777.tiles import RACKS
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.envs.arrays import Array, unpack
from tilesleuth.envs.code777.observer import WITHIN

WORDS = 4
_RACKS = len(RACKS)


class RackSets(NamedTuple):
    within: Array
    """``within[kind, count]``: the racks with no more tiles of a kind."""
    alike: Array
    """Sets of racks that count the same for a card. Those of a card run from ``starts[card]`` to the next."""
    examples: Array
    """One rack of each of them."""
    starts: Array


def _words(sets: Iterable[int]) -> Array:
    return np.array([np.frombuffer(racks.to_bytes(8 * WORDS, "little"), "<i8") for racks in sets], np.int64)


@cache
def rack_sets() -> RackSets:
    by_card = [[], *(list(by_tally(card(number, RULES)).values()) for number in RULES.cards)]
    alike = [racks for sets in by_card for racks in sets]
    return RackSets(
        np.array([_words(sets) for sets in WITHIN]),
        _words(alike),
        np.array([racks.bit_length() - 1 for racks in alike]),
        np.cumsum([0, *map(len, by_card)]),
    )


@bare_kernel
def spread(racks: Array, out: Array) -> None:
    """Write a set as one entry for each rack."""
    for word in range(WORDS):
        unpack(racks[word], min(64, _RACKS - 64 * word), out[64 * word :])
