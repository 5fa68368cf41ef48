"""Whole hidden worlds, drawn with exactly their neutral odds."""

from collections.abc import Iterator
from dataclasses import dataclass

from tilesleuth.core.game import new_random
from tilesleuth.davinci.events import Drew, Event, Held, Took
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.solver.odds import constraints_of
from tilesleuth.davinci.tiles import JOKER, Tile
from tilesleuth.davinci.view import View


@dataclass(frozen=True, slots=True)
class World:
    """Where every tile is."""

    rows: tuple[tuple[Tile, ...], ...]
    hands: tuple[tuple[Tile, ...], ...]
    pool: tuple[Tile, ...]
    """In random order."""


def sample(view: View, count: int = 1, seed: int | None = None) -> list[World]:
    """Independent worlds that fit a view, each as likely as the odds say."""
    import numpy as np

    rng = new_random(seed)
    constraints, known = constraints_of(view), view.known_tiles()
    unseen = [tile for tile in view.rules.tiles if tile not in known]
    seen_rows = [[slot.tile for slot in row] for row in view.rows]
    no_jokers = not view.turn and not view.rules.opening_jokers
    worlds = []
    for values in constraints.sample(count, np.random.default_rng(rng.getrandbits(64))).tolist():
        rows, pool = [row.copy() for row in seen_rows], unseen.copy()
        for number, owner, index, slot in constraints.unknown:
            rows[owner][index] = tile = Tile(slot.colour, values[number])
            pool.remove(tile)
        hands = [list(hand) for hand in view.hands]
        for hand in hands:
            for index, (colour, value) in enumerate(hand):
                if value is None:
                    fits = [t for t in pool if t.colour == colour and not (no_jokers and t.value == JOKER)]
                    hand[index] = rng.choice(fits)
                    pool.remove(hand[index])
        rng.shuffle(pool)
        worlds.append(
            World(tuple(map(tuple, rows)), tuple(tuple(sorted(hand)) for hand in hands), tuple(pool))
        )
    return worlds


def sample_game(view: View, seed: int | None = None) -> Game:
    """A game in a sampled world, in which the seat has exactly this view. Search can play on in it."""
    (world,) = sample(view, 1, seed)
    return Game._with_history(view, _history(view, world), seed)


def _history(view: View, world: World) -> Iterator[Event]:
    """The view's events, with the values that were hidden from it filled in from a world."""
    by_turn: dict[int, Tile] = {}
    opening: list[list[Tile]] = [[] for _ in view.rows]
    for seat, row in enumerate(view.rows):
        for slot, tile in zip(row, world.rows[seat], strict=True):
            if slot.turn:
                by_turn[slot.turn] = tile
            else:
                opening[seat].append(tile)
    draws = 0
    for event in view.events:
        if isinstance(event, Took):
            yield Took(event.seat, tuple(sorted(opening[event.seat] or world.hands[event.seat])))
        elif isinstance(event, Held):
            tiles = zip(event.row, opening[event.seat], strict=True)
            yield Held(event.seat, tuple(slot._replace(value=tile.value) for slot, tile in tiles))
        elif isinstance(event, Drew):
            draws += 1
            yield Drew(event.seat, by_turn.get(draws) or world.hands[event.seat][0])
        else:
            yield event
