"""What one player can believe about their own rack. Import this late: it loads NumPy.

The *stock* is the player's own rack together with the pile. Racks lost to wrong calls make it
uncertain, so a belief lists every stock that is possible. The weight of stock ``s`` with rack ``r`` is

    weights[s] * (the ways to pick r from s) * carried[r],  if r is in ``allowed``.

docs/odds.md explains why.
"""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from tilesleuth.code777.events import Dealt, Event, Shuffled
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.clues import ALL_RACKS, allowed_by
from tilesleuth.code777.solver.multisets import BASES, PLACES, key_of, take_unseen_rack
from tilesleuth.code777.solver.multisets import KINDS as KINDS
from tilesleuth.code777.solver.multisets import RACK_KEYS as RACK_KEYS
from tilesleuth.code777.solver.multisets import tiles_of as tiles_of
from tilesleuth.code777.tiles import RACKS, Rack, Tile, unseen
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.errors import ContradictionError

RACK_INDEX = {rack: index for index, rack in enumerate(RACKS)}

_CHOOSE = np.array([[comb(have, need) for have in range(5)] for need in range(4)], np.uint8)
# For each rack, three rows of the table "ways to pick m of kind k". Row 0 (none of a kind) is all ones.
_FACTORS = np.array(
    [
        ([need * len(KINDS) + KINDS.index(tile) for tile, need in Counter(rack).items()] + [0, 0])[:3]
        for rack in RACKS
    ]
)
_NO_EVIDENCE = np.ones(len(RACKS))


@lru_cache(maxsize=4096)
def as_array(racks: int) -> Floats:
    """Turn a set of racks, as `clues` has them, into a 1 or a 0 for each rack."""
    bits = np.unpackbits(np.frombuffer(racks.to_bytes(32, "little"), np.uint8), bitorder="little")
    return bits[: len(RACKS)].astype(np.float64)


