"""A position as compiled code sees it, and the odds that follow from it.

A position is two arguments. ``tiles`` has a record for each tile that stands in a row, seat by seat and from low to
high; a *tile index* is an index into it. ``state`` has everything else. A set of seats or of values is an integer
with a bit for each member.

A move is one integer, called a *choice*. Its meaning depends on the phase: a colour to draw, an index in the
mover's row to place at, a tile index to reveal, and for a guess either `guess_choice` or `STOP`.
"""

from typing import Annotated, TypeAlias

import numpy as np

from tilesleuth.core.arrays import Floats, Int16, Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.counting import COLOURS, SLOT, TIES, VALUES, Slots, count
from tilesleuth.davinci.tiles import JOKER

MAX_PLAYERS = max(Rules.PLAYERS)
MAX_TILES = COLOURS * VALUES

DRAW, PLACE, GUESS, REVEAL, OVER = range(5)
"""The phases."""
STOP = -1
"""The choice to end the turn after a hit."""
NO_VALUE = -1
NO_SEAT = -1


class RowTile(Record):
    """A tile that stands in a row."""

    owner: Int16
    colour: Int16
    turn: Int16
    """The turn on which it was drawn, or 0 for an opening tile."""
    value: Int16
    """`NO_VALUE` if it is hidden from the seat to move."""
    face_up: bool
    misses: Int16
    """The values that were tried on it and missed."""
    named: Int16
    """The values of its colour that its owner has named in a miss while holding it."""


ROW_TILE = RowTile.dtype
Tiles: TypeAlias = Records[RowTile]


class GameState(Record):
    """All of a position but the rows. The fields up to ``insert_last`` stay the same for a whole game."""

    players: int
    value_bits: int
    """The values that each colour has."""
    tile_total: int
    """How many tiles the game has."""
    opening_size: int
    opening_jokers: bool
    tie: int
    """As `counting` numbers it."""
    penalty_drawn: bool
    insert_last: bool

    seat: int
    """The seat to move, or the winner once the phase is `OVER`."""
    phase: int
    turn: int
    has_hit: bool
    """Whether a guess of this turn has hit."""
    has_missed: bool
    hand_colour: int
    hand_value: int
    """The value of the tile that is drawn but not yet placed, or `NO_VALUE` if there is none."""
    pool: Annotated[Ints, (np.int64, COLOURS)]
    """How many tiles of each colour are left to draw."""
    revealed_drawn: Annotated[Ints, (np.int16, MAX_PLAYERS)]
    """How often each seat, when it had the choice, has paid for a miss with the tile that it had just drawn."""
    revealed_other: Annotated[Ints, (np.int16, MAX_PLAYERS)]
    """How often it has paid with another tile instead."""


def new_states(rules: Rules, players: int, size: int) -> Records[GameState]:
    """States for ``size`` games that are not yet dealt. This is where the options enter compiled code."""
    states = GameState.zeros(size)
    options = {
        "players": players,
        "value_bits": rules.value_bits,
        "tile_total": len(rules.tiles),
        "opening_size": rules.opening_size(players),
        "opening_jokers": rules.opening_jokers,
        "tie": TIES[rules.tie],
        "penalty_drawn": rules.penalty == "drawn",
        "insert_last": rules.insert == "last",
    }
    for field, value in options.items():
        states[field].fill(value)
    return states


@bare_kernel
def guess_choice(tile_index: int, value: int) -> int:
    """The choice that guesses a value for a tile. ``divmod(choice, VALUES)`` takes it apart again."""
    return VALUES * tile_index + value


@bare_kernel
def pool_size(state: GameState) -> int:
    return int(state.pool[0] + state.pool[1])


@bare_kernel
def hidden_count(tiles: Tiles, seat: int) -> int:
    """How many of a seat's tiles are face down. A seat with none is out."""
    total = 0
    for i in range(len(tiles)):
        total += tiles[i].owner == seat and not tiles[i].face_up
    return total


@bare_kernel
def opponents_of(tiles: Tiles, seat: int) -> int:
    """The set of the other seats that are still in the game."""
    seats = 0
    for i in range(len(tiles)):
        if tiles[i].owner != seat and not tiles[i].face_up:
            seats |= 1 << tiles[i].owner
    return seats


