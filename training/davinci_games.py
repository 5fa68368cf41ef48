"""Compiled games of Da Vinci Code, in which the policy meets a varied field.

The learner has seat 0. Every player decides from `seen_tiles`, which holds only what its seat knows.
"""

from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats, Ints, Record, Records
from tilesleuth.core.compiled import kernel
from tilesleuth.core.dice import Dice
from tilesleuth.davinci.engine.candidates import MAX_BLUFFS, MAX_CANDIDATES, add_bluffs, list_candidates
from tilesleuth.davinci.engine.features import FEATURES, MOVE_START
from tilesleuth.davinci.engine.opponents import PLAIN_BLUFF_WEIGHT
from tilesleuth.davinci.engine.policy import sample_candidate, score_candidates
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    MAX_TILES,
    NO_SEAT,
    NO_VALUE,
    OVER,
    PLACE,
    REVEAL,
    ROW_TILE,
    STOP,
    GameState,
    Tiles,
    guess_choice,
    hidden_count,
    named_bias,
    opponents_of,
    seen_by,
    tile_odds,
)
from tilesleuth.davinci.engine.rules import deal, place_span, play, seen_tiles, tile_count
from tilesleuth.davinci.solver.counting import COLOURS, VALUES

LEARNER = 0
OPPONENTS = BASELINE, EXPERT, BLUFFER, SELF = range(4)
"""The kinds of opponent."""
PHASES = DRAW, PLACE, GUESS, REVEAL
KEPT_CANDIDATES = 8
"""The learner picks among at most this many candidates."""

# The critic's inputs are the position's features, then a flag for each kind of opponent and for each phase, then
# the chance that the learner's odds give to the opponents' true rows, plain and as a logarithm.
CRITIC_OPPONENT = MOVE_START
CRITIC_PHASE = CRITIC_OPPONENT + len(OPPONENTS)
CRITIC_TRUE_CHANCE = CRITIC_PHASE + len(PHASES)
CRITIC_LOG_TRUE_CHANCE = CRITIC_TRUE_CHANCE + 1
CRITIC_INPUTS = CRITIC_LOG_TRUE_CHANCE + 1


class Decision(Record):
    """One decision of the learner."""

    game: int
    phase: int
    candidates: int
    """How many it had."""
    chosen: int
    """The index of the one that it picked."""


class Experience(NamedTuple):
    """What the learner met in some games. All but ``wins`` have an entry for each of its decisions."""

    decisions: Records[Decision]
    features: Floats
    """``features[decision, candidate, feature]``"""
    critic_inputs: Floats
    """Only the critic, which is not shipped, is told anything that the learner cannot see."""
    wins: Floats
    """For each game, 1 if the learner won it and 0 if not."""


@kernel
def legal_places(tiles: Tiles, state: GameState) -> Ints:
    low, high = place_span(tiles, state)
    return np.arange(low, high + 1)


@kernel
def _rule_of_thumb(tiles: Tiles, state: GameState, opponent: int) -> int:
    """The choice of a close copy of ``baseline`` or ``expert``, or of an expert that bluffs and sometimes stops."""
    seat, scores = state.seat, np.zeros(VALUES * len(tiles))
    if state.phase == PLACE:
        places = legal_places(tiles, state)
        return int(places[np.random.randint(len(places))])
    if state.phase == DRAW:
        for colour in range(COLOURS):
            scores[colour] = 1.0 if state.pool[colour] else -99.0
        for tile in tiles:
            scores[tile.colour] += opponent != BASELINE and tile.value == NO_VALUE
    elif state.phase == REVEAL:
        odds = tile_odds(tiles, state, 1 << seat, seen_by(tiles, state, NO_SEAT), named_bias(tiles, 1.0))
        for i in range(len(tiles)):
            tile = tiles[i]
            if tile.owner == seat and not tile.face_up:
                scores[i] = 1 + (tile.turn == state.turn if opponent == BASELINE else odds[i, tile.value])
    else:
        bias = named_bias(tiles, 1.0 if opponent == BASELINE else 0.1 if opponent == EXPERT else 0.35)
        odds = tile_odds(tiles, state, opponents_of(tiles, seat), seen_by(tiles, state, seat), bias)
        for i in range(len(tiles)):
            for value in range(VALUES):
                scores[guess_choice(i, value)] = odds[i, value] * (tiles[i].value == NO_VALUE)
        if opponent == BLUFFER and scores.max() < 0.5:
            if state.has_hit and np.random.random() < 0.2:
                return STOP
            bluffs, half_known = np.zeros(MAX_BLUFFS, np.int64), np.full((len(tiles), VALUES), 0.5)
            if np.random.random() < 0.3 and add_bluffs(tiles, state, odds, half_known, bluffs, 0):
                return int(bluffs[0])
    for choice in range(len(scores)):
        if scores[choice] > 0:
            scores[choice] *= 1 + 1e-9 * np.random.random()
    return int(scores.argmax())


