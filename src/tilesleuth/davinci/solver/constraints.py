"""Turns what a seat sees into the arrays that `counting` takes. Import this late: it loads NumPy and Numba."""

from array import array
from collections.abc import Sequence
from functools import cache

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.errors import ContradictionError
from tilesleuth.core.patience import say_if_compiling
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver import counting
from tilesleuth.davinci.tiles import JOKER, Row, Slot, Tile

_NEUTRAL = np.ones((counting.COLOURS * counting.VALUES, counting.VALUES))
_FIELDS = len(counting.SLOT.names or ())


@cache
def load_solver() -> None:
    """Count once, so that the kernels are loaded."""
    with say_if_compiling("Getting the Da Vinci Code odds ready. The first time, this takes some seconds."):
        for kernel in counting.count, counting.fits:
            kernel(counting.SlotConstraint.zeros(0), _NEUTRAL, counting.BLACK_LEFT)


class Constraints:
    """What is known of the rows, ready to be counted or sampled.

    ``rows`` and ``hands`` are by seat, as in a view. Rows without an unknown tile only take values out of play.
    """

    def __init__(self, rules: Rules, rows: Sequence[Row], hands: Sequence[Sequence[Tile]]) -> None:
        load_solver()
        self.tie = counting.TIES[rules.tie]
        self.unseen = unseen = [rules.value_bits] * counting.COLOURS
        """For each colour, a bit for each value that is not in sight."""
        open_rows = []
        for owner, row in enumerate(rows):
            is_open = False
            for slot in row:
                if slot.value is None:
                    is_open = True
                else:
                    unseen[slot.colour] &= ~(1 << slot.value)
            if is_open:
                open_rows.append(owner)
            for colour, value in hands[owner]:
                if value is not None:
                    unseen[colour] &= ~(1 << value)

        self.unknown: list[tuple[int, int, int, Slot]] = []
        """For each unknown tile: its index in ``slots``, its owner, its index in its row, and its `Slot`."""
        opening = -1 if rules.opening_jokers else ~(1 << JOKER)
        cells: list[
            int
        ] = []  # the fields of one `SlotConstraint` after another, which is the fastest way to make them
        for number, owner in enumerate(open_rows):
            for index, slot in enumerate(rows[owner]):
                colour, value, _, turn, misses = slot
                if value is None:
                    self.unknown.append((len(cells) // _FIELDS, owner, index, slot))
                    allowed = unseen[colour] if turn else unseen[colour] & opening
                    for missed in misses:
                        allowed &= ~(1 << missed)
                else:
                    allowed = 1 << value
                cells += (number, colour, turn, allowed)
        self.slots: counting.Slots = np.frombuffer(array("q", cells), counting.SLOT)

    def neutral_bias(self) -> Floats:
        """A new bias of all ones, for the caller to change and pass to `count`."""
        return _NEUTRAL[: len(self.slots)].copy()

    def fit(self) -> bool:
        """Whether any world fits them."""
        return counting.fits(self.slots, _NEUTRAL, self.tie)

    def count(self, bias: Floats = _NEUTRAL) -> Floats:
        """The totals of `counting.count`. Raises `ContradictionError` if no world fits."""
        totals = counting.count(self.slots, bias, self.tie)
        if not totals[0].any():
            raise ContradictionError
        return totals

    def sample(self, count: int, rng: np.random.Generator) -> Ints:
        """``count`` worlds from `counting.sample`, by neutral odds. Raises `ContradictionError` if none fits."""
        with say_if_compiling(
            "Getting the Da Vinci Code sampler ready. The first time, this takes some seconds."
        ):
            worlds = counting.sample(self.slots, _NEUTRAL, self.tie, rng.random((count, counting.VALUES)))
        if len(worlds) < count:
            raise ContradictionError
        return worlds
