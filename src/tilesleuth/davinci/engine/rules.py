"""The rules again, compiled, for training `master` and for batches of games. Import this late.

They cover ``tie=black`` and dealt openings. Tests play them beside the library. A game is the ``tiles`` and
``info`` of `position`, with every value known. Its ``table`` has room for all the lines to come.
"""

from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.core.dice import Dice, roll
from tilesleuth.davinci.engine.position import (
    COLOUR,
    COLUMNS,
    DRAW,
    GAVE_DRAWN,
    GAVE_OTHER,
    GUESS,
    HAND_COLOUR,
    HAND_VALUE,
    HAS_HIT,
    HAS_MISSED,
    INSERT_LAST,
    MISSES,
    NAMED,
    NOW,
    OPENING_JOKERS,
    PENALTY_DRAWN,
    PHASE,
    PLACE,
    PLAYERS,
    POOL,
    REVEAL,
    ROW,
    SEAT,
    STOP,
    TURN,
    UP,
    VALUE,
    VALUE_BITS,
    hidden_in,
    opponents,
)
from tilesleuth.davinci.tiles import JOKER

OVER = -1
LINES = 26


@kernel
def in_rows(table: Ints, info: Ints) -> Ints:
    """The lines that are in use."""
    values = 12 + (info[VALUE_BITS] >> JOKER)
    return table[: 2 * values - info[POOL] - info[POOL + 1] - (info[HAND_VALUE] >= 0)]


@kernel
def masked(tiles: Ints, info: Ints) -> Ints:
    seen = tiles.copy()
    for tile in range(len(tiles)):
        if tiles[tile, ROW] != info[SEAT] and not tiles[tile, UP]:
            seen[tile, VALUE] = -1
    return seen


@kernel
def place_span(tiles: Ints, info: Ints) -> tuple[int, int]:
    """The lowest and the highest index at which the tile in hand may go."""
    rank, low, high, index = 2 * info[HAND_VALUE] + info[HAND_COLOUR], 0, -1, 0
    for tile in range(len(tiles)):
        if tiles[tile, ROW] == info[SEAT]:
            if tiles[tile, VALUE] != JOKER and info[HAND_VALUE] != JOKER:
                if 2 * tiles[tile, VALUE] + tiles[tile, COLOUR] < rank:
                    low = index + 1
                elif high < 0:
                    high = index
            index += 1
    return low, index if high < 0 else high


@kernel
def _random_tile(tiles: Ints, info: Ints, dice: Dice, colour: int) -> int:
    """The value of one that no row holds."""
    values = info[VALUE_BITS]
    for tile in range(len(tiles)):
        if tiles[tile, COLOUR] == colour:
            values &= ~(1 << tiles[tile, VALUE])
    while True:
        value = roll(dice, 13)
        if values >> value & 1:
            return value


@kernel
def _insert(table: Ints, info: Ints, index: int) -> None:
    """Put the tile in hand at an index of its row."""
    size, line = len(in_rows(table, info)), index
    for tile in range(size):
        line += table[tile, ROW] < info[SEAT]
    for tile in range(size, line, -1):
        for column in range(COLUMNS):
            table[tile, column] = table[tile - 1, column]
    table[line, ROW], table[line, TURN] = info[SEAT], info[NOW]
    table[line, COLOUR], table[line, VALUE] = info[HAND_COLOUR], info[HAND_VALUE]
    table[line, UP] = table[line, MISSES] = table[line, NAMED] = 0
    info[HAND_VALUE] = -1


@kernel
def _next_turn(tiles: Ints, info: Ints) -> None:
    info[SEAT] = (info[SEAT] + 1) % info[PLAYERS]
    while not hidden_in(tiles, info[SEAT]):
        info[SEAT] = (info[SEAT] + 1) % info[PLAYERS]
    info[NOW] += 1
    info[HAS_HIT] = info[HAS_MISSED] = 0
    info[PHASE] = DRAW if info[POOL] + info[POOL + 1] else GUESS
    if not opponents(tiles, info[SEAT]):
        info[PHASE] = OVER


@kernel
def deal(table: Ints, info: Ints, dice: Dice, setup: Ints) -> None:
    """``setup`` has the number of players, then 1 or 0 for jokers, opening jokers, penalty=drawn and insert=last."""
    players, values = setup[0], 12 + setup[1]
    info[:] = 0
    info[PLAYERS], info[VALUE_BITS], info[OPENING_JOKERS] = players, (1 << values) - 1, setup[2]
    info[PENALTY_DRAWN], info[INSERT_LAST] = setup[3], setup[4]
    info[POOL], info[POOL + 1], info[HAND_VALUE] = values, values, -1
    for seat in range(players):
        info[SEAT], wanted = seat, 3 if players == 4 else 4
        while wanted:
            tiles = in_rows(table, info)
            colour = int(roll(dice, info[POOL] + info[POOL + 1]) >= info[POOL])
            value = _random_tile(tiles, info, dice, colour)
            if value != JOKER or info[OPENING_JOKERS]:
                info[HAND_COLOUR], info[HAND_VALUE] = colour, value
                info[POOL + colour] -= 1
                low, high = place_span(tiles, info)
                _insert(table, info, low + roll(dice, high - low + 1))
                wanted -= 1
    info[SEAT] = roll(dice, players)
    _next_turn(in_rows(table, info), info)


@kernel
def _drawn_line(tiles: Ints, info: Ints) -> int:
    for tile in range(len(tiles)):
        if tiles[tile, TURN] == info[NOW]:
            return tile
    return -1


@kernel
def play(table: Ints, info: Ints, dice: Dice, choice: int) -> None:
    """Make a move, as `describe` numbers them. At the end the phase is OVER, and the seat is the winner's."""
    tiles, seat, phase = in_rows(table, info), info[SEAT], info[PHASE]
    if phase == DRAW:
        info[HAND_COLOUR], info[HAND_VALUE] = choice, _random_tile(tiles, info, dice, choice)
        info[POOL + choice] -= 1
        info[PHASE] = GUESS if info[INSERT_LAST] else PLACE
        return
    if phase == REVEAL:
        if _drawn_line(tiles, info) >= 0:
            info[(GAVE_DRAWN if choice == _drawn_line(tiles, info) else GAVE_OTHER) + seat] += 1
        tiles[choice, UP] = 1
        _next_turn(tiles, info)
        return
    if phase == PLACE:
        _insert(table, info, choice)
        tiles = in_rows(table, info)
        if not info[INSERT_LAST]:
            info[PHASE] = GUESS
            return
    elif choice != STOP:
        line, value = choice // 13, choice % 13
        if tiles[line, VALUE] == value:
            tiles[line, UP] = info[HAS_HIT] = 1
            if not opponents(tiles, seat):
                info[PHASE] = OVER
            return
        tiles[line, MISSES] |= 1 << value
        info[HAS_MISSED] = 1
        for tile in range(len(tiles)):
            if tiles[tile, ROW] == seat and tiles[tile, COLOUR] == tiles[line, COLOUR]:
                tiles[tile, NAMED] |= 1 << value
    if info[HAND_VALUE] >= 0:
        info[PHASE] = PLACE
    elif info[HAS_MISSED] and not (info[PENALTY_DRAWN] and _drawn_line(tiles, info) >= 0):
        info[PHASE] = REVEAL
    else:
        if info[HAS_MISSED]:
            tiles[_drawn_line(tiles, info), UP] = 1
        _next_turn(tiles, info)
