"""Ruling values out the way a person does: by the simplest argument that applies, round after round."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import TypeAlias

from tilesleuth.davinci.order import rank
from tilesleuth.davinci.solver.reasons import Kind, Reason, Spot, Step, groundwork
from tilesleuth.davinci.tiles import JOKER, Colour, Tile
from tilesleuth.davinci.view import View

LEFT, RIGHT = -1, 1

Fact: TypeAlias = tuple[Spot, int]
"""That the tile in a spot does not have a value."""


class Deduction:
    """The values that each hidden tile may still have, and the steps that have ruled out the others."""

    def __init__(self, view: View, left: dict[Spot, set[int]], steps: Iterable[Step] = ()) -> None:
        self.view = view
        self.left = left
        """The values that are not ruled out yet."""
        self.steps = list(steps)
        self._depths = {(step.spot, step.value): step.depth for step in self.steps}
        self._unseen = sorted(set(view.rules.tiles) - view.known_tiles())

    @classmethod
    def start(cls, view: View, spots: Sequence[Spot]) -> Deduction:
        """Begin with the steps of depth 0: those that follow from what is in sight, without another hidden tile."""
        deduction = cls(view, {spot: set(view.rules.values) for spot in spots})
        seen = {tile: Reason("held", tiles=(tile,)) for tile in view.known_tiles()}
        for owner, row in enumerate(view.rows):
            for index, slot in enumerate(row):
                if slot.face_up:
                    seen[slot.tile] = Reason("face_up", (Spot(owner, index, slot.colour),), (slot.tile,))
        for owner, hand in enumerate(view.shown_hands()):
            for tile in hand:
                seen[tile] = Reason("face_up", (Spot(owner, None, tile.colour),), (tile,))
        deduction.accept(
            Step(spot, value, reason)
            for spot in spots
            for value in view.rules.values
            if (reason := seen.get(Tile(spot.colour, value)) or deduction._out_of_order(spot, value))
            or (reason := deduction._excluded_here(spot, value))
        )
        return deduction

    @property
    def depth(self) -> int:
        return max(self._depths.values(), default=0)

    def accept(self, steps: Iterable[Step]) -> bool:
        """Apply the first of these steps against each value that is still open. Returns whether any applied."""
        before = len(self.steps)
        for step in list(steps):
            if step.value in self.left[step.spot]:
                self.left[step.spot].remove(step.value)
                self._depths[step.spot, step.value] = step.depth
                self.steps.append(step)
        return len(self.steps) > before

    def advance(self) -> bool:
        """Apply one round of the simplest kind of argument that rules anything out. Returns whether any did."""
        return (
            self.accept(sorted([*self._taken(), *self._room()], key=lambda step: step.depth))
            or self.accept(self._only_place())
            or self.accept(self._shared())
        )

    def refute(self, spot: Spot, value: int) -> Step | None:
        """Suppose that a spot has a value. If that leads to a dead end, return the step that rules the value out."""
        trial = Deduction(
            self.view, {s: {value} if s == spot else set(v) for s, v in self.left.items()}, self.steps
        )
        while not (end := trial._dead_end()):
            if not trial.advance():
                return None
        reason, facts = end
        new = trial.steps[len(self.steps) :]
        steps = groundwork([step for step in new if (step.spot, step.value) in facts], new)
        needs = [*facts, *(fact for step in steps for fact in step.needs)]
        return self._step(spot, value, Reason(reason.kind, reason.spots, reason.tiles, tuple(steps)), needs)

    def _dead_end(self) -> tuple[Reason, list[Fact]] | None:
        """A spot with no value or a tile with no place, if there is one, with the facts that show it."""
        for spot, values in self.left.items():
            if not values:
                return Reason("starves", (spot,)), self._all_of([spot])
        for tile, spots in self._homes():
            if not spots:
                return Reason("strands", tiles=(tile,)), self._elsewhere(tile)
        return None

    def _step(self, spot: Spot, value: int, reason: Reason, facts: Iterable[Fact]) -> Step:
        """A step that rests on those of ``facts`` that are established."""
        needs = tuple(dict.fromkeys(fact for fact in facts if fact in self._depths))
        return Step(spot, value, reason, 1 + max((self._depths[fact] for fact in needs), default=0), needs)

    def _all_of(self, spots: Iterable[Spot]) -> list[Fact]:
        return [(spot, value) for spot in spots for value in self.view.rules.values]

    def _elsewhere(self, tile: Tile) -> list[Fact]:
        return [(spot, tile.value or 0) for spot in self.left if spot.colour == tile.colour]

    def _precedes(self, one: Tile, other: Tile, step: int) -> bool:
        """Whether, of two numbers, ``one`` can stand before ``other`` when going in a direction."""
        return one != other and step * (self._rank(other) - self._rank(one)) >= 0

    def _rank(self, tile: Tile) -> int:
        return rank(tile.colour, tile.value or 0, self.view.rules.tie)

    def _beside(self, spot: Spot, side: int) -> Iterator[tuple[Spot, Tile]]:
        """The tiles on one side, nearest first, up to and including the first face-up number."""
        if spot.at is not None:
            row = self.view.rows[spot.owner]
            for index in range(spot.at + side, len(row) if side == RIGHT else -1, side):
                if row[index].value != JOKER:
                    yield Spot(spot.owner, index, row[index].colour), row[index].tile
                    if row[index].value is not None:
                        return

    def _out_of_order(self, spot: Spot, value: int) -> Reason | None:
        tile = Tile(spot.colour, value)
        kinds: dict[int, Kind] = {LEFT: "above", RIGHT: "below"}
        for side, kind in kinds.items():
            for other, bound in self._beside(spot, side):
                if value != JOKER and bound.value is not None and not self._precedes(tile, bound, side):
                    return Reason(kind, (other,), (bound,))
        return None

    def _excluded_here(self, spot: Spot, value: int) -> Reason | None:
        slot = None if spot.at is None else self.view.rows[spot.owner][spot.at]
        if slot and value in slot.misses:
            return Reason("missed")
        if value not in self.view.rules.opening_values and not (slot.turn if slot else self.view.turn):
            return Reason("opening_joker")
        return None

    def _taken(self) -> Iterator[Step]:
        """A spot with one value left takes that tile away from the other spots."""
        for spot, values in self.left.items():
            if len(values) == 1:
                yield from self._reserve("taken", (spot,), values)

    def _shared(self) -> Iterator[Step]:
        """Some spots that have only as many values between them take those tiles away from the other spots."""
        for size in range(2, 5):
            for colour in Colour:
                few = [
                    spot
                    for spot, values in self.left.items()
                    if spot.colour == colour and len(values) <= size
                ]
                for spots in combinations(few, size):
                    if len(values := set[int]().union(*(self.left[spot] for spot in spots))) == size:
                        yield from self._reserve("shared", spots, values)

    def _reserve(self, kind: Kind, spots: tuple[Spot, ...], values: set[int]) -> Iterator[Step]:
        colour = spots[0].colour
        reason = Reason(kind, spots, tuple(Tile(colour, value) for value in sorted(values)))
        for other, left in self.left.items():
            if other.colour == colour and other not in spots:
                for value in sorted(left & values):
                    yield self._step(other, value, reason, self._all_of(spots))

    def _homes(self) -> Iterator[tuple[Tile, list[Spot]]]:
        """Each unseen tile that cannot be in the pool, with the spots that could hold it."""
        for tile in self._unseen:
            if not self.view.pool[tile.colour]:
                yield (
                    tile,
                    [s for s, left in self.left.items() if s.colour == tile.colour and tile.value in left],
                )

    def _only_place(self) -> Iterator[Step]:
        """A tile that must be somewhere, and fits only one spot, rules out that spot's other values."""
        for tile, spots in self._homes():
            if len(spots) == 1 and spots[0].at is not None:  # one spot in hand may stand for several tiles
                facts = [fact for fact in self._elsewhere(tile) if fact[0] != spots[0]]
                for value in sorted(self.left[spots[0]] - {tile.value}):
                    yield self._step(spots[0], value, Reason("only_place", tiles=(tile,)), facts)

    def _room(self) -> Iterator[Step]:
        """Rule out values that leave no room for the hidden tiles on one side. A step names as few as it can."""
        kinds: dict[int, Kind] = {LEFT: "room_left", RIGHT: "room_right"}
        for spot, values in self.left.items():
            for side, kind in kinds.items():
                hidden = [other for other, tile in self._beside(spot, side) if tile.value is None]
                open_values = sorted(values - {JOKER})
                for reach in range(len(hidden)):
                    if not open_values:
                        break
                    spots = hidden[reach::-1]
                    fillings = self._tightest(spots, -side)
                    for value in open_values.copy():
                        tile = Tile(spot.colour, value)
                        if fillings and all(
                            edge and not self._precedes(edge, tile, -side) for edge, _ in fillings
                        ):
                            open_values.remove(value)
                            _, tiles = min(
                                fillings, key=lambda filling: -side * self._rank(filling[0] or tile)
                            )
                            facts = [
                                (other, v)
                                for other, v in self._all_of(spots)
                                if v == JOKER or self._precedes(Tile(other.colour, v), tile, -side)
                            ]
                            yield self._step(
                                spot, value, Reason(kind, tuple(spots[::-side]), tiles[::-side]), facts
                            )

    def _tightest(self, spots: Sequence[Spot], step: int) -> list[tuple[Tile | None, tuple[Tile, ...]]]:
        """Fill spots in order, with numbers that rise (``step`` 1) or fall (-1) as little as they can.

        Returns one filling for each use of the jokers, as its last numbered tile and all its tiles.
        """
        fillings: list[tuple[Tile | None, tuple[Tile, ...]]] = [(None, ())]
        for spot in spots:
            tiles = [Tile(spot.colour, value) for value in sorted(self.left[spot] - {JOKER})[::step]]
            joker, longer = Tile(spot.colour, JOKER), []
            for edge, so_far in fillings:
                if tile := next((t for t in tiles if not edge or self._precedes(edge, t, step)), None):
                    longer.append((tile, (*so_far, tile)))
                if JOKER in self.left[spot] and joker not in so_far:
                    longer.append((edge, (*so_far, joker)))  # type: ignore[arg-type]
            fillings = list(longer)
        return fillings
