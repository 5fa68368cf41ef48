"""The choices worth weighing at a decision, each described by numbers for the policy to score.

Two things run through all of it. *Grip* is how nearly we know a row: the log of the chance of naming
every tile right. *Exposure* is the same for an opponent looking at our row.
"""

from math import exp, log

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.engine.position import (
    COLOUR,
    DRAW,
    GAVE_DRAWN,
    GAVE_OTHER,
    GUESS,
    HAS_HIT,
    HAS_MISSED,
    INSERT_LAST,
    MISSES,
    NAMED,
    NOW,
    PENALTY_DRAWN,
    PHASE,
    PLACE,
    PLAYERS,
    POOL,
    ROW,
    SEAT,
    STOP,
    TURN,
    UP,
    VALUE,
    VALUE_BITS,
    hidden_in,
    insert_at,
    named_bias,
    opponents,
    seen_by,
    top,
    weigh,
)
from tilesleuth.davinci.tiles import JOKER

CONTEXT = 24
"""The first features describe the position, and are the same for every choice."""
FEATURES = CONTEXT + 18
MOST_CHOICES = 27

HONEST, BLUFFS = 5, 2
READER = 0.12
"""The weight that an opponent who reads our guesses is taken to give to our holding what we named."""
SURE = 0.999


@kernel
def _grip(tiles: Ints, odds: Floats, rows: int) -> float:
    total = 0.0
    for tile in range(len(tiles)):
        if rows >> tiles[tile, ROW] & 1 and not tiles[tile, UP]:
            total += log(top(odds, tile) + 1e-9)
    return total


@kernel
def _certain(tiles: Ints, odds: Floats, rows: int) -> int:
    total = 0
    for tile in range(len(tiles)):
        total += rows >> tiles[tile, ROW] & 1 and not tiles[tile, UP] and top(odds, tile) > 0.9
    return total


@kernel
def _looked_at(tiles: Ints, info: Ints, spare: Floats, bluff: float) -> Floats:
    """An opponent's odds on our row. ``spare`` is the chance that they do not hold each tile themselves."""
    bias = named_bias(tiles, bluff)
    for tile in range(len(tiles)):
        for value in range(13):
            bias[tile, value] *= spare[tiles[tile, COLOUR], value]
    return weigh(tiles, info, 1 << info[SEAT], seen_by(tiles, info, -1), bias)


@kernel
def _exposure(tiles: Ints, info: Ints, odds: Floats) -> float:
    total = 0.0
    for tile in range(len(tiles)):
        if tiles[tile, ROW] == info[SEAT] and not tiles[tile, UP]:
            total += log(odds[tile, tiles[tile, VALUE]] + 0.01)
    return total


@kernel
def _spare(tiles: Ints, info: Ints, odds: Floats) -> Floats:
    rows, rivals = opponents(tiles, info[SEAT]), 0
    for row in range(info[PLAYERS]):
        rivals += rows >> row & 1
    spare = np.ones((2, 13))
    for tile in range(len(tiles)):
        if tiles[tile, ROW] != info[SEAT] and not tiles[tile, UP]:
            for value in range(13):
                spare[tiles[tile, COLOUR], value] -= 0.999 * odds[tile, value] / rivals
    return spare