@bare_kernel
def note_named(tiles: Tiles, seat: int, colour: int, value: int) -> None:
    """Note on a seat's tiles of one colour that it has named this value in a miss."""
    for i in range(len(tiles)):
        if tiles[i].owner == seat and tiles[i].colour == colour:
            tiles[i].named |= 1 << value


@bare_kernel
def insert_hand(tiles: Tiles, used: int, state: GameState, index: int) -> int:
    """Put the tile in hand at an index of the mover's row, and return its tile index. ``state`` is not changed.

    The first ``used`` records of ``tiles`` are in use, and there must be room for one more.
    """
    tile_index = index
    for i in range(used):
        tile_index += tiles[i].owner < state.seat
    for i in range(used, tile_index, -1):
        tiles[i] = tiles[i - 1]
    tile = tiles[tile_index]
    tile.owner, tile.turn = state.seat, state.turn
    tile.colour, tile.value = state.hand_colour, state.hand_value
    tile.face_up, tile.misses, tile.named = False, 0, 0
    return tile_index


@kernel
def seen_by(tiles: Tiles, state: GameState, seat: int) -> Ints:
    """For each colour, the set of values that a seat sees. With `NO_SEAT`, those that everyone sees."""
    seen = np.zeros(COLOURS, np.int64)
    for tile in tiles:
        if tile.face_up or tile.owner == seat:
            seen[tile.colour] |= 1 << tile.value
    if seat == state.seat and state.hand_value != NO_VALUE:
        seen[state.hand_colour] |= 1 << state.hand_value
    return seen


@kernel
def slots_of(tiles: Tiles, state: GameState, seats: int, seen: Ints) -> tuple[Slots, Ints]:
    """The solver's slots for the rows of a set of seats, and the tile index of each slot.

    They are the constraints for someone who sees the values in ``seen``, as `seen_by` gives them.
    """
    slots: Slots = np.empty(len(tiles), SLOT)
    tile_indices = np.empty(len(tiles), np.int64)
    size, row, last_owner = 0, -1, NO_SEAT
    for i in range(len(tiles)):
        tile = tiles[i]
        if seats >> tile.owner & 1:
            row, last_owner = row + (tile.owner != last_owner), tile.owner
            allowed = state.value_bits & ~seen[tile.colour] & ~tile.misses
            if tile.face_up:
                allowed = 1 << tile.value
            elif not tile.turn and not state.opening_jokers:
                allowed &= ~(1 << JOKER)
            slot = slots[size]
            slot.row, slot.colour, slot.turn, slot.allowed = row, tile.colour, tile.turn, allowed
            tile_indices[size] = i
            size += 1
    return slots[:size], tile_indices[:size]


@kernel
def tile_odds(tiles: Tiles, state: GameState, seats: int, seen: Ints, bias: Floats) -> Floats:
    """Returns ``odds[tile_index, value]`` for the rows of a set of seats, and zeros for the other rows.

    ``seen`` is as for `slots_of`, and ``bias[tile_index, value]`` weighs the worlds as in `counting`. After the
    tiles, ``odds[len(tiles) + colour, value]`` is the chance that this tile is in none of those rows.
    """
    slots, tile_indices = slots_of(tiles, state, seats, seen)
    slot_bias = np.empty((len(slots), VALUES))
    for slot in range(len(slots)):
        for value in range(VALUES):
            slot_bias[slot, value] = bias[tile_indices[slot], value]
    totals = count(slots, slot_bias, state.tie)
    total = 1e-300
    for value in range(VALUES):
        total += totals[0, value]
    odds = np.zeros((len(tiles) + COLOURS, VALUES))
    for slot in range(len(slots) + COLOURS):
        i = tile_indices[slot] if slot < len(slots) else len(tiles) + slot - len(slots)
        for value in range(VALUES):
            odds[i, value] = totals[slot, value] / total
    return odds


@kernel
def named_bias(tiles: Tiles, bluff_weight: float) -> Floats:
    """A bias for `tile_odds` that weighs a world by ``bluff_weight`` for each hidden tile that its owner has named."""
    bias = np.ones((len(tiles), VALUES))
    for i in range(len(tiles)):
        for value in range(VALUES):
            if tiles[i].named >> value & 1 and not tiles[i].face_up:
                bias[i, value] = bluff_weight
    return bias


@kernel
def best_chance(odds: Floats, tile_index: int) -> float:
    """The chance of a tile's likeliest value."""
    best = 0.0
    for value in range(VALUES):
        best = max(best, odds[tile_index, value])
    return best
