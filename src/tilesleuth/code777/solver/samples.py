"""Whole hidden worlds, drawn with exactly their neutral odds."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING

from tilesleuth.code777.events import Dealt, Sealed, Shuffled
from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import PASS
from tilesleuth.code777.solver.odds import belief_of, beliefs
from tilesleuth.code777.tiles import RACKS, Rack, Tile, unseen
from tilesleuth.code777.view import View
from tilesleuth.core.game import new_random

if TYPE_CHECKING:
    from tilesleuth.code777.solver.belief import Belief
    from tilesleuth.core.arrays import Floats


@dataclass(frozen=True, slots=True)
class World:
    """Where the tiles are that a player cannot see."""

    rack: Rack
    lost: tuple[Tile, ...]
    """The tiles that the player lost to wrong calls since the last shuffle."""
    pile: tuple[Tile, ...]
    """In random order."""


def _pick(weights: Floats, rng: random.Random, count: int = 1) -> list[int]:
    """Random indices, each drawn in proportion to its weight."""
    running = weights.cumsum()
    picks: list[int] = (
        (running / running[-1]).searchsorted([rng.random() for _ in range(count)], "right").tolist()
    )
    return picks


def _pick_stocks(belief: Belief, rack: int, rng: random.Random, count: int = 1) -> list[int]:
    """The keys of random stocks, given that the seat holds this rack."""
    keys: list[int] = belief.stocks.keys[_pick(belief.stocks.weights_with(rack), rng, count)].tolist()
    return keys


def sample(view: View, count: int = 1, seed: int | None = None) -> list[World]:
    """Independent worlds that fit a player's view, each as likely as the odds say."""
    from tilesleuth.code777.solver.belief import tiles_of

    rng, belief = new_random(seed), belief_of(view)
    hidden = unseen(belief.racks + view.out)
    racks = _pick(belief.odds(), rng, count)
    stocks = {rack: _pick_stocks(belief, rack, rng, times) for rack, times in Counter(racks).items()}
    worlds = []
    for rack in racks:
        stock = tiles_of(stocks[rack].pop())
        pile = list((stock - Counter(RACKS[rack])).elements())
        rng.shuffle(pile)
        worlds.append(World(RACKS[rack], tuple((hidden - stock).elements()), tuple(pile)))
    return worlds


class RackHistory:
    """Samples the racks that a player has held, given the present one."""

    def __init__(self, view: View, most: int | None = None) -> None:
        """It goes back to the first of the player's racks, or to the earliest of the ``most`` latest."""
        deals = [at for at, event in enumerate(view.events) if type(event) is Dealt and not event.tiles]
        self.deals = deals[::-1][:most]
        """The index of the event that dealt each of those racks, newest first."""
        start = min(self.deals, default=len(view.events))
        *before, self.latest = islice(beliefs(view), start, None)
        self._steps = [
            (event, belief)
            for event, belief in zip(view.events[start:], before, strict=True)
            if isinstance(event, Dealt | Shuffled)
        ][::-1]

    @property
    def stock_count(self) -> int:
        """How many stocks a sample has to weigh."""
        weighed = (belief for event, belief in self._steps if isinstance(event, Shuffled) or not event.tiles)
        return sum(len(belief.stocks.keys) for belief in (self.latest, *weighed))

    def sample(self, rack: int, rng: random.Random) -> list[int]:
        """The index in `RACKS` of the rack of each of `deals`. The first is ``rack``, which must be possible."""
        from tilesleuth.code777.solver.belief import RACK_INDEX, RACK_KEYS

        racks: list[int] = []
        (stock,) = _pick_stocks(self.latest, rack, rng)
        for event, belief in self._steps:
            if isinstance(event, Shuffled):
                (stock,) = _pick_stocks(belief, rack, rng)
            elif event.tiles:
                stock += RACK_KEYS[RACK_INDEX[event.tiles]]
            else:
                racks.append(rack)
                if belief.has_rack:
                    (rack,) = _pick(belief.likelihood * belief.stocks.leading_to(stock), rng)
                    stock += RACK_KEYS[rack]
        return racks


def sample_game(view: View, seed: int | None = None) -> Game:
    """A game in a sampled world, in which the seat has exactly this view. Search can play on in it.

    Every rack that the player ever held is sampled. Choices that others have sealed become passes.
    """
    rng, events, history = new_random(seed), list(view.events), RackHistory(view)
    (present,) = _pick(history.latest.odds(), rng)
    for index, rack in zip(history.deals, history.sample(present, rng), strict=True):
        events[index] = Dealt(history.latest.seat, RACKS[rack], dummy=False)
    seals: Iterable[Sealed] = (
        Sealed(s.seat, s.choice or PASS) for s in view.pending if isinstance(s, Sealed)
    )
    return Game._with_history(view, [*events, *seals], seed)
