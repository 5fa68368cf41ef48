"""A beginner at Da Vinci Code."""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from itertools import combinations
from math import prod
from typing import TYPE_CHECKING, TypeAlias

from tilesleuth.core.bots import SeededBot, check_has_move, evenly
from tilesleuth.davinci.moves import Guess, Move, Stop
from tilesleuth.davinci.order import places
from tilesleuth.davinci.tiles import JOKER, Tile
from tilesleuth.davinci.view import Phase, View

if TYPE_CHECKING:
    from tilesleuth.core.arrays import Floats

RECALL = 0.7
"""The chance of remembering each earlier miss."""
THINKS_OF_JOKER = 0.2
"""The chance of considering the joker for a tile that could also be a number."""
GOES_ON = 0.4
"""The chance of going on after a hit, when no tile looks certain."""
MISJUDGEMENT = 2
"""The most by which it overrates the number of values that a tile could have."""

Thoughts: TypeAlias = dict[tuple[int, ...], float]
"""The chance of each set of values that it may think of for one tile."""


class Novice(SeededBot[View, Move]):
    """Keeps to the order of the row and the tiles in sight, but does not count, and forgets misses.

    For each hidden tile it thinks of some guesses. It aims at the tile for which they are fewest, misjudging each
    number by up to `MISJUDGEMENT`, and picks one of them.
    """

    def decide(self, view: View) -> Move:
        if view.phase is not Phase.GUESS:
            return self.any_move(view)
        known = view.known_tiles()
        options = [self._guesses(view, known, owner, index) for owner, index, _ in view.unknown()]
        options = [guesses for guesses in options if guesses]
        if not options:
            return self.any_move(view)
        easiest = min(options, key=lambda guesses: len(guesses) + MISJUDGEMENT * self.rng.random())
        if len(easiest) > 1 and Stop() in view.legal_moves[-1:] and self.rng.random() > GOES_ON:
            return Stop()
        return self.rng.choice(easiest)

    def _guesses(self, view: View, known: set[Tile], owner: int, index: int) -> list[Guess]:
        """The guesses at one tile that it thinks of this time."""
        recalled = [value for value in view.rows[owner][index].misses if self.rng.random() < RECALL]
        values = [value for value in _fitting_values(view, known, owner, index) if value not in recalled]
        if len(values) > 1 and JOKER in values and self.rng.random() > THINKS_OF_JOKER:
            values.remove(JOKER)
        return [Guess(owner, index, value) for value in values]

    def probabilities(self, view: View) -> dict[Move, float]:
        check_has_move(view)
        if view.phase is not Phase.GUESS:
            return evenly(view.legal_moves)
        known, unknown = view.known_tiles(), list(view.unknown())
        thoughts = [
            _thoughts(_fitting_values(view, known, owner, index), slot.misses)
            for owner, index, slot in unknown
        ]
        stops = 1 - GOES_ON if Stop() in view.legal_moves[-1:] else 0.0
        chances: defaultdict[Move, float] = defaultdict(float)
        for (owner, index, _), thought, aims in zip(
            unknown, thoughts, _aiming_chances(thoughts), strict=True
        ):
            for values, chance in thought.items():
                picked, stop = chance * aims[len(values)], stops if len(values) > 1 else 0.0
                chances[Stop()] += picked * stop
                for value in values:
                    chances[Guess(owner, index, value)] += picked * (1 - stop) / len(values)
        if at_a_loss := prod(thought.get((), 0.0) for thought in thoughts):
            for move in view.legal_moves:
                chances[move] += at_a_loss / len(view.legal_moves)
        return {move: chance for move, chance in chances.items() if chance}


def _fitting_values(view: View, known: set[Tile], owner: int, index: int) -> list[int]:
    """The values that are not in sight, and that would keep the row in order at this tile."""
    row = view.rows[owner]
    slot, others = row[index], row[:index] + row[index + 1 :]
    return [
        value
        for value in (view.rules.values if slot.turn else view.rules.opening_values)
        if (tile := Tile(slot.colour, value)) not in known and index in places(others, tile, view.rules)
    ]


def _thoughts(fitting: list[int], misses: tuple[int, ...]) -> Thoughts:
    """What it may think of for a tile, given the values that fit there and those that have missed."""
    tried = [value for value in fitting if value in misses]
    thoughts: defaultdict[tuple[int, ...], float] = defaultdict(float)
    for count in range(len(tried) + 1):
        chance = RECALL**count * (1 - RECALL) ** (len(tried) - count)
        for recalled in combinations(tried, count):
            values = tuple(value for value in fitting if value not in recalled)
            if len(values) > 1 and JOKER in values:
                thoughts[values] += chance * THINKS_OF_JOKER
                thoughts[tuple(value for value in values if value != JOKER)] += chance * (1 - THINKS_OF_JOKER)
            else:
                thoughts[values] += chance
    return thoughts


def _aiming_chances(thoughts: list[Thoughts]) -> list[list[float]]:
    """For each tile, and each number of values that it may think of there, the chance that it then aims there.

    A tile with ``n`` values gets a score that is uniform from ``n`` to ``n + MISJUDGEMENT``, and the lowest score
    wins. Between two whole numbers, the chance that all other tiles score higher is a polynomial in the score, which
    Gauss-Legendre quadrature integrates exactly.
    """
    import numpy as np

    sizes = np.arange(1 + max(len(values) for thought in thoughts for values in thought))
    size_chances = np.zeros((len(thoughts), len(sizes)))
    for tile, thought in enumerate(thoughts):
        for values, chance in thought.items():
            size_chances[tile, len(values)] += chance
    nodes, weights = _quadrature(len(thoughts) // 2 + 1)
    wholes = range(len(sizes) + MISJUDGEMENT)
    scores, weights = np.add.outer(wholes, nodes).ravel(), np.tile(weights, len(wholes))
    above = ((sizes[:, None] + MISJUDGEMENT - scores) / MISJUDGEMENT).clip(0, 1)  # by size and score
    above[0] = 1  # a tile without values never wins
    density = ((above > 0) & (above < 1)) / MISJUDGEMENT
    tile_above = size_chances @ above
    return [
        (density @ (weights * np.delete(tile_above, tile, axis=0).prod(axis=0))).tolist()
        for tile in range(len(thoughts))
    ]


@cache
def _quadrature(points: int) -> tuple[Floats, Floats]:
    """The nodes and weights of Gauss-Legendre quadrature from 0 to 1."""
    from numpy.polynomial.legendre import leggauss

    nodes, weights = leggauss(points)
    return (nodes + 1) / 2, weights / 2