@kernel
def set_seed(seed: int) -> None:
    """Seed Numba's random generator for this thread."""
    np.random.seed(seed)


@kernel
def _write_critic_inputs(
    tiles: Tiles, state: GameState, opponent: int, features: Floats, odds: Floats, out: Floats
) -> None:
    """``tiles`` have their true values. ``features`` are any candidate's, and ``odds`` are the learner's."""
    for index in range(CRITIC_INPUTS):
        out[index] = features[index] if index < MOVE_START else 0.0
    out[CRITIC_OPPONENT + opponent] = out[CRITIC_PHASE + state.phase] = 1.0
    true_chance = 1.0
    for i in range(len(tiles)):
        if tiles[i].owner != state.seat and not tiles[i].face_up:
            true_chance *= odds[i, tiles[i].value]
    out[CRITIC_TRUE_CHANCE], out[CRITIC_LOG_TRUE_CHANCE] = 2 * true_chance, np.log(true_chance + 1e-4) / 4 + 1


@kernel
def play_games(
    states: Records[GameState],
    opponents: Ints,
    dice: Dice,
    networks: Floats,
    temperature: float,
    out: Experience,
) -> int:
    """Play one game for each state, against that game's kind of opponent, until the learner wins or is out.

    Fills ``out`` as far as it has room, and returns how many decisions it then holds.
    """
    choices, features = np.zeros(MAX_CANDIDATES, np.int64), np.zeros((MAX_CANDIDATES, FEATURES))
    board, kept = np.zeros(MAX_TILES, ROW_TILE), 0
    for game in range(len(states)):
        state, opponent = states[game], opponents[game]
        deal(board, state, dice)
        tiles = board[: tile_count(state)]
        while state.phase != OVER and hidden_count(tiles, LEARNER):
            seen = seen_tiles(tiles, state)
            places = legal_places(seen, state)
            if state.phase == PLACE and len(places) == 1:
                choice = places[0]
            elif state.seat != LEARNER and opponent != SELF:
                choice = _rule_of_thumb(seen, state, opponent)
            else:
                bias = named_bias(seen, PLAIN_BLUFF_WEIGHT)
                size, odds = list_candidates(seen, state, bias, places, choices, features)
                size = min(size, KEPT_CANDIDATES)
                chosen = sample_candidate(
                    score_candidates(networks[state.phase], features, size), temperature
                )
                choice = choices[chosen]
                if state.seat == LEARNER and kept < len(out.decisions):
                    decision = out.decisions[kept]
                    decision.game, decision.phase = game, state.phase
                    decision.candidates, decision.chosen = size, chosen
                    for candidate in range(KEPT_CANDIDATES):
                        for feature in range(FEATURES):
                            out.features[kept, candidate, feature] = features[candidate, feature]
                    _write_critic_inputs(tiles, state, opponent, features[0], odds, out.critic_inputs[kept])
                    kept += 1
            play(board, state, dice, choice)
            tiles = board[: tile_count(state)]
        out.wins[game] = state.phase == OVER and state.seat == LEARNER
    return kept
