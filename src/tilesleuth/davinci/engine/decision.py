"""One decision: read the opponents, describe the choices, and let the policy pick."""

from importlib.resources import files

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.encoding import encode
from tilesleuth.davinci.engine.features import FEATURES, MOST_CHOICES, describe
from tilesleuth.davinci.engine.opponents import read_minds
from tilesleuth.davinci.engine.policy import pick
from tilesleuth.davinci.engine.position import PHASE, STOP
from tilesleuth.davinci.moves import Draw, Guess, Move, Place, Reveal, Stop
from tilesleuth.davinci.tiles import Colour
from tilesleuth.davinci.view import Phase, View

TEMPERATURE = 0.25
"""Below 1 it sticks closer to its best choice than in training, but still cannot be foreseen."""

with files(__package__).joinpath("policy.npy").open("rb") as _file:
    NETWORKS: Floats = np.load(_file).astype(np.float64)


@kernel
def _choose(
    tiles: Ints,
    info: Ints,
    past: Ints,
    guesses: Ints,
    places: Ints,
    networks: Floats,
    heat: float,
    effort: int,
    seed: int,
) -> int:
    np.random.seed(seed)
    choices, features = np.zeros(MOST_CHOICES, np.int64), np.zeros((MOST_CHOICES, FEATURES))
    size, _ = describe(tiles, info, read_minds(tiles, info, past, guesses, effort), places, choices, features)
    return int(choices[pick(networks[info[PHASE]], features, size, heat)])


def think(view: View, effort: int, seed: int, networks: Floats = NETWORKS) -> Move:
    """A draw, a place, a guess or a reveal."""
    tiles, info, past, guesses, spots = encode(view)
    places = np.array([move.index for move in view.legal_moves if type(move) is Place], np.int64)
    effort = effort if view.phase is Phase.GUESS else effort // 4
    choice = _choose(tiles, info, past, guesses, places, networks, TEMPERATURE, effort, seed)
    match view.phase:
        case Phase.DRAW:
            return Draw(Colour(choice))
        case Phase.PLACE:
            return Place(choice)
        case Phase.REVEAL:
            return Reveal(spots[choice][1])
    return Stop() if choice == STOP else Guess(*spots[choice // 13], choice % 13)
