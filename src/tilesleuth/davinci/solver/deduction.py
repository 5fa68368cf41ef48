"""Ruling values out the way a person does: by the simplest argument that applies, round after round."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from itertools import combinations
from math import comb

from tilesleuth.davinci.solver.budget import Budget
from tilesleuth.davinci.solver.reasons import Fact, Kind, Reason, Spot, Step, groundwork
from tilesleuth.davinci.solver.room import Room, Values
from tilesleuth.davinci.tiles import Colour, Tile
from tilesleuth.davinci.view import View


class Deduction:
    """The values that each hidden tile may still have, and the steps that have ruled out the others."""

    def __init__(self, view: View, spots: Sequence[Spot], budget: Budget) -> None:
        self.view = view
        self.left = dict.fromkeys(spots, frozenset(view.rules.values))
        """The values that are not ruled out yet."""
        self.steps: list[Step] = []
        self._budget = budget
        self._room = Room(view, spots, budget)
        self._depths: dict[Fact, int] = {}
        self._unseen = sorted(set(view.rules.tiles) - view.known_tiles())

    @classmethod
    def start(cls, view: View, spots: Sequence[Spot], budget: Budget) -> Deduction:
        """Begin with the steps of depth 0: those that follow from what is in sight, without another hidden tile."""
        deduction = cls(view, spots, budget)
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
            if (reason := seen.get(Tile(spot.colour, value)) or deduction._room.out_of_order(spot, value))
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
                self.left[step.spot] -= {step.value}
                self._depths[step.spot, step.value] = step.depth
                self.steps.append(step)
        return len(self.steps) > before

    def advance(self) -> bool:
        """Apply one round of the simplest kind of argument that rules anything out. Returns whether any did."""
        self._budget.spend(2 * len(self.left))
        return (
            self.accept(sorted([*self._taken(), *self._no_room()], key=lambda step: step.depth))
            or self.accept(self._only_place())
            or self.accept(self._shared())
        )

    def refute(self, spot: Spot, value: int) -> Step | None:
        """Suppose that a spot has a value. If that leads to a dead end, return the step that rules the value out.

        It gives up when the budget is exhausted.
        """
        trial = self._supposing(spot, value)
        while not (end := trial._dead_end()):
            if self._budget.exhausted or not trial.advance():
                return None
        reason, facts = end
        new = trial.steps
        steps = groundwork([step for step in new if (step.spot, step.value) in facts], new)
        needs = [*facts, *(fact for step in steps for fact in step.needs)]
        return self._step(spot, value, Reason(reason.kind, reason.spots, reason.tiles, tuple(steps)), needs)

    def _supposing(self, spot: Spot, value: int) -> Deduction:
        """A copy in which a spot has a value. Its `steps` are only those that follow from that."""
        trial = copy(self)
        trial.left, trial.steps = {**self.left, spot: frozenset([value])}, []
        trial._depths = self._depths.copy()
        return trial

    def _dead_end(self) -> tuple[Reason, list[Fact]] | None:
        """A spot with no value or a tile with no place, if there is one, with the facts that show it."""
        for spot, values in self.left.items():
            if not values:
                return Reason("starves", (spot,)), self._all_of([spot])
        for tile, spots in self._homes():
            if not spots:
                return Reason("strands", tiles=(tile,)), self._elsewhere(tile)
        return None

    def _step(self, spot: Spot, value: int, reason: Reason, facts: Sequence[Fact]) -> Step:
        """A step that rests on those of ``facts`` that are established."""
        self._budget.spend(6 + len(facts) // 4)
        needs = tuple(dict.fromkeys(fact for fact in facts if fact in self._depths))
        return Step(spot, value, reason, 1 + max((self._depths[fact] for fact in needs), default=0), needs)

    def _all_of(self, spots: Iterable[Spot]) -> list[Fact]:
        return [(spot, value) for spot in spots for value in self.view.rules.values]

    def _elsewhere(self, tile: Tile) -> list[Fact]:
        return [(spot, tile.value or 0) for spot in self.left if spot.colour == tile.colour]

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
                self._budget.spend(2 * comb(len(few), size))
                for spots in combinations(few, size):
                    if len(values := frozenset[int]().union(*(self.left[spot] for spot in spots))) == size:
                        yield from self._reserve("shared", spots, values)

    def _reserve(self, kind: Kind, spots: tuple[Spot, ...], values: Values) -> Iterator[Step]:
        self._budget.spend(len(self.left) // 2)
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
                self._budget.spend(len(self.left) // 4)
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

    def _no_room(self) -> Iterator[Step]:
        """Rule out values that leave no room for the hidden tiles on one side."""
        for spot in self.left:
            for value, reason, facts in self._room.squeezes(spot, self.left):
                yield self._step(spot, value, reason, facts)