@dataclass(frozen=True, eq=False)
class Stocks:
    """The stocks that are possible, with their weights."""

    keys: Ints
    """Each stock, as `key_of` numbers it."""
    weights: Floats

    @classmethod
    def certain(cls, tiles: Counter[Tile]) -> Stocks:
        return cls(np.array([key_of(tiles)]), np.ones(1))

    @classmethod
    def of(cls, keys: Ints, weights: Floats) -> Stocks:
        """Scale the weights to sum to 1. Raises `ContradictionError` if there is no stock."""
        if not len(keys):
            raise ContradictionError
        return cls(keys, weights / weights.sum())

    @cached_property
    def counts(self) -> NDArray[np.uint8]:
        """``counts[kind, stock]`` is how many tiles of a kind a stock has."""
        keys, places, bases = (part.astype(np.uint32) for part in (self.keys, PLACES, BASES))
        return (keys // places[:, None] % bases[:, None]).astype(np.uint8)

    @property
    def most(self) -> tuple[int, ...]:
        """For each kind, the most tiles of it that any stock has."""
        return tuple(self.counts.max(axis=1).tolist())

    def ways(self, racks: Ints | slice) -> NDArray[np.uint8]:
        """``ways[rack, stock]``: in how many ways each of some racks can be picked. At most 64."""
        table, factors = _CHOOSE.take(self.counts, axis=1).reshape(-1, len(self.keys)), _FACTORS[racks]
        ways: NDArray[np.uint8] = table[factors[:, 0]] * table[factors[:, 1]] * table[factors[:, 2]]
        return ways

    def weights_with(self, rack: int) -> Floats:
        """The weight of each stock, given that a rack came out of it."""
        weights: Floats = self.weights * self.ways(slice(rack, rack + 1))[0]
        return weights

    @cached_property
    def prior(self) -> Floats:
        """The weight of each rack before any clue."""
        prior: Floats = np.einsum("rs,s->r", self.ways(slice(None)), self.weights)
        return prior

    def leading_to(self, key: int) -> Floats:
        """For each rack, the weight of taking it out and being left with one given stock."""
        weights = np.zeros(len(RACKS))
        holds_it = (self.counts >= (key // PLACES % BASES)[:, None]).all(axis=0)
        wider = Stocks(self.keys[holds_it], self.weights[holds_it])
        racks, stocks = np.nonzero(RACK_KEYS[:, None] == wider.keys - key)
        weights[racks] = wider.weights[stocks] * wider.ways(slice(None))[racks, stocks]
        return weights

    def without_seen(self, rack: Rack) -> Stocks:
        """The stocks after a rack that the player sees has been dealt from them."""
        index = RACK_INDEX[rack]
        weights = self.weights_with(index)
        return Stocks.of(self.keys[weights > 0] - RACK_KEYS[index], weights[weights > 0])

    def without_unseen(self, likelihood: Floats) -> Stocks:
        """The stocks after losing a rack unseen, given the likelihood of each rack that it may have been."""
        if len(self.keys) == 1:
            weights = self.ways(slice(None))[:, 0] * likelihood
            return Stocks.of(self.keys[0] - RACK_KEYS[weights > 0], weights[weights > 0])
        return Stocks.of(*take_unseen_rack(self.keys, self.weights, self.most, likelihood))

    def odds(self, likelihood: Floats) -> Floats:
        """The probability of each rack, given its likelihood. Raises `ContradictionError` if none is possible."""
        weights = self.prior * likelihood
        if not (total := weights.sum()):
            raise ContradictionError
        odds: Floats = weights / total
        return odds


@dataclass(frozen=True, eq=False)
class Belief:
    """All that the events so far say about one seat's rack. `after` gives the belief after one more."""

    rules: Rules
    seat: int
    racks: tuple[Rack | None, ...]
    """The other racks, as they stand."""
    has_rack: bool
    stocks: Stocks
    carried: Floats
    """What the time before the last shuffle says about the present rack."""
    allowed: int
    """The set of racks that fit the clues about the present rack."""
    replaced: tuple[tuple[Stocks, Floats], ...] = ()
    """The stocks and the likelihood as they stood when each of the last few racks was replaced, newest first."""

    @classmethod
    def before_the_deal(cls, rules: Rules, racks: int, seat: int) -> Belief:
        return cls(rules, seat, (None,) * racks, False, Stocks.certain(unseen(())), _NO_EVIDENCE, ALL_RACKS)

    @property
    def likelihood(self) -> Floats:
        """For each rack, the weight of the evidence for it, apart from the ways to pick it from the stock."""
        return self.carried * as_array(self.allowed)

    def odds(self) -> Floats:
        """The probability of each of `RACKS`. Raises `ContradictionError` if none is possible."""
        return self.stocks.odds(self.likelihood)

    @cached_property
    def earlier(self) -> tuple[Floats, ...]:
        """The odds of the last few racks as they stood when each was replaced, newest first."""
        return tuple(stocks.odds(likelihood) for stocks, likelihood in self.replaced)

    @property
    def stock_count(self) -> int:
        """How many stocks it holds in memory."""
        return len(self.stocks.keys) + sum(len(stocks.keys) for stocks, _ in self.replaced)

    def after(self, event: Event) -> Belief:
        racks, has_rack, stocks, carried, allowed = (
            self.racks,
            self.has_rack,
            self.stocks,
            self.carried,
            self.allowed,
        )
        replaced = self.replaced
        if type(event) is Dealt and event.rack == self.seat:
            if has_rack:
                likelihood = self.likelihood
                stocks, replaced = stocks.without_unseen(likelihood), ((stocks, likelihood), *replaced[:5])
            has_rack, carried, allowed = True, _NO_EVIDENCE, ALL_RACKS
        elif type(event) is Dealt and event.tiles:
            racks = (*racks[: event.rack], event.tiles, *racks[event.rack + 1 :])
            stocks = stocks.without_seen(event.tiles)
        elif type(event) is Shuffled:
            stocks = Stocks.certain(unseen(racks))
            carried = self.odds() / np.maximum(stocks.prior, 1)
        else:
            allowed &= allowed_by(event, racks, self.seat, self.rules)
        return Belief(self.rules, self.seat, racks, has_rack, stocks, carried, allowed, replaced)