@kernel
def _describe_position(
    tiles: Ints, info: Ints, odds: Floats, plain: Floats, read: Floats, out: Floats
) -> None:
    seat = info[SEAT]
    rows, own = opponents(tiles, seat), hidden_in(tiles, seat)
    rivals, fewest, hidden, nearest, wily, naive = 0, 26, 0, -99.0, 0, 0
    for row in range(info[PLAYERS]):
        if rows >> row & 1:
            rivals += 1
            fewest, hidden = min(fewest, hidden_in(tiles, row)), hidden + hidden_in(tiles, row)
            nearest = max(nearest, _grip(tiles, odds, 1 << row))
            wily, naive = wily + (info[GAVE_OTHER + row] > 0), naive + min(2, info[GAVE_DRAWN + row])
    cheapest, drawn, likeliest = 0.0, 0.0, 0.0
    for tile in range(len(tiles)):
        if tiles[tile, UP]:
            continue
        if tiles[tile, ROW] != seat:
            likeliest = max(likeliest, top(odds, tile))
        else:
            cheapest = max(cheapest, plain[tile, tiles[tile, VALUE]])
            if tiles[tile, TURN] == info[NOW]:
                drawn = plain[tile, tiles[tile, VALUE]]
    pool, exposure = info[POOL] + info[POOL + 1], _exposure(tiles, info, plain)
    out[0], out[1], out[2], out[3] = (rivals - 1) / 2, rivals == 1, own / 4 - 1, own == 1
    out[4], out[5], out[6], out[7] = fewest / 4 - 1, hidden / 6 - 1, pool / 10 - 1, pool == 0
    out[8], out[9], out[10] = info[HAS_HIT], info[PENALTY_DRAWN], info[INSERT_LAST]
    out[11], out[12], out[13] = 2 * exp(exposure), exposure / 3 + 1, _exposure(tiles, info, read) / 3 + 1
    out[14], out[15] = _certain(tiles, plain, 1 << seat) / 2, _grip(tiles, odds, rows) / 4 + 1
    out[16], out[17], out[18] = 2 * exp(nearest), wily / rivals, naive / (2 * rivals)
    out[19], out[20], out[21] = 2 * cheapest - 1, drawn, 2 * likeliest - 1
    out[22], out[23] = _certain(tiles, odds, rows) / 2, (info[PLAYERS] - 2) / 2


@kernel
def describe_row(tiles: Ints, info: Ints, spare: Floats, line: int, out: Floats) -> None:
    """Our row as it would stand after a choice about the tile in ``line``."""
    plain, read = _looked_at(tiles, info, spare, 1.0), _looked_at(tiles, info, spare, READER)
    own, exposure = 1 << info[SEAT], _exposure(tiles, info, plain)
    safest, wrong = 1.0, 0
    for tile in range(len(tiles)):
        if tiles[tile, ROW] == info[SEAT] and not tiles[tile, UP]:
            safest = min(safest, plain[tile, tiles[tile, VALUE]])
            wrong += plain[tile, tiles[tile, VALUE]] < top(plain, tile) - 0.02
    out[0], out[1], out[2] = (
        exposure / 2 + 1,
        _exposure(tiles, info, read) / 2 + 1,
        _grip(tiles, plain, own) / 2 + 1,
    )
    out[3], out[4], out[5], out[6] = 2 * exp(exposure), _certain(tiles, plain, own) / 2, 2 * safest, wrong / 2
    out[7], out[8] = plain[line, tiles[line, VALUE]], top(plain, line)
    out[9], out[10] = tiles[line, VALUE] == JOKER, tiles[line, TURN] == info[NOW]
    out[11] = line == 0 or tiles[line - 1, ROW] != info[SEAT]
    out[12] = line == len(tiles) - 1 or tiles[line + 1, ROW] != info[SEAT]


@kernel
def _describe_draw(tiles: Ints, info: Ints, odds: Floats, colour: int, out: Floats) -> None:
    seat, left = info[SEAT], info[POOL + colour]
    unseen = info[VALUE_BITS] & ~seen_by(tiles, info, seat)[colour]
    open_values = info[VALUE_BITS] & ~seen_by(tiles, info, -1)[colour]
    for tile in range(len(tiles)):
        if tiles[tile, COLOUR] == colour and not tiles[tile, UP]:
            if tiles[tile, ROW] == seat:
                out[1] += 1 / 3
            else:
                out[0] += 1 / 3
                out[2] += 1 - top(odds, tile)
    out[3] = left / 6
    for value in range(13):
        in_pool = odds[len(tiles) + colour, value]
        if unseen >> value & 1 and in_pool > 0:
            low, high = 0, 11
            for tile in range(len(tiles)):
                if tiles[tile, ROW] == seat and tiles[tile, UP] and tiles[tile, VALUE] != JOKER:
                    if tiles[tile, VALUE] < value:
                        low = max(low, tiles[tile, VALUE])
                    else:
                        high = min(high, tiles[tile, VALUE])
            cover = 1
            for other in range(low, high + 1):
                cover += open_values >> other & 1
            out[4] -= 2 * in_pool / left * log(in_pool)  # what the tile would tell us
            out[5] += in_pool / left * (log(cover) if value != JOKER else 2.0)  # how well it would hide
            out[6] += 4 * in_pool / left * (value == JOKER)


