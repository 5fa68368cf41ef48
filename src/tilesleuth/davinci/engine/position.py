"""A position as compiled code sees it.

A position is two arguments. ``tiles`` has a record for each tile that stands in a row, seat by seat and from low to
high; a *tile index* is an index into it. ``state`` has everything else. A set of seats or of values is an integer
with a bit for each member, and so is a set of tiles, by `tile_bit`. A *public* position has no value that is face down.

A move is one integer, called a *choice*. Its meaning depends on the phase: a colour to draw, an index in the
mover's row to place at, a tile index to reveal, and for a guess either `guess_choice` or `STOP`.
"""

from typing import Annotated, TypeAlias

import numpy as np

from tilesleuth.core.arrays import Int16, Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.counting import COLOURS, TIES, VALUES

MAX_PLAYERS = max(Rules.PLAYERS)
MAX_TILES = COLOURS * VALUES

DRAW, PLACE, GUESS, REVEAL, OVER = range(5)
"""The phases."""
STOP = -1
"""The choice to end the turn after a hit."""
NO_VALUE = -1
UNSEEN = VALUES
"""The value of a tile in hand that is not known."""


class RowTile(Record):
    """A tile that stands in a row."""

    owner: Int16
    colour: Int16
    turn: Int16
    """The turn on which it was drawn, or 0 for an opening tile."""
    value: Int16
    """`NO_VALUE` for a face-down tile of a public position."""
    face_up: bool
    misses: Int16
    """The values that were tried on it and missed."""


ROW_TILE = RowTile.dtype
Tiles: TypeAlias = Records[RowTile]


class GameState(Record):
    """All of a position but the rows. The fields up to ``blind_draw`` stay the same for a whole game."""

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
    blind_draw: bool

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
        "blind_draw": rules.draw == "blind",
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
    tile.face_up, tile.misses = False, 0
    return tile_index


@bare_kernel
def tile_bit(colour: int, value: int) -> int:
    """The set of tiles that has only this one."""
    return 1 << VALUES * colour + value


@bare_kernel
def face_up_values(tiles: Tiles, colour: int) -> int:
    """The set of the values of one colour that are face up."""
    values = 0
    for i in range(len(tiles)):
        if tiles[i].face_up and tiles[i].colour == colour:
            values |= 1 << tiles[i].value
    return values


@bare_kernel
def next_seat(tiles: Tiles, state: GameState, seat: int) -> int:
    """The first seat after this one that is still in the game."""
    seat = (seat + 1) % state.players
    while not hidden_count(tiles, seat):
        seat = (seat + 1) % state.players
    return seat


@kernel
def public_tiles(tiles: Tiles) -> Tiles:
    """A copy of the tiles without the values that are face down."""
    public = tiles.copy()
    for tile in public:
        if not tile.face_up:
            tile.value = NO_VALUE
    return public
