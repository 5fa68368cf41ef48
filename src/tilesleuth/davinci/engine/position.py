"""What one seat knows, as arrays for compiled code, and the odds that follow from them.

``tiles`` has a line for each tile in a row, row by row from low to high. ``info`` has the rest.
"""

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.solver.counting import count
from tilesleuth.davinci.tiles import JOKER

ROW, COLOUR, TURN, VALUE, UP, MISSES, NAMED = range(7)
"""The columns of ``tiles``. VALUE is -1 if unknown. NAMED has a bit for each value of this colour that
the owner has named in a miss while holding this tile."""
COLUMNS = 7

PLAYERS, SEAT, PHASE, NOW, HAS_HIT, HAS_MISSED, HAND_COLOUR, HAND_VALUE = range(8)
VALUE_BITS, OPENING_JOKERS, TIE, PENALTY_DRAWN, INSERT_LAST, POOL = range(8, 14)
GAVE_DRAWN, GAVE_OTHER = 15, 19
"""The entries of ``info``. POOL has two. The last two have four each: how often each seat, given the
choice, has paid for a miss with the tile that it had just drawn, or with another."""
INFO = 23

DRAW, PLACE, GUESS, REVEAL = range(4)
STOP = -1
"""Of the other moves, a guess is ``13 * line + value``, a draw a colour, a place an index, and a reveal a line."""


@kernel
def hidden_in(tiles: Ints, row: int) -> int:
    total = 0
    for tile in range(len(tiles)):
        total += tiles[tile, ROW] == row and not tiles[tile, UP]
    return total


@kernel
def seen_by(tiles: Ints, info: Ints, seat: int) -> Ints:
    """For each colour, a bit for each value that a seat sees. With -1, those that everyone sees."""
    seen = np.zeros(2, np.int64)
    for tile in range(len(tiles)):
        if tiles[tile, UP] or tiles[tile, ROW] == seat:
            seen[tiles[tile, COLOUR]] |= 1 << tiles[tile, VALUE]
    if seat == info[SEAT] and info[HAND_VALUE] >= 0:
        seen[info[HAND_COLOUR]] |= 1 << info[HAND_VALUE]
    return seen


@kernel
def slots_of(tiles: Ints, info: Ints, rows: int, seen: Ints) -> tuple[Ints, Ints]:
    """The solver's slots for the rows with a bit in ``rows``, and each slot's line in ``tiles``."""
    slots, lines = np.empty((len(tiles), 4), np.int64), np.empty(len(tiles), np.int64)
    size, number, last = 0, -1, -1
    for tile in range(len(tiles)):
        row, colour = tiles[tile, ROW], tiles[tile, COLOUR]
        if rows >> row & 1:
            number, last = number + (row != last), row
            allowed = info[VALUE_BITS] & ~seen[colour] & ~tiles[tile, MISSES]
            if tiles[tile, UP]:
                allowed = 1 << tiles[tile, VALUE]
            elif not tiles[tile, TURN] and not info[OPENING_JOKERS]:
                allowed &= ~(1 << JOKER)
            slots[size, 0], slots[size, 1], slots[size, 2], slots[size, 3] = (
                number,
                colour,
                tiles[tile, TURN],
                allowed,
            )
            lines[size] = tile
            size += 1
    return slots[:size], lines[:size]


@kernel
def opponents(tiles: Ints, seat: int) -> int:
    """A bit for each other row that is still in."""
    rows = 0
    for tile in range(len(tiles)):
        if tiles[tile, ROW] != seat and not tiles[tile, UP]:
            rows |= 1 << tiles[tile, ROW]
    return rows


@kernel
def weigh(tiles: Ints, info: Ints, rows: int, seen: Ints, bias: Floats) -> Floats:
    """The odds of each line of ``tiles`` in those rows, then of each black and white tile being in none."""
    slots, lines = slots_of(tiles, info, rows, seen)
    picked = np.empty((len(lines), 13))
    for slot in range(len(lines)):
        for value in range(13):
            picked[slot, value] = bias[lines[slot], value]
    totals = count(slots, picked, info[TIE])
    total = 1e-300
    for value in range(13):
        total += totals[0, value]
    odds = np.zeros((len(tiles) + 2, 13))
    for slot in range(len(lines) + 2):
        line = lines[slot] if slot < len(lines) else len(tiles) + slot - len(lines)
        for value in range(13):
            odds[line, value] = totals[slot, value] / total
    return odds


@kernel
def named_bias(tiles: Ints, bluff: float) -> Floats:
    """Weigh by ``bluff`` each tile that its owner has named."""
    bias = np.ones((len(tiles), 13))
    for tile in range(len(tiles)):
        for value in range(13):
            if tiles[tile, NAMED] >> value & 1 and not tiles[tile, UP]:
                bias[tile, value] = bluff
    return bias


@kernel
def top(odds: Floats, line: int) -> float:
    best = 0.0
    for value in range(13):
        best = max(best, odds[line, value])
    return best


@kernel
def insert_at(tiles: Ints, info: Ints, index: int) -> tuple[Ints, int]:
    """The tiles with the one in hand placed at an index of its row, and its line."""
    line = index
    for tile in range(len(tiles)):
        line += tiles[tile, ROW] < info[SEAT]
    placed = np.zeros((len(tiles) + 1, COLUMNS), np.int64)
    for tile in range(len(tiles)):
        for column in range(COLUMNS):
            placed[tile + (tile >= line), column] = tiles[tile, column]
    placed[line, ROW], placed[line, TURN] = info[SEAT], info[NOW]
    placed[line, COLOUR], placed[line, VALUE] = info[HAND_COLOUR], info[HAND_VALUE]
    return placed, line
