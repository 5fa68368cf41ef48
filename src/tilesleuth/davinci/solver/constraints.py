"""From a view to the kernel's arrays. Import this late: it loads NumPy and Numba."""

from collections.abc import Sequence
from contextlib import nullcontext

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.errors import ContradictionError
from tilesleuth.core.patience import say_if_slow
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import JOKER, Row, Slot, Tile

with say_if_slow("Loading the Da Vinci Code solver. Its first use compiles it, and takes longer."):
    from tilesleuth.davinci.solver import counting

    _EVEN = np.ones((26, 13))
    counting.count(np.zeros((0, 4), np.int64), _EVEN, 0)

TIES = {"black": counting.BLACK_LEFT, "white": counting.WHITE_LEFT, "free": counting.FREE}


class Tables:
    """What is known of the rows, ready to be counted or sampled."""

    def __init__(self, rules: Rules, rows: Sequence[Row], hands: Sequence[Sequence[Tile]]) -> None:
        self.tie = TIES[rules.tie]
        self.unseen = unseen = [rules.value_bits] * 2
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
        """For each unknown tile: its line in the arrays, its owner, its index and its slot."""
        opening = -1 if rules.opening_jokers else ~(1 << JOKER)
        cells: list[int] = []
        for number, owner in enumerate(open_rows):
            for index, slot in enumerate(rows[owner]):
                colour, value, _, turn, misses = slot
                if value is None:
                    self.unknown.append((len(cells) // 4, owner, index, slot))
                    allowed = unseen[colour] if turn else unseen[colour] & opening
                    for missed in misses:
                        allowed &= ~(1 << missed)
                else:
                    allowed = 1 << value
                cells += (number, colour, turn, allowed)
        self.slots: Ints = np.fromiter(cells, np.int64, len(cells)).reshape(-1, 4)

    def even_bias(self) -> Floats:
        return _EVEN[: len(self.slots)].copy()

    def count(self, bias: Floats = _EVEN) -> Floats:
        """See `counting.count`."""
        totals = counting.count(self.slots, bias, self.tie)
        if not totals[0].any():
            raise ContradictionError
        return totals

    def sample(self, count: int, rng: np.random.Generator) -> Ints:
        """See `counting.sample`."""
        is_loaded = counting.sample.signatures  # type: ignore[attr-defined]
        notice = "Loading the Da Vinci Code sampler. Its first use compiles it, and takes longer."
        with nullcontext() if is_loaded else say_if_slow(notice):
            worlds = counting.sample(self.slots, _EVEN, self.tie, rng.random((count, 13)))
        if len(worlds) < count:
            raise ContradictionError
        return worlds
