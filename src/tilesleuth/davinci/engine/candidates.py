"""The moves that are worth weighing at a decision, each with its features.

Every legal draw, place and reveal is a candidate. Of the many legal guesses, only the likeliest few are, with a
stop where that is legal, and with bluffs where no guess is safe.
"""

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.davinci.engine.features import (
    MOVE_START,
    TILE_START,
    GuessFeatures,
    draw_features,
    guess_features,
    move_feature,
    position_features,
    row_features,
    tile_features,
)
from tilesleuth.davinci.engine.knowledge import CERTAIN, knowledge_of
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    MAX_TILES,
    PLACE,
    ROW_TILE,
    STOP,
    GameState,
    Tiles,
    guess_choice,
    insert_hand,
)
from tilesleuth.davinci.solver.counting import COLOURS, NUMBERS, VALUES
from tilesleuth.davinci.tiles import JOKER

MAX_CANDIDATES = MAX_TILES + 1
MAX_HONEST_GUESSES = 5
MAX_BLUFFS = 2
BLUFF_BELOW = 0.75
"""Bluffs are candidates only if the likeliest guess has less than this chance."""

_IS_STOP = move_feature(GuessFeatures, "is_stop")


@kernel
def _honest_guesses(tiles: Tiles, state: GameState, odds: Floats, choices: Ints) -> int:
    """Write the likeliest guess at each opponent into ``choices``, then the likeliest of the rest.

    Ties are broken at random. Returns how many guesses were written.
    """
    scores, size = np.zeros(VALUES * len(tiles)), 0
    for i in range(len(tiles)):
        if tiles[i].owner != state.seat and not tiles[i].face_up:
            for value in range(VALUES):
                if odds[i, value] > 0:
                    scores[guess_choice(i, value)] = odds[i, value] * (1 + 1e-6 * np.random.random())
    for target in range(state.players + MAX_HONEST_GUESSES):  # past the last seat, any target will do
        best = -1
        for guess in range(len(scores)):
            fits = target >= state.players or tiles[guess // VALUES].owner == target
            if fits and scores[guess] > (scores[best] if best >= 0 else 0.0):
                best = guess
        if best >= 0 and size < MAX_HONEST_GUESSES:
            choices[size], scores[best] = best, 0.0
            size += 1
    return size


@kernel
def add_bluffs(
    tiles: Tiles, state: GameState, odds: Floats, reader_odds: Floats, choices: Ints, size: int
) -> int:
    """Append guesses that name our own tiles to the first ``size`` of ``choices``, and return the new size.

    It prefers the tiles that a reader half knows, and aims each bluff where the neighbouring values are
    likeliest, so that it looks honest. ``odds`` and ``reader_odds`` are as in `Knowledge`.
    """
    end = size + MAX_BLUFFS
    worth, bluffs = np.zeros(len(tiles)), np.zeros(len(tiles), np.int64)
    for own in range(len(tiles)):
        colour, value = tiles[own].colour, int(np.int64(tiles[own].value))
        if tiles[own].owner != state.seat or tiles[own].face_up or value == JOKER:
            continue
        if tiles[own].named >> value & 1:
            continue
        best = 0.0
        for i in range(len(tiles)):
            if tiles[i].owner != state.seat and not tiles[i].face_up and tiles[i].colour == colour:
                near = odds[i, max(0, value - 1)] + odds[i, min(NUMBERS - 1, value + 1)]
                if near > best and not tiles[i].misses >> value & 1:
                    best, bluffs[own] = near, guess_choice(i, value)
        worth[own] = (best > 0) * reader_odds[own, value] * (CERTAIN - reader_odds[own, value])
    while size < end and worth.max() > 0:
        own = int(worth.argmax())
        choices[size], worth[own] = bluffs[own], 0.0
        size += 1
    return size


@bare_kernel
def _store(values: tuple[float, ...], features: Floats, candidate: int, start: int) -> None:
    for index in range(len(values)):
        features[candidate, start + index] = values[index]


@kernel
def list_candidates(
    tiles: Tiles, state: GameState, bias: Floats, places: Ints, choices: Ints, features: Floats
) -> tuple[int, Floats]:
    """Write the candidates into ``choices``, and their features into ``features[candidate, feature]``.

    Both arrays need room for `MAX_CANDIDATES`. ``bias`` is our reading of the opponents, and ``places`` are the
    legal ones if a tile is to be placed. Returns the number of candidates, and our odds of the opponents' tiles.
    """
    known, size = knowledge_of(tiles, state, bias), 0
    features[:] = 0.0
    if state.phase == DRAW:
        for colour in range(COLOURS):
            if state.pool[colour]:
                choices[size] = colour
                _store(draw_features(tiles, state, known.odds, colour), features, size, MOVE_START)
                size += 1
    elif state.phase == PLACE:
        for index in places:
            after: Tiles = np.empty(len(tiles) + 1, ROW_TILE)
            for i in range(len(tiles)):
                after[i] = tiles[i]
            placed = insert_hand(after, len(tiles), state, index)
            after[placed].face_up = state.has_missed and state.penalty_drawn
            row, odds_after = row_features(after, state, known.not_held)
            choices[size] = index
            _store(row, features, size, MOVE_START)
            _store(tile_features(after, state, placed, odds_after, 0.0), features, size, TILE_START)
            size += 1
    elif state.phase == GUESS:
        size, best = _honest_guesses(tiles, state, known.odds, choices), 0.0
        for candidate in range(size):
            best = max(best, known.odds[divmod(choices[candidate], VALUES)])
        if best < BLUFF_BELOW:
            size = add_bluffs(tiles, state, known.odds, known.reader_odds, choices, size)
        for candidate in range(size):
            _store(
                guess_features(tiles, state, known, choices[candidate], best), features, candidate, MOVE_START
            )
        if state.has_hit:
            choices[size], features[size, _IS_STOP] = STOP, 1.0
            size += 1
    else:
        for i in range(len(tiles)):
            if tiles[i].owner == state.seat and not tiles[i].face_up:
                after = tiles.copy()
                after[i].face_up = True
                row, _ = row_features(after, state, known.not_held)
                tile = tile_features(
                    tiles, state, i, known.neutral_odds, known.reader_odds[i, tiles[i].value]
                )
                choices[size] = i
                _store(row, features, size, MOVE_START)
                _store(tile, features, size, TILE_START)
                size += 1
    position = position_features(tiles, state, known)
    for candidate in range(size):
        _store(position, features, candidate, 0)
    return size, known.odds