@kernel
def _honest_guesses(tiles: Ints, info: Ints, odds: Floats, choices: Ints) -> int:
    """Each opponent's likeliest guess, then the likeliest of the rest. Ties fall at random."""
    scores, size = np.zeros(13 * len(tiles)), 0
    for tile in range(len(tiles)):
        if tiles[tile, ROW] != info[SEAT] and not tiles[tile, UP]:
            for value in range(13):
                if odds[tile, value] > 0:
                    scores[13 * tile + value] = odds[tile, value] * (1 + 1e-6 * np.random.random())
    for wanted in range(info[PLAYERS] + HONEST):
        best = -1
        for guess in range(len(scores)):
            fits = wanted >= info[PLAYERS] or tiles[guess // 13, ROW] == wanted
            if fits and scores[guess] > (scores[best] if best >= 0 else 0.0):
                best = guess
        if best >= 0 and size < HONEST:
            choices[size], scores[best] = best, 0.0
            size += 1
    return size


@kernel
def bluffs(tiles: Ints, info: Ints, odds: Floats, read: Floats, choices: Ints, size: int) -> int:
    """Add guesses that name our own tiles: those that are half known, at places where they look honest."""
    end = size + BLUFFS
    worth, guesses = np.zeros(len(tiles)), np.zeros(len(tiles), np.int64)
    for own in range(len(tiles)):
        value = tiles[own, VALUE]
        if tiles[own, ROW] == info[SEAT] and not tiles[own, UP] and value != JOKER:
            if tiles[own, NAMED] >> value & 1:
                continue
            best = 0.0
            for tile in range(len(tiles)):
                if (
                    tiles[tile, ROW] != info[SEAT]
                    and not tiles[tile, UP]
                    and tiles[tile, COLOUR] == tiles[own, COLOUR]
                ):
                    near = odds[tile, max(0, value - 1)] + odds[tile, min(11, value + 1)]
                    if near > best and not tiles[tile, MISSES] >> value & 1:
                        best, guesses[own] = near, 13 * tile + value
            worth[own] = (best > 0) * read[own, value] * (SURE - read[own, value])
    while size < end and worth.max() > 0:
        own = int(worth.argmax())
        choices[size], worth[own] = guesses[own], 0.0
        size += 1
    return size


@kernel
def _describe_guess(
    tiles: Ints, info: Ints, bias: Floats, odds: Floats, spare: Floats, read: Floats, guess: int, out: Floats
) -> None:
    line, value, seat = guess // 13, guess % 13, info[SEAT]
    row, rows, chance = tiles[line, ROW], opponents(tiles, seat), odds[line, value]
    target, before = 1 << row, _grip(tiles, odds, rows)
    if_hit = odds
    if 0 < chance < SURE:
        narrowed = bias.copy()
        for other in range(13):
            narrowed[line, other] *= other == value
        if_hit = weigh(tiles, info, rows, seen_by(tiles, info, seat), narrowed)
        if_miss = np.empty_like(odds)
        for tile in range(len(odds)):
            for other in range(13):
                if_miss[tile, other] = (odds[tile, other] - chance * if_hit[tile, other]) / (1 - chance)
        out[6], out[7] = _grip(tiles, if_hit, rows) - before, 2 * (_grip(tiles, if_miss, rows) - before)
    if chance < SURE:  # what naming it gives away, or with a bluff takes back
        named = tiles.copy()
        for tile in range(len(tiles)):
            if tiles[tile, ROW] == seat and tiles[tile, COLOUR] == tiles[line, COLOUR]:
                named[tile, NAMED] |= 1 << value
        out[8] = _exposure(tiles, info, _looked_at(named, info, spare, READER)) - _exposure(tiles, info, read)
    following = (seat + 1) % info[PLAYERS]
    while not rows >> following & 1:
        following = (following + 1) % info[PLAYERS]
    run = exp(_grip(tiles, if_hit, target))
    out[0], out[3], out[4], out[5] = chance, chance == 0, chance > SURE, log(chance + 0.05) / 2 + 0.5
    out[9], out[10], out[11] = 2 * run, 2 * chance * run, _grip(tiles, odds, target) / 2 + 1
    out[12], out[13] = hidden_in(tiles, row) / 3 - 1, hidden_in(tiles, row) == 1
    out[14], out[15] = row == following, _certain(tiles, odds, target) / 2
    out[16], out[17] = value == JOKER, 2 * chance * exp(_grip(tiles, if_hit, rows))


@kernel
def describe(
    tiles: Ints, info: Ints, bias: Floats, places: Ints, choices: Ints, out: Floats
) -> tuple[int, Floats]:
    """Fill ``choices`` and their features. ``places`` are the legal ones, when a tile is to be placed.

    Gives how many choices there are, and the odds.
    """
    seat, size = info[SEAT], 0
    odds = weigh(tiles, info, opponents(tiles, seat), seen_by(tiles, info, seat), bias)
    spare = _spare(tiles, info, odds)
    plain, read = _looked_at(tiles, info, spare, 1.0), _looked_at(tiles, info, spare, READER)
    out[:] = 0.0
    if info[PHASE] == DRAW:
        for colour in range(2):
            if info[POOL + colour]:
                choices[size] = colour
                _describe_draw(tiles, info, odds, colour, out[size, CONTEXT:])
                size += 1
    elif info[PHASE] == PLACE:
        for index in places:
            placed, line = insert_at(tiles, info, index)
            placed[line, UP] = info[HAS_MISSED] and info[PENALTY_DRAWN]
            choices[size] = index
            describe_row(placed, info, spare, line, out[size, CONTEXT:])
            size += 1
    elif info[PHASE] == GUESS:
        size = _honest_guesses(tiles, info, odds, choices)
        likeliest = 0.0
        for choice in range(size):
            likeliest = max(likeliest, odds[choices[choice] // 13, choices[choice] % 13])
        if likeliest < 0.75:
            size = bluffs(tiles, info, odds, read, choices, size)
        for choice in range(size):
            _describe_guess(tiles, info, bias, odds, spare, read, choices[choice], out[choice, CONTEXT:])
            out[choice, CONTEXT + 1] = out[choice, CONTEXT] / likeliest
        if info[HAS_HIT]:
            choices[size], out[size, CONTEXT + 2] = STOP, 1.0
            size += 1
    else:
        for line in range(len(tiles)):
            if tiles[line, ROW] == seat and not tiles[line, UP]:
                shown = tiles.copy()
                shown[line, UP], choices[size] = 1, line
                describe_row(shown, info, spare, line, out[size, CONTEXT:])
                out[size, CONTEXT + 7], out[size, CONTEXT + 8] = (
                    plain[line, tiles[line, VALUE]],
                    top(plain, line),
                )
                out[size, CONTEXT + 13] = read[line, tiles[line, VALUE]]
                size += 1
    _describe_position(tiles, info, odds, plain, read, out[0])
    for choice in range(1, size):
        for feature in range(CONTEXT):
            out[choice, feature] = out[0, feature]
    return size, odds
