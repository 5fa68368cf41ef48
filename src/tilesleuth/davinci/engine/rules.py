"""The rules again, compiled, for playouts and for batches of games. Tests play them beside the plain rules.

They cover every option from the first turn on, but `deal` makes only dealt openings. A blind draw is played as a draw
of the colour that `random_colour` gives. They do not check that a move is legal.

A game is a ``board`` and a ``state``. The board has room for `MAX_TILES` records. Its first `tile_count` are the
``tiles`` of `position`, with every value known.
"""

from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice, roll
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    NO_VALUE,
    OVER,
    PLACE,
    REVEAL,
    STOP,
    GameState,
    Tiles,
    insert_hand,
    next_seat,
    opponents_of,
    pool_size,
)
from tilesleuth.davinci.solver.counting import COLOURS, FREE, VALUES
from tilesleuth.davinci.tiles import JOKER


@bare_kernel
def tile_count(state: GameState) -> int:
    """How many tiles stand in the rows."""
    return state.tile_total - pool_size(state) - (state.hand_value != NO_VALUE)


@bare_kernel
def rank(colour: int, value: int, tie: int) -> int:
    """The key by which numbered tiles are sorted in a row. Two tiles share a rank only if ``tie`` is `FREE`."""
    return COLOURS * value + (0 if tie == FREE else colour ^ tie)


@bare_kernel
def place_span(tiles: Tiles, state: GameState) -> tuple[int, int]:
    """The lowest and the highest index in the mover's row at which the tile in hand may go."""
    own, low, high, index = rank(state.hand_colour, state.hand_value, state.tie), 0, -1, 0
    for i in range(len(tiles)):
        tile = tiles[i]
        if tile.owner == state.seat:
            if tile.value != JOKER and state.hand_value != JOKER:
                other = rank(tile.colour, tile.value, state.tie)
                if other < own:
                    low = index + 1
                elif other > own and high < 0:
                    high = index
            index += 1
    return low, index if high < 0 else high


@bare_kernel
def random_colour(state: GameState, dice: Dice) -> int:
    """The colour of a random tile of the pool."""
    return 1 if roll(dice, pool_size(state)) >= state.pool[0] else 0


@bare_kernel
def _random_value(tiles: Tiles, state: GameState, dice: Dice, colour: int) -> int:
    """The value of a random tile of this colour that no row holds."""
    values = state.value_bits
    for i in range(len(tiles)):
        if tiles[i].colour == colour:
            values &= ~(1 << tiles[i].value)
    while True:
        value = roll(dice, VALUES)
        if values >> value & 1:
            return value


@bare_kernel
def _next_turn(tiles: Tiles, state: GameState) -> None:
    """Start the turn of the next seat that is still in, or end the game if it is the only one."""
    state.seat = next_seat(tiles, state, state.seat)
    state.turn += 1
    state.has_hit = state.has_missed = False
    state.phase = DRAW if pool_size(state) else GUESS
    if not opponents_of(tiles, state.seat):
        state.phase = OVER


@bare_kernel
def deal(board: Tiles, state: GameState, dice: Dice) -> None:
    """Start a new game, with a random first player, under the options that `new_states` put in ``state``."""
    state.turn = 0
    for colour in range(COLOURS):
        state.pool[colour] = state.tile_total // COLOURS
    dealt = 0
    for seat in range(state.players):
        state.seat = seat
        while dealt < (seat + 1) * state.opening_size:
            colour = random_colour(state, dice)
            value = _random_value(board[:dealt], state, dice, colour)
            if value != JOKER or state.opening_jokers:
                state.hand_colour, state.hand_value = colour, value
                state.pool[colour] -= 1
                low, high = place_span(board[:dealt], state)
                insert_hand(board, dealt, state, low + roll(dice, high - low + 1))
                dealt += 1
    state.hand_value = NO_VALUE
    state.seat = roll(dice, state.players)
    _next_turn(board[:dealt], state)


@bare_kernel
def drawn_tile(tiles: Tiles, state: GameState) -> int:
    """The tile index of the tile that was placed on this turn, or -1."""
    for i in range(len(tiles)):
        if tiles[i].turn == state.turn:
            return i
    return -1


@bare_kernel
def play(board: Tiles, state: GameState, dice: Dice, choice: int) -> None:
    """Make a legal move for the seat to move. `position` says how moves are numbered."""
    tiles, seat, phase = board[: tile_count(state)], state.seat, state.phase
    if phase == DRAW:
        state.hand_colour, state.hand_value = choice, _random_value(tiles, state, dice, choice)
        state.pool[choice] -= 1
        state.phase = GUESS if state.insert_last else PLACE
        return
    if phase == REVEAL:
        tiles[choice].face_up = True
        _next_turn(tiles, state)
        return
    if phase == PLACE:
        insert_hand(board, len(tiles), state, choice)
        tiles, state.hand_value = board[: len(tiles) + 1], NO_VALUE
        if not state.insert_last:
            state.phase = GUESS
            return
    elif choice != STOP:
        target, value = tiles[choice // VALUES], choice % VALUES
        if target.value == value:
            target.face_up = state.has_hit = True
            if not opponents_of(tiles, seat):
                state.phase = OVER
            return
        target.misses |= 1 << value
        state.has_missed = True

    # The guessing is over. What may remain is to place the drawn tile, and to pay for a miss.
    if state.hand_value != NO_VALUE:
        state.phase = PLACE
        return
    if state.has_missed:
        penalty = drawn_tile(tiles, state) if state.penalty_drawn else -1
        if penalty < 0:
            state.phase = REVEAL
            return
        tiles[penalty].face_up = True
    _next_turn(tiles, state)
