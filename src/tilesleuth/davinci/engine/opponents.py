"""Reading the opponents: which of their possible rows would have led them to the guesses that they made?

A player who sees low tiles in their own row guesses higher, and so on. For each sampled row we work out the odds
that its owner had at each of their guesses, and ask how likely that guess then was, for a few types of player. The
answer is folded into a bias for the solver.
"""

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.encoding import History, PastGuess
from tilesleuth.davinci.engine.knowledge import READER_BLUFF_WEIGHT
from tilesleuth.davinci.engine.position import (
    NO_SEAT,
    GameState,
    Tiles,
    named_bias,
    opponents_of,
    seen_by,
    slots_of,
    tile_odds,
)
from tilesleuth.davinci.solver.counting import COLOURS, VALUES, Slots, sample
from tilesleuth.davinci.tiles import JOKER

# Each of these arrays has an entry for each type of player: one who counts, one who also reads guesses, one who
# also bluffs, and a casual one.
SHARPNESS = np.array([24.0, 24.0, 4.0, 1.0])
"""The player picks a guess in proportion to this power of its odds."""
READS_GUESSES = np.array([0, 1, 1, 0])
"""Whether the player's odds allow for others seldom holding what they name."""
STRAY_RATE = np.array([0.02, 0.02, 0.3, 0.15])
"""How often, when no guess is likely, the player instead picks any of `PLAUSIBLE_GUESSES` guesses."""
NAIVE_PRIOR = np.array([0.7, 0.12, 0.1, 0.08])
"""The shares of the types among players who have paid for two or more misses, always with the drawn tile."""
CAREFUL_PRIOR = np.array([0.07, 0.45, 0.38, 0.1])
"""Their shares among players who have paid for a miss with another tile."""
DEFAULT_PRIOR = np.array([0.3, 0.35, 0.27, 0.08])

PLAUSIBLE_GUESSES = 14
SAMPLING_BLUFF_WEIGHT = 0.3
"""Worlds are sampled under `named_bias` with this weight, which is then divided out again."""
PLAIN_BLUFF_WEIGHT = 0.2
"""The weight for `named_bias` when that is all the reading there is."""
FEWEST_WORLDS = 20
"""A smaller sample says too little to be used."""
COST_PER_EFFORT = 120
"""How much `_counting_cost` each unit of effort allows. It bounds the time where worlds are slow to weigh."""


@kernel
def _counting_cost(slots: Slots, players: int) -> int:
    """A rough measure of the solver's work: the places for each joker, times the states of each row."""
    sizes = np.ones(COLOURS + players, np.int64)
    for slot in slots:
        if slot.allowed & (slot.allowed - 1):  # it has more than one value
            sizes[slot.colour] += slot.allowed >> JOKER
            sizes[COLOURS + slot.row] += 1
    return int(50 + sizes.prod())


@kernel
def _weigh_guess(
    tiles: Tiles, state: GameState, before: Tiles, guess: PastGuess, values: Ints, weights: Floats
) -> int:
    """Multiply the weight of each type of player by the chance that it makes one guess. Returns the cost.

    ``before`` is the tiles as they stood at the guess, and ``values`` is what each tile is supposed to be.
    """
    seen, placed, target, size = np.zeros(COLOURS, np.int64), before.copy(), 0, 0
    for i in range(len(before)):
        if before[i].face_up or (tiles[i].owner == guess.guesser and tiles[i].turn <= guess.draws):
            seen[tiles[i].colour] |= 1 << values[i]
        if before[i].owner != NO_SEAT:
            target = size if i == guess.tile_index else target
            placed[size] = before[i]
            size += 1
    placed = placed[:size]
    seats = opponents_of(placed, guess.guesser)
    for reads in range(2):
        odds = tile_odds(
            placed, state, seats, seen, named_bias(placed, READER_BLUFF_WEIGHT if reads else 1.0)
        )
        best = 1e-9
        for i in range(size):
            for value in range(VALUES):
                best = max(best, odds[i, value] * (not placed[i].face_up))
        for player_type in range(len(weights)):
            if READS_GUESSES[player_type] == reads:
                sharpness, total = SHARPNESS[player_type], 1e-30
                for i in range(size):
                    for value in range(VALUES):
                        if odds[i, value] > 0 and not placed[i].face_up:
                            total += (odds[i, value] / best) ** sharpness
                stray = STRAY_RATE[player_type] * (1.1 - best)
                honest = (odds[target, guess.value] / best) ** sharpness / total
                weights[player_type] *= (1 - stray) * honest + stray / PLAUSIBLE_GUESSES
    slots, _ = slots_of(placed, state, seats, seen)
    return _counting_cost(slots, state.players)


