"""The trained networks, and the compiled code that runs a layer of one. ``training/`` makes their weights."""

from importlib.resources import files
from typing import IO, NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats32
from tilesleuth.core.compiled import vector_kernel

CUTOFF, NO_CUTOFF = 4.0, 16.0
"""In play, an option is dropped if it is about 55 times less likely than the favourite. Training tries them all."""


class Networks(NamedTuple):
    """A layer is ``weights[input, output]``, with one more input at the end that is always 1."""

    policy_first: Floats32
    """The policy's three layers have a first axis more, for the phase. `policy` says what they give."""
    policy_second: Floats32
    policy_third: Floats32
    policy_mixing: Floats32
    """``policy_mixing[phase, unit, feature]`` is the weight of a private feature in a hidden unit."""
    value_first: Floats32
    """The three layers that give winning chances. `value` says what goes in."""
    value_second: Floats32
    value_third: Floats32
    cutoff: float = CUTOFF
    """The policy never picks an option whose score is this far below the best."""

    def weights(self) -> dict[str, Floats32]:
        return {name: part for name, part in self._asdict().items() if isinstance(part, np.ndarray)}


def read_networks(file: IO[bytes]) -> Networks:
    with np.load(file) as arrays:
        return Networks(**{name: arrays[name].astype(np.float32) for name in arrays})


def shipped_networks() -> Networks:
    with files(__package__).joinpath("networks.npz").open("rb") as file:
        return read_networks(file)


@vector_kernel
def layer(inputs: Floats32, weights: Floats32, is_rectified: bool) -> Floats32:
    """The outputs of a layer, for each row of inputs."""
    width = weights.shape[1]
    outputs = np.empty((len(inputs), width), np.float32)
    for row in range(len(inputs)):
        for unit in range(width):
            outputs[row, unit] = weights[-1, unit]
        for source in range(inputs.shape[1]):
            signal = inputs[row, source]
            if signal:
                for unit in range(width):
                    outputs[row, unit] += signal * weights[source, unit]
        if is_rectified:
            for unit in range(width):
                outputs[row, unit] = max(outputs[row, unit], np.float32(0))
    return outputs
