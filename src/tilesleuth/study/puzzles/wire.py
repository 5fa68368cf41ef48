"""The steps of a worked solution as typed JSON."""

from typing import NotRequired, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.code777.cards import Answer
from tilesleuth.code777.wire.inferences import Code777Inference
from tilesleuth.davinci.wire.odds import DaVinciSpot, DaVinciStep
from tilesleuth.davinci.wire.walkthrough import DaVinciLine


class DaVinciStage(DaVinciSpot):
    """A step in solving a Da Vinci Code puzzle: the tile at this spot is found."""

    tile: str
    """The tile as records write it, such as "B7"."""
    steps: list[DaVinciStep]
    """The deductions that rule out its other values."""
    lines: list[DaVinciLine]
    """The same for a reader: each line rests only on the lines above it and on the tiles found so far."""


class Code777Corollary(TypedDict):
    """What a step says about single tiles, given the tiles in sight and at most one earlier step."""

    using: int | None
    """The index of that earlier step."""
    holds: list[str]
    """The rack has at least one tile of each of these kinds, colours or numbers."""
    lacks: list[str]
    """The kinds of tile that it does not have."""


class Code777Stage(TypedDict):
    """A step in solving a Code 777 puzzle. The first uses the tiles in sight, and each later one uses an answer."""

    unseen: NotRequired[dict[str, int]]
    """In the first step: how many of each tile the solver cannot see."""
    at: NotRequired[int]
    """The index of the answer among the puzzle's events."""
    without: NotRequired[Answer]
    """What the answer would have been without the solver's rack."""
    inference: NotRequired[Code777Inference]
    """What the answer proves about the solver's rack."""
    corollaries: NotRequired[list[Code777Corollary]]
    struck: NotRequired[list[list[str]]]
    """Those of the `racks` of the step before that do not fit the answer."""
    ruled_out: NotRequired[list[str]]
    """The codes that were possible before this step, and are not after it."""
    racks: NotRequired[list[list[str]]]
    """The racks that are still possible after this step. Empty if there are too many to list."""
    codes: list[str]
    """The codes that are still possible after this step."""


StageJson: TypeAlias = DaVinciStage | Code777Stage