@kernel
def _row_likelihood(
    tiles: Tiles, state: GameState, history: History, seat: int, values: Ints
) -> tuple[float, int]:
    """The chance that a seat makes all its past guesses if the tiles have these values, and what that cost."""
    is_naive = state.revealed_drawn[seat] > 1
    weights = (
        CAREFUL_PRIOR if state.revealed_other[seat] else NAIVE_PRIOR if is_naive else DEFAULT_PRIOR
    ).copy()
    cost = 0
    for number in range(len(history.guesses)):
        guess = history.guesses[number]
        if guess.guesser == seat:
            cost += _weigh_guess(tiles, state, history.tiles_before[number], guess, values, weights)
    return weights.sum(), cost


@kernel
def read_opponents(tiles: Tiles, state: GameState, history: History, effort: int) -> Floats:
    """A bias under which `tile_odds` allows for what the opponents' guesses say about their rows.

    It samples up to ``effort`` worlds with Numba's random generator, which the caller seeds.
    """
    if not len(history.guesses) or not effort:
        return named_bias(tiles, PLAIN_BLUFF_WEIGHT)
    bias = named_bias(tiles, SAMPLING_BLUFF_WEIGHT)
    seats, seen = opponents_of(tiles, state.seat), seen_by(tiles, state, state.seat)
    slots, tile_indices = slots_of(tiles, state, seats, seen)
    worlds = sample(slots, bias[tile_indices], state.tie, np.random.random((effort, VALUES)))

    values = np.empty(len(tiles), np.int64)
    for i in range(len(tiles)):
        values[i] = tiles[i].value
    row_weights = {0: 1.0}  # of the rows that have been weighed, by a hash of their values and seat
    weighted, unweighted = np.zeros((len(tiles), VALUES)), np.zeros((len(tiles), VALUES))
    total, squares, used, cost = 0.0, 0.0, 0, 0
    while used < len(worlds) and cost < COST_PER_EFFORT * effort:
        for slot in range(len(slots)):
            values[tile_indices[slot]] = worlds[used, slot]
        weight = 1.0
        for seat in range(state.players):
            if not seats >> seat & 1:
                continue
            key, sampling_weight = seat + 1, 1.0
            for i in range(len(tiles)):
                if tiles[i].owner == seat and not tiles[i].face_up:
                    key, sampling_weight = key * 17 + values[i], sampling_weight * bias[i, values[i]]
            key = key * 4 + seat
            if key not in row_weights:
                likelihood, row_cost = _row_likelihood(tiles, state, history, seat, values)
                row_weights[key] = likelihood / sampling_weight
                cost += row_cost
            weight *= row_weights[key]
        for i in tile_indices:
            weighted[i, values[i]] += weight
            unweighted[i, values[i]] += 1
        total, squares, used = total + weight, squares + weight**2, used + 1
    if used < FEWEST_WORLDS:
        return named_bias(tiles, PLAIN_BLUFF_WEIGHT)

    # Compare with the unweighted sample, so that its noise cancels, and trust a thin sample less.
    wanted = tile_odds(tiles, state, seats, seen, bias)
    doubt = 0.003 + squares / total**2
    for i in tile_indices:
        for value in range(VALUES):
            wanted[i, value] *= (weighted[i, value] / total + doubt) / (unweighted[i, value] / used + doubt)
        wanted[i] /= wanted[i].sum()
    # Two rounds of iterative proportional fitting find a bias that gives about those odds.
    for _ in range(2):
        for i in tile_indices:
            if not tiles[i].face_up:
                odds = tile_odds(tiles, state, seats, seen, bias)
                for value in range(VALUES):
                    if odds[i, value] > 0:
                        bias[i, value] *= wanted[i, value] / odds[i, value]
    return bias
