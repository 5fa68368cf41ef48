"""Whole hidden worlds, drawn with exactly their neutral odds."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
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


def sample_game(view: View, seed: int | None = None) -> Game:
    """A game in a sampled world, in which the seat has exactly this view. Search can play on in it.

    Every rack that the player ever held is sampled. Choices that others have sealed become passes.
    """
    from tilesleuth.code777.solver.belief import RACK_INDEX, RACK_KEYS

    rng, events = new_random(seed), list(view.events)
    *before, last = beliefs(view)
    (rack,) = _pick(last.odds(), rng)
    (stock,) = _pick_stocks(last, rack, rng)
    for index, belief in reversed(list(enumerate(before))):
        event = events[index]
        if isinstance(event, Shuffled):
            (stock,) = _pick_stocks(belief, rack, rng)
        elif isinstance(event, Dealt) and event.tiles:
            stock += RACK_KEYS[RACK_INDEX[event.tiles]]
        elif isinstance(event, Dealt):
            events[index] = Dealt(event.rack, RACKS[rack], dummy=False)
            if belief.has_rack:
                (rack,) = _pick(belief.likelihood * belief.stocks.leading_to(stock), rng)
                stock += RACK_KEYS[rack]
    seals: Iterable[Sealed] = (
        Sealed(s.seat, s.choice or PASS) for s in view.pending if isinstance(s, Sealed)
    )
    return Game._with_history(view, [*events, *seals], seed)
