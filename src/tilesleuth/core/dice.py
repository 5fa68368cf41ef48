"""Random numbers for compiled games.

Each game has a generator of its own, so what it is dealt does not depend on threads or on other games.
"""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.game import new_random

Dice: TypeAlias = NDArray[np.uint64]
"""An array of one number, which is the state of a SplitMix64 generator."""


def new_dice(seed: int | None, *shape: int) -> Dice:
    """An array of independent generators with this shape, or a single one. A seed of ``None`` is a fresh one."""
    generator = np.random.default_rng(new_random(seed).getrandbits(128))
    return generator.integers(2**64, size=(*shape, 1), dtype=np.uint64)


@bare_kernel
def roll(dice: Dice, sides: int) -> int:
    """Advance the generator, and return a uniform number from 0 to ``sides - 1``. ``sides`` is at most 2**15."""
    dice[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = dice[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ bits >> np.uint64(31)) >> np.uint64(16)) * sides >> 48  # type: ignore[return-value]
