"""Compiled games in which the players follow the policy. Each decides from the public position and its own hand."""

import numpy as np

from tilesleuth.core.arrays import Floats, Floats32, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.core.dice import Dice, roll
from tilesleuth.davinci.engine.decision import (
    Options,
    features_of,
    has_sample,
    move_likelihoods,
    options_of,
    pairs_to_read,
    seats_in,
)
from tilesleuth.davinci.engine.networks import Networks
from tilesleuth.davinci.engine.policy import policy_chances
from tilesleuth.davinci.engine.position import (
    DRAW,
    MAX_PLAYERS,
    MAX_TILES,
    NO_VALUE,
    OVER,
    PLACE,
    REVEAL,
    STOP,
    GameState,
    Tiles,
    public_tiles,
)
from tilesleuth.davinci.engine.ranges import (
    Ranges,
    after_choice,
    after_draw,
    after_miss,
    after_place,
    after_showing,
    column_of,
    hand_of,
)
from tilesleuth.davinci.engine.rules import drawn_tile, place_span, play, random_colour, tile_count
from tilesleuth.davinci.engine.styles import MASTER
from tilesleuth.davinci.engine.value import value_inputs, winning_chances
from tilesleuth.davinci.solver.counting import VALUES

NO_MOVE = -2
"""In place of a choice: the playouts start from the position as it is."""


@bare_kernel
def pick(chances: Floats32, dice: Dice) -> int:
    """An option, drawn by the ``chances[option, 0]`` of one hand."""
    left, chosen = (roll(dice, 1 << 15) + 0.5) / (1 << 15), 0
    for option in range(len(chances)):
        if left > 0 and chances[option, 0] > 0:
            left, chosen = left - chances[option, 0], option
    return chosen


@bare_kernel
def chance_move(tiles: Tiles, state: GameState, dice: Dice) -> int:
    """The choice where the policy has no say, which is at a place, a blind draw and a forced reveal, or else -1."""
    if state.phase == PLACE:
        low, high = place_span(tiles, state)
        return low + roll(dice, high - low + 1)
    if state.phase == DRAW and state.blind_draw:
        return random_colour(state, dice)
    if state.phase == REVEAL and state.penalty_drawn:
        return drawn_tile(tiles, state)
    return -1


@kernel
def after_move(ranges: Ranges, board: Tiles, state: GameState, choice: int) -> Ranges:
    """The ranges once everyone has seen the result of a move, which has yet to be played on the ``board``."""
    tiles, seat = board[: tile_count(state)], state.seat
    ends_in_miss = False
    if state.phase == DRAW:
        ranges = after_draw(ranges, tiles, state, choice)
    elif state.phase == PLACE:
        ranges, ends_in_miss = after_place(ranges, tiles, state, choice), state.has_missed
    elif choice != STOP:
        index, value = (choice, tiles[choice].value) if state.phase == REVEAL else divmod(choice, VALUES)
        # The sum widens the integer, or Numba would compile a second version of each kernel that takes it.
        owner, column = tiles[index].owner + 0, column_of(tiles, index)
        if tiles[index].value == value:
            ranges = after_showing(ranges, owner, column, value)
        else:
            ranges, ends_in_miss = (
                after_miss(ranges, owner, column, value, seat),
                state.hand_value == NO_VALUE,
            )
    if ends_in_miss and state.penalty_drawn:
        drawn = drawn_tile(tiles, state)
        if drawn >= 0 or state.phase == PLACE:
            value = state.hand_value if state.phase == PLACE else tiles[drawn].value
            ranges = after_showing(ranges, seat, ranges.seats[seat].columns - 1, value)
    return ranges


@kernel
def own_options(
    networks: Networks, ranges: Ranges, tiles: Tiles, state: GameState
) -> tuple[Options, Floats32]:
    """The options of the seat to move, and their private features for the hand that it holds in ``tiles``."""
    public, hand = public_tiles(tiles), hand_of(ranges, tiles, state, state.seat)
    options = options_of(networks, ranges, public, state)
    return options, features_of(ranges, public, state, options.choices, hand, len(hand) == 1)


@bare_kernel
def work_of_move(ranges: Ranges, state: GameState) -> float:
    """An estimate of the work to play and read one move, from public things alone. A unit is about 0.3 µs."""
    own = ranges.seats[state.seat]
    work = 5 + len(ranges.hands) / 30
    if state.phase == DRAW:
        return work + (own.end - own.start) / 3
    if state.phase == PLACE:
        return work
    return (
        40 * seats_in(ranges) + 3 * work + (own.end - own.start) * 1.5 + pairs_to_read(ranges, state) / 1500
    )


@kernel
def play_out(
    networks: Networks, start: Ranges, boards: Tiles, states: Records[GameState], first: int, seat: int,
    budget: float, dice: Dice,
) -> Floats:  # fmt: skip
    """Play on in some deals, and return a seat's chance of winning in each. ``boards`` and ``states`` are changed.

    Deal n has the nth `MAX_TILES` of the ``boards``, and the nth of the ``states`` and the ``dice``. All begin with the
    choice ``first``, and ``start`` has the ranges after it. A game goes on until it ends, or until its next move would
    take the work past the ``budget``. There the value network judges it, unless a range is only a sample.
    """
    wins, styles = np.empty(len(states)), np.full(MAX_PLAYERS, MASTER)
    for deal in range(len(states)):
        board, state, die = boards[deal * MAX_TILES : (deal + 1) * MAX_TILES], states[deal], dice[deal]
        ranges, left = start, budget
        if first != NO_MOVE:
            play(board, state, die, first)
        while state.phase != OVER and ranges.seats[seat].columns:
            tiles = board[: tile_count(state)]
            choice = chance_move(tiles, state, die)
            left -= work_of_move(ranges, state)
            if choice < 0:
                if left < 0 and not has_sample(ranges):
                    break
                options, features = own_options(networks, ranges, tiles, state)
                chances = policy_chances(options.coefficients, options.mixing, options.cutoff, features)
                choice = options.choices[pick(chances, die)]
                if state.phase != DRAW:
                    likelihoods = move_likelihoods(
                        ranges, public_tiles(tiles), state, options, np.full(1, choice)
                    )
                    ranges = after_choice(ranges, state.seat, likelihoods[0])
            ranges = after_move(ranges, board, state, choice)
            play(board, state, die, choice)
        if state.phase == OVER or not ranges.seats[seat].columns:
            wins[deal] = state.phase == OVER and state.seat == seat
        else:
            inputs, order = value_inputs(ranges, board[: tile_count(state)], state, styles)
            wins[deal] = winning_chances(networks, inputs, order)[seat]
    return wins
