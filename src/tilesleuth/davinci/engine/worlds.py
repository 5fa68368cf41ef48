"""The deals that a seat has to reckon with, drawn by its beliefs and laid out for compiled games."""

from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Ints, Records
from tilesleuth.core.seats import SPECTATOR
from tilesleuth.davinci.engine.encoding import Position, encode, hidden_indices, own_values
from tilesleuth.davinci.engine.openings import opening_ranges, with_fresh_samples
from tilesleuth.davinci.engine.position import MAX_TILES, GameState, RowTile, Tiles
from tilesleuth.davinci.engine.ranges import Range, Ranges
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.solver.samples import sample
from tilesleuth.davinci.state import State
from tilesleuth.davinci.view import View

MOST_SHUFFLES = 1000
"""How often the opponents' hands are matched anew, in search of those that share no tile."""
FEWEST_WORLDS = 50
"""If fewer are found by the beliefs, they are drawn by the neutral odds."""


class Games(NamedTuple):
    """Compiled games, one after another."""

    boards: Tiles
    """`MAX_TILES` records for each."""
    states: Records[GameState]


def draw_worlds(view: View, position: Position, ranges: Ranges, count: int, rng: np.random.Generator) -> Ints:
    """Up to ``count`` deals that fit a seat's view, as ``values[world, tile]``, and then the tile in hand.

    ``position`` and ``ranges`` are the public ones.
    """
    by_belief = None if ranges.seats["is_sample"].any() else _hands_by_belief(view, ranges, count, rng)
    hands = by_belief or _neutral_hands(view, count, rng)
    values = np.tile([*position.tiles["value"], position.state.hand_value], (len(hands[0]), 1))
    for seat, row in enumerate(view.rows):
        columns = [position.spots.index((seat, index)) for index in hidden_indices(row)]
        columns += [-1] * (seat not in view.resigned and len(view.hands[seat]))
        values[:, columns] = hands[seat][:, : len(columns)]
    return values


def _hands_by_belief(view: View, ranges: Ranges, count: int, rng: np.random.Generator) -> list[Ints] | None:
    """Each seat's ``values[world, column]``. The hands are drawn one by one, and kept if they share no tile."""
    assert isinstance(view.seat, int)
    seats, own = Range.with_attributes(ranges.seats), own_values(view, view.seat)
    held = int((1 << VALUES * seats[view.seat].colours[: len(own)].astype(np.int64) + own).sum())
    drawn = {}
    for seat, theirs in enumerate(seats):
        if seat != view.seat and theirs.columns:
            hands = ranges.hands[theirs.start : theirs.end]
            weights = np.where(hands["tiles"] & held, 0.0, hands["belief"].astype(float))
            if not weights.any():
                return None
            drawn[seat] = theirs.start + rng.choice(len(hands), 4 * count, p=weights / weights.sum())
    indices = np.array(list(drawn.values()))
    tiles, kept, size = ranges.hands["tiles"][indices], [], 0
    for _ in range(MOST_SHUFFLES):
        shifts = rng.integers(4 * count, size=len(drawn))
        matched = [np.roll(each, -shift) for each, shift in zip(tiles, shifts, strict=True)]
        (fitting,) = np.nonzero(sum(matched) == np.bitwise_or.reduce(matched))
        kept.append(np.take_along_axis(indices, (fitting + shifts[:, None]) % (4 * count), axis=1))
        if (size := size + len(fitting)) >= count:
            break
    if size < min(count, FEWEST_WORLDS):
        return None
    chosen = dict(zip(drawn, rng.permutation(np.hstack(kept), axis=1)[:, :count], strict=True))
    same = np.tile(own, (min(size, count), 1))
    return [ranges.hands["values"][chosen[seat]] if seat in chosen else same for seat in range(view.players)]


def _neutral_hands(view: View, count: int, rng: np.random.Generator) -> list[Ints]:
    """The same by the neutral odds. Raises `ContradictionError` if no deal explains the view."""
    worlds = sample(view, count, int(rng.integers(2**32)))
    return [
        np.array(
            [[tile.value for tile in (*(w.rows[seat][i] for i in hidden), *w.hands[seat])] for w in worlds],
            int,
        )
        for seat, hidden in enumerate(map(hidden_indices, view.rows))
    ]


def games_of(position: Position, worlds: Ints) -> Games:
    """A game from this position for each of some worlds, as `draw_worlds` gives them."""
    size = len(position.tiles)
    board = RowTile.zeros(MAX_TILES)
    board[:size] = position.tiles
    boards = RowTile.joined([board] * len(worlds))
    boards["value"].reshape(-1, MAX_TILES)[:, :size] = worlds[:, :size]
    states = GameState.zeros(len(worlds))
    states[:] = position.state
    states["hand_value"][:] = worlds[:, -1]
    return Games(boards, states)


def opening_of(game: Game) -> tuple[Ranges, Games]:
    """The ranges and the compiled game of a game that has just finished its opening."""
    public = State(game.rules, game.players, game.first, SPECTATOR)
    public.follow(game.events)
    position = encode(game._state)
    world = np.array([[*position.tiles["value"], position.state.hand_value]])
    return with_fresh_samples(opening_ranges(public), public), games_of(position, world)
