"""The arguments from the order of a row: a number must leave room for the tiles on each side of it."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from tilesleuth.davinci.order import rank
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.budget import Budget
from tilesleuth.davinci.solver.reasons import Fact, Kind, Reason, Spot
from tilesleuth.davinci.tiles import JOKER, Colour, Tile
from tilesleuth.davinci.view import View

LEFT, RIGHT = -1, 1
_BOUND_KINDS: dict[int, Kind] = {LEFT: "above", RIGHT: "below"}
_ROOM_KINDS: dict[int, Kind] = {LEFT: "room_left", RIGHT: "room_right"}

Values: TypeAlias = frozenset[int]


class Squeeze(NamedTuple):
    """A value that leaves no room, with the facts about its neighbours that this may rest on."""

    value: int
    reason: Reason
    facts: list[Fact]


class _Filling(NamedTuple):
    edge: Tile | None
    """The last numbered tile."""
    tiles: tuple[Tile, ...]


class _Order(NamedTuple):
    ranks: dict[Tile, int]
    followers: dict[tuple[Tile, int, Colour], Values]
    """The numbers of a colour that can come after a numbered tile, when going in a direction."""


@lru_cache(maxsize=32)
def _order(rules: Rules) -> _Order:
    numbers = [value for value in rules.values if value != JOKER]
    ranks = {Tile(colour, n): rank(colour, n, rules.tie) for colour in Colour for n in numbers}
    followers = {
        (tile, step, colour): frozenset(
            n
            for n in numbers
            if Tile(colour, n) != tile and step * (ranks[Tile(colour, n)] - ranks[tile]) >= 0
        )
        for tile in ranks
        for step in (LEFT, RIGHT)
        for colour in Colour
    }
    return _Order(ranks, followers)


def _jokers(tiles: Sequence[Tile]) -> int:
    return sum(tile.value == JOKER for tile in tiles)


class Room:
    """The order of one view's rows. It remembers its results, since most suppositions leave most tiles alone."""

    def __init__(self, view: View, spots: Sequence[Spot], budget: Budget) -> None:
        self._view, self._budget = view, budget
        self._ranks, self._followers = _order(view.rules)
        self._hidden = {
            (spot, side): tuple(other for other, tile in self._beside(spot, side) if tile.value is None)
            for spot in spots
            for side in (LEFT, RIGHT)
        }
        self._squeezes: dict[tuple[Spot, int, Values, tuple[Values, ...]], list[Squeeze]] = {}
        self._fillings: dict[tuple[Spot, int, tuple[Values, ...]], list[_Filling]] = {}

    def out_of_order(self, spot: Spot, value: int) -> Reason | None:
        """The reason against a value from the nearest face-up number on either side, if there is one."""
        for side, kind in _BOUND_KINDS.items():
            for other, bound in self._beside(spot, side):
                if (
                    value != JOKER
                    and bound.value is not None
                    and value not in self._followers[bound, -side, spot.colour]
                ):
                    return Reason(kind, (other,), (bound,))
        return None

    def squeezes(self, spot: Spot, left: Mapping[Spot, Values]) -> Iterator[Squeeze]:
        """The values that leave no room for the hidden tiles on one side, given the values ``left`` to each spot."""
        for side in LEFT, RIGHT:
            if hidden := self._hidden[spot, side]:
                self._budget.spend(2)
                key = spot, side, left[spot], tuple(map(left.__getitem__, hidden))
                if key not in self._squeezes:
                    self._squeezes[key] = list(self._find_squeezes(*key))
                yield from self._squeezes[key]

    def _find_squeezes(
        self, spot: Spot, side: int, values: Values, beside: tuple[Values, ...]
    ) -> Iterator[Squeeze]:
        """``beside`` has the values of the hidden tiles on that side. A reason names as few of them as it can."""
        hidden, numbers = self._hidden[spot, side], values - {JOKER}
        for reach in range(len(hidden)):
            if not numbers:
                return
            spots = hidden[reach::-1]
            fillings = self._tightest(spots, -side, beside[reach::-1])
            self._budget.spend(2 + len(fillings))
            squeezed = numbers if fillings else frozenset()
            for edge, _ in fillings:
                squeezed = squeezed - self._followers[edge, -side, spot.colour] if edge else frozenset()
            for value in sorted(squeezed):
                yield self._squeeze(Tile(spot.colour, value), side, spots, fillings)
            numbers -= squeezed

    def _squeeze(self, tile: Tile, side: int, spots: tuple[Spot, ...], fillings: list[_Filling]) -> Squeeze:
        self._budget.spend(6 + 2 * len(spots))
        # Of the fillings that leave most room, it names one with the most jokers, to show that they do not help.
        _, tiles = min(
            fillings, key=lambda filling: (-side * self._ranks[filling.edge or tile], -_jokers(filling.tiles))
        )
        no_joker = self._view.rules.jokers and not _jokers(tiles)
        facts = [
            (other, value)
            for other in spots
            for value in self._view.rules.values
            if value == JOKER or value in self._followers[tile, side, other.colour]
        ]
        reason = Reason(_ROOM_KINDS[side], spots[::-side], tiles[::-side], no_joker=no_joker)
        return Squeeze(tile.value or 0, reason, facts)

    def _tightest(self, spots: tuple[Spot, ...], step: int, values: tuple[Values, ...]) -> list[_Filling]:
        """Fill spots in order from their ``values``, with numbers that rise (``step`` 1) or fall (-1) least.

        Returns one filling for each use of the jokers.
        """
        if not spots:
            return [_Filling(None, ())]
        key = spots[-1], step, values
        if key not in self._fillings:
            shorter = self._tightest(spots[:-1], step, values[:-1])
            self._budget.spend(2 + 3 * len(shorter))
            self._fillings[key] = list(self._extended(shorter, spots[-1].colour, step, values[-1]))
        return self._fillings[key]

    def _extended(
        self, fillings: list[_Filling], colour: Colour, step: int, values: Values
    ) -> Iterator[_Filling]:
        joker = Tile(colour, JOKER)
        for edge, tiles in fillings:
            if numbers := values & self._followers[edge, step, colour] if edge else values - {JOKER}:
                tile = Tile(colour, min(numbers) if step == RIGHT else max(numbers))
                yield _Filling(tile, (*tiles, tile))
            if JOKER in values and joker not in tiles:
                yield _Filling(edge, (*tiles, joker))

    def _beside(self, spot: Spot, side: int) -> Iterator[tuple[Spot, Tile]]:
        """The tiles on one side, nearest first, up to and including the first face-up number."""
        if spot.at is not None:
            row = self._view.rows[spot.owner]
            for index in range(spot.at + side, len(row) if side == RIGHT else -1, side):
                if row[index].value != JOKER:
                    yield Spot(spot.owner, index, row[index].colour), row[index].tile
                    if row[index].value is not None:
                        return
