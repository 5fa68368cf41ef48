"""The small neural networks: one that scores the moves of each phase, and one that judges winning chances."""

from functools import cache
from importlib.resources import files
from typing import Annotated

import numpy as np

from tilesleuth.code777.engine.styles import CURVE_TERMS
from tilesleuth.code777.engine.table import OVER
from tilesleuth.core.arrays import Floats, Record
from tilesleuth.core.compiled import kernel

VALUE = OVER
"""The network that judges winning chances. The others have the number of their phase."""
NETWORKS, INPUTS, FIRST_UNITS, SECOND_UNITS = VALUE + 1, 80, 64, 32
CURVE_INPUTS = 23
WEIGHTS_FILE = "networks.npz"


class Networks(Record):
    """Each has two hidden layers of rectified units, and a direct path from its inputs to its output."""

    first: Annotated[Floats, (np.float32, (NETWORKS, INPUTS, FIRST_UNITS))]
    first_bias: Annotated[Floats, (np.float32, (NETWORKS, FIRST_UNITS))]
    second: Annotated[Floats, (np.float32, (NETWORKS, FIRST_UNITS, SECOND_UNITS))]
    second_bias: Annotated[Floats, (np.float32, (NETWORKS, SECOND_UNITS))]
    last: Annotated[Floats, (np.float32, (NETWORKS, SECOND_UNITS))]
    direct: Annotated[Floats, (np.float32, (NETWORKS, INPUTS))]
    bias: Annotated[Floats, (np.float32, (NETWORKS,))]
    curve: Annotated[Floats, (np.float32, (CURVE_INPUTS, CURVE_TERMS))]
    """No network, but a linear map from a seat's `public_features` to its `Belief.their_curve`."""


@cache
def shipped_networks() -> Networks:
    """The networks that ``master`` plays with. All callers share them, so they must not be changed."""
    networks = Networks.zeros(1)
    with files(__package__).joinpath(WEIGHTS_FILE).open("rb") as file, np.load(file) as arrays:
        for name in arrays:
            networks[name][0] = arrays[name]
    return networks[0]


@kernel
def evaluate(networks: Networks, which: int, inputs: Floats) -> float:
    first, second = np.empty(FIRST_UNITS, np.float32), np.empty(SECOND_UNITS, np.float32)
    output = networks.bias[which]
    for unit in range(FIRST_UNITS):
        first[unit] = networks.first_bias[which, unit]
    for unit in range(SECOND_UNITS):
        second[unit] = networks.second_bias[which, unit]
    for i in range(INPUTS):
        value = inputs[i]
        output += value * networks.direct[which, i]
        for unit in range(FIRST_UNITS):
            first[unit] += value * networks.first[which, i, unit]
    for i in range(FIRST_UNITS):
        value = max(first[i], np.float32(0))
        for unit in range(SECOND_UNITS):
            second[unit] += value * networks.second[which, i, unit]
    for unit in range(SECOND_UNITS):
        output += max(second[unit], np.float32(0)) * networks.last[which, unit]
    return float(output)
