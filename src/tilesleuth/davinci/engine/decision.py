"""Chooses a move: read the opponents, list the candidates, and let the policy pick one."""

from importlib.resources import files

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.candidates import MAX_CANDIDATES, list_candidates
from tilesleuth.davinci.engine.encoding import History, encode
from tilesleuth.davinci.engine.features import FEATURES
from tilesleuth.davinci.engine.opponents import read_opponents
from tilesleuth.davinci.engine.policy import sample_candidate, score_candidates
from tilesleuth.davinci.engine.position import STOP, GameState, Tiles
from tilesleuth.davinci.moves import Draw, Guess, Move, Place, Reveal, Stop
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.tiles import Colour
from tilesleuth.davinci.view import Phase, View

TEMPERATURE = 0.25
"""The policy is trained at 1. This keeps it closer to its best move, while it still cannot be predicted."""

with files(__package__).joinpath("policy.npy").open("rb") as _file:
    NETWORKS: Floats = np.load(_file).astype(np.float64)
    """The trained network of each phase, laid out as `policy` describes."""


@kernel
def _choose(
    tiles: Tiles,
    state: GameState,
    history: History,
    places: Ints,
    networks: Floats,
    temperature: float,
    effort: int,
    seed: int,
) -> int:
    np.random.seed(seed)
    choices, features = np.zeros(MAX_CANDIDATES, np.int64), np.zeros((MAX_CANDIDATES, FEATURES))
    bias = read_opponents(tiles, state, history, effort)
    size, _ = list_candidates(tiles, state, bias, places, choices, features)
    return int(
        choices[sample_candidate(score_candidates(networks[state.phase], features, size), temperature)]
    )


def choose_move(view: View, effort: int, seed: int, networks: Floats = NETWORKS) -> Move:
    """A legal move for the seat whose view this is, which must be due to draw, place, guess or reveal.

    Up to ``effort`` worlds are sampled before a guess, and a quarter as many before another move. The same
    arguments always give the same move.
    """
    tiles, state, history, spots = encode(view)
    places = np.array([move.index for move in view.legal_moves if type(move) is Place], np.int64)
    effort = effort if view.phase is Phase.GUESS else effort // 4
    choice = _choose(tiles, state, history, places, networks, TEMPERATURE, effort, seed)
    match view.phase:
        case Phase.DRAW:
            return Draw(Colour(choice))
        case Phase.PLACE:
            return Place(choice)
        case Phase.REVEAL:
            _, index = spots[choice]
            return Reveal(index)
    if choice == STOP:
        return Stop()
    tile_index, value = divmod(choice, VALUES)
    return Guess(*spots[tile_index], value)
