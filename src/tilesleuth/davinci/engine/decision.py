"""Weighs the moves: read the opponents, list the candidates, and let the policy score them."""

from collections import defaultdict
from importlib.resources import files

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.candidates import MAX_CANDIDATES, list_candidates
from tilesleuth.davinci.engine.encoding import Encoded, History, encode
from tilesleuth.davinci.engine.features import FEATURES
from tilesleuth.davinci.engine.opponents import read_opponents
from tilesleuth.davinci.engine.policy import score_candidates
from tilesleuth.davinci.engine.position import GUESS, STOP, GameState, Tiles
from tilesleuth.davinci.moves import Draw, Guess, Move, Place, Reveal, Stop
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.tiles import Colour
from tilesleuth.davinci.view import Phase, View

TEMPERATURE = 0.25
"""The policy is trained at 1. This keeps it closer to its best move, while it still cannot be predicted."""
TIE_BREAKS = 8
"""Where guesses tie for a place among the candidates, the probabilities are averaged over this many lists."""

with files(__package__).joinpath("policy.npy").open("rb") as _file:
    NETWORKS: Floats = np.load(_file).astype(np.float64)
    """The trained network of each phase, laid out as `policy` describes."""


@kernel
def _read(tiles: Tiles, state: GameState, history: History, effort: int, seed: int) -> Floats:
    np.random.seed(seed)
    return read_opponents(tiles, state, history, effort)


@kernel
def _score(
    tiles: Tiles, state: GameState, bias: Floats, places: Ints, networks: Floats, seed: int
) -> tuple[Ints, Floats, bool]:
    """The candidates, their scores, and whether a guess that was left out is as likely as one of them."""
    np.random.seed(seed)
    choices, features = np.zeros(MAX_CANDIDATES, np.int64), np.zeros((MAX_CANDIDATES, FEATURES))
    size, odds = list_candidates(tiles, state, bias, places, choices, features)
    is_tied = False
    if state.phase == GUESS:
        left_out = np.zeros(VALUES * len(tiles))
        for guess in range(len(left_out)):
            left_out[guess] = odds[divmod(guess, VALUES)] * (not tiles[guess // VALUES].face_up)
        guesses = choices[: size - state.has_hit]
        for guess in guesses:
            left_out[guess] = 0.0
        for guess in guesses:
            listed = odds[divmod(guess, VALUES)]
            for chance in left_out:
                is_tied |= abs(chance - listed) < 1e-6 * listed
    return choices[:size], score_candidates(networks[state.phase], features, size), is_tied


def move_probabilities(view: View, effort: int, networks: Floats = NETWORKS) -> dict[Move, float]:
    """How often to make each move, for a seat that is due to draw, place, guess or reveal.

    Up to ``effort`` worlds are sampled before a guess, and a quarter as many before another move. The samples are
    seeded from the position, so the same arguments always give the same answer.
    """
    position = encode(view)
    effort = effort if view.phase is Phase.GUESS else effort // 4
    bias = _read(position.tiles, position.state, position.history, effort, len(view.events))
    return probabilities_under(view, position, bias, networks)


def probabilities_under(
    view: View, position: Encoded, bias: Floats, networks: Floats = NETWORKS
) -> dict[Move, float]:
    """The same for a seat whose reading of its opponents is ``bias``. ``position`` is the view, encoded."""
    places = np.array([move.index for move in view.legal_moves if type(move) is Place], np.int64)
    totals: defaultdict[int, float] = defaultdict(float)
    for number in range(TIE_BREAKS):
        seed = TIE_BREAKS * len(view.events) + number
        choices, scores, is_tied = _score(position.tiles, position.state, bias, places, networks, seed)
        weights = np.exp((scores - scores.max()) / TEMPERATURE)
        for choice, chance in zip(choices.tolist(), (weights / weights.sum()).tolist(), strict=True):
            totals[choice] += chance
        if not is_tied:
            break
    total = sum(totals.values())
    return {_move(view, position, choice): chance / total for choice, chance in totals.items() if chance}


def _move(view: View, position: Encoded, choice: int) -> Move:
    match view.phase:
        case Phase.DRAW:
            return Draw(Colour(choice))
        case Phase.PLACE:
            return Place(choice)
        case Phase.REVEAL:
            _, index = position.spots[choice]
            return Reveal(index)
    if choice == STOP:
        return Stop()
    tile_index, value = divmod(choice, VALUES)
    return Guess(*position.spots[tile_index], value)
