"""A flat array made of named blocks."""

from collections.abc import Iterable
from itertools import accumulate
from math import prod
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.errors import TilesleuthError


class Block(NamedTuple):
    name: str
    shape: tuple[int, ...]
    high: int = 1
    """No entry is larger than this, and none is below 0."""

    def only_if(self, wanted: object) -> "Block":
        """This block if it is wanted, and otherwise an empty one of the same name."""
        return self if wanted else Block(self.name, (0,))


class Layout:
    """Where each block of an observation, or each kind of action, stands."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        listed = list(blocks)
        *starts, self.size = accumulate((prod(block.shape) for block in listed), initial=0)
        self.starts = {block.name: start for block, start in zip(listed, starts, strict=True)}
        """Where each block begins. One that the rules have no use for is empty, but has a start."""
        self.blocks = tuple(block for block in listed if prod(block.shape))

    @property
    def high(self) -> NDArray[np.int64]:
        """The upper bound of each entry."""
        return np.repeat([block.high for block in self.blocks], [prod(block.shape) for block in self.blocks])

    def split(self, array: NDArray[Any]) -> dict[str, NDArray[Any]]:
        """The blocks of an array by name, each in its shape. Leading axes are kept, and nothing is copied."""
        if array.shape[-1:] != (self.size,):
            raise TilesleuthError(
                f"this layout has {self.size} entries, and the array's shape is {array.shape}"
            )
        return {
            name: array[..., self.starts[name] :][..., : prod(shape)].reshape(array.shape[:-1] + shape)
            for name, shape, _ in self.blocks
        }

    def __repr__(self) -> str:
        return (
            f"<Layout of {self.size}: {', '.join(f'{name}{list(shape)}' for name, shape, _ in self.blocks)}>"
        )
