"""Reading opponents: which of their possible rows would have led them to the guesses that they made?

A player who sees low tiles in their own row guesses higher, and so on. For each sampled row we work
out the odds that its owner had at each of their guesses, and ask how likely that guess then was,
for a few kinds of player. The answer is folded into a bias for the solver.
"""

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.position import (
    COLOUR,
    COLUMNS,
    GAVE_DRAWN,
    GAVE_OTHER,
    PLAYERS,
    ROW,
    SEAT,
    TIE,
    TURN,
    UP,
    VALUE,
    named_bias,
    opponents,
    seen_by,
    slots_of,
    weigh,
)
from tilesleuth.davinci.solver.counting import sample
from tilesleuth.davinci.tiles import JOKER

GUESSER, LINE, NAMED_VALUE, WHEN = range(4)
"""The columns of ``guesses``. ``past[guess]`` is ``tiles`` as it stood; a tile not yet placed has row -1."""

PROPOSAL = 0.3
SHARPNESS = np.array([24.0, 24.0, 4.0, 1.0])
READS = np.array([0, 1, 1, 0])
STRAY = np.array([0.02, 0.02, 0.3, 0.15])
"""The kinds of player: one who counts, one who also reads guesses, one who also bluffs, and a casual one.
Each picks a guess in proportion to a power of its odds, or on a long shot strays to any that looks fair."""
NAIVE_PRIOR = np.array([0.7, 0.12, 0.1, 0.08])
OPEN_PRIOR = np.array([0.3, 0.35, 0.27, 0.08])
WILY_PRIOR = np.array([0.07, 0.45, 0.38, 0.1])
FAIR_GUESSES = 14
WORK = 120
"""How much counting each unit of effort allows, which bounds the time where worlds are dear."""


@kernel
def _likelihood(tiles: Ints, info: Ints, then: Ints, guess: Ints, values: Ints, out: Floats) -> int:
    """Multiply ``out`` by the chance of one guess for each kind of player. Gives a measure of the work done."""
    seen, stood, line, size = np.zeros(2, np.int64), np.empty((len(then), COLUMNS), np.int64), 0, 0
    for tile in range(len(then)):
        if then[tile, UP] or (tiles[tile, ROW] == guess[GUESSER] and tiles[tile, TURN] <= guess[WHEN]):
            seen[tiles[tile, COLOUR]] |= 1 << values[tile]
        if then[tile, ROW] >= 0:
            line = size if tile == guess[LINE] else line
            for column in range(COLUMNS):
                stood[size, column] = then[tile, column]
            size += 1
    stood = stood[:size]
    rows = opponents(stood, guess[GUESSER])
    for reads in range(2):
        odds = weigh(stood, info, rows, seen, named_bias(stood, 0.12 if reads else 1.0))
        best, totals = 1e-9, np.full(len(out), 1e-30)
        for tile in range(size):
            for value in range(13):
                best = max(best, odds[tile, value] * (not stood[tile, UP]))
        for kind in range(len(out)):
            if READS[kind] == reads:
                for tile in range(size):
                    for value in range(13):
                        if odds[tile, value] > 0 and not stood[tile, UP]:
                            totals[kind] += (odds[tile, value] / best) ** SHARPNESS[kind]
                stray = STRAY[kind] * (1.1 - best)
                honest = (odds[line, guess[NAMED_VALUE]] / best) ** SHARPNESS[kind] / totals[kind]
                out[kind] *= (1 - stray) * honest + stray / FAIR_GUESSES
    slots, _ = slots_of(stood, info, rows, seen)
    sizes = np.ones(2 + info[PLAYERS], np.int64)  # the places for each joker, then each row's states
    for slot in range(len(slots)):
        if slots[slot, 3] & (slots[slot, 3] - 1):
            sizes[slots[slot, 1]] += slots[slot, 3] >> JOKER
            sizes[2 + slots[slot, 0]] += 1
    return int(50 + sizes.prod())


@kernel
def read_minds(tiles: Ints, info: Ints, past: Ints, guesses: Ints, effort: int) -> Floats:
    """A bias under which the solver's odds allow for what the opponents' guesses say of their rows."""
    seat, bias = info[SEAT], named_bias(tiles, PROPOSAL)
    if not len(guesses) or not effort:
        return named_bias(tiles, 0.2)
    rows, seen = opponents(tiles, seat), seen_by(tiles, info, seat)
    slots, lines = slots_of(tiles, info, rows, seen)
    worlds = sample(slots, bias[lines], info[TIE], np.random.random((effort, 13)))

    known = {0: 1.0}  # the weight of each row that has been worked out, by a hash of it
    values, found, drawn = tiles[:, VALUE].copy(), np.zeros((len(tiles), 13)), np.zeros((len(tiles), 13))
    total, squares, used, work = 0.0, 0.0, 0, 0
    while used < len(worlds) and work < WORK * effort:
        for slot in range(len(lines)):
            values[lines[slot]] = worlds[used, slot]
        weight = 1.0
        for row in range(info[PLAYERS]):
            if not rows >> row & 1:
                continue
            key, proposed = row + 1, 1.0
            for tile in range(len(tiles)):
                if tiles[tile, ROW] == row and not tiles[tile, UP]:
                    key, proposed = key * 17 + values[tile], proposed * bias[tile, values[tile]]
            key = key * 4 + row
            if key not in known:
                naive = info[GAVE_DRAWN + row] > 1
                chances = (
                    WILY_PRIOR if info[GAVE_OTHER + row] else NAIVE_PRIOR if naive else OPEN_PRIOR
                ).copy()
                for guess in range(len(guesses)):
                    if guesses[guess, GUESSER] == row:
                        work += _likelihood(tiles, info, past[guess], guesses[guess], values, chances)
                known[key] = chances.sum() / proposed
            weight *= known[key]
        for tile in lines:
            found[tile, values[tile]] += weight
            drawn[tile, values[tile]] += 1
        total, squares, used = total + weight, squares + weight**2, used + 1

    if used < 20:  # too few to say anything
        return named_bias(tiles, 0.2)
    # Compare with the unweighted sample, so that its noise cancels, and trust a thin sample less.
    wanted = weigh(tiles, info, rows, seen, bias)
    doubt = 0.003 + squares / total**2
    for tile in lines:
        for value in range(13):
            wanted[tile, value] *= (found[tile, value] / total + doubt) / (drawn[tile, value] / used + doubt)
        wanted[tile] /= wanted[tile].sum()
    for _ in range(2):
        for tile in lines:
            if not tiles[tile, UP]:
                odds = weigh(tiles, info, rows, seen, bias)
                for value in range(13):
                    if odds[tile, value] > 0:
                        bias[tile, value] *= wanted[tile, value] / odds[tile, value]
    return bias
