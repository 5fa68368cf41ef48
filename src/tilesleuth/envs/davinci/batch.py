"""Many games of Da Vinci Code in compiled code, with the observations and actions of `Encoding`.

In the kernels, ``at`` says where each block of an observation starts, and ``act`` where each kind of action does.
"""

from typing import Annotated

import numpy as np

from tilesleuth.core.arrays import Int16, Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    MAX_PLAYERS,
    MAX_TILES,
    OVER,
    PLACE,
    REVEAL,
    ROW_TILE,
    STOP,
    GameState,
    Tiles,
    guess_choice,
    new_states,
)
from tilesleuth.davinci.engine.rules import deal, place_span, play, tile_count
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.counting import COLOURS
from tilesleuth.envs.arrays import SKIP, Array, Step, fill, place_of, settle, unpack
from tilesleuth.envs.davinci.blocks import (
    GUESSER,
    GUESSES,
    HIT,
    INDEX,
    NOTED,
    PAID,
    TARGET,
    TURN,
    VALUE,
    VALUES,
    Actions,
    Observed,
)
from tilesleuth.envs.encoding import AnyEncoding

OPENING_PHASES = 2
"""How many phases an observation has before `DRAW`."""


class Past(Record):
    """What an observation shows of a game's past, which the rules have no need to keep."""

    first: Int16
    """The seat that moved first."""
    guess_count: Int16
    named: Annotated[Ints, (np.int16, (MAX_PLAYERS, COLOURS))]
    """For each seat and colour, a bit for each value that the seat has named in a miss."""
    guesses: Annotated[Ints, (np.uint8, (GUESSES, NOTED))]
    """The observation's block ``guesses``, but with seats that are not yet counted from the viewer."""


class Games:
    """The Da Vinci Code games of a `Batch`."""

    def __init__(self, encoding: AnyEncoding, size: int) -> None:
        self._layout = Observed(**encoding.observations.starts), Actions(**encoding.actions.starts)
        self.boards = np.zeros((size, MAX_TILES), ROW_TILE)
        self.states = new_states(Rules(), encoding.players, size)
        self.pasts = Past.zeros(size)

    def run(self, start: int, stop: int, dice: Dice, actions: Array, step: Step) -> None:
        _run(start, stop, dice, actions, step, *self._layout, self.boards, self.states, self.pasts)


@bare_kernel
def _run(
    start: int, stop: int, dice: Dice, actions: Array, step: Step, at: Observed, act: Actions,
    boards: Array, states: Records[GameState], pasts: Records[Past],
) -> None:  # fmt: skip
    for game in range(start, stop):
        board, state, past, action = boards[game], states[game], pasts[game], actions[game]
        if action == SKIP:
            continue
        if action >= 0:
            _take_action(board, state, past, dice[game], act, action)
        over = action >= 0 and state.phase == OVER
        settle(step, game, over, state.seat)
        if over or action < 0:
            deal(board, state, dice[game])
            past.first, past.guess_count = state.seat, 0
            for seat in range(state.players):
                fill(past.named[seat], 0)
        step.seat[game] = state.seat
        tiles, out, mask = board[: tile_count(state)], step.observation[game], step.mask[game]
        fill(out, 0)
        fill(mask, 0)
        _write_rows(tiles, state, at, act, out, mask)
        _write_state(tiles, state, at, act, out, mask)
        _write_past(state, past, at, out)


@bare_kernel
def _tile_index(board: Tiles, seat: int, index: int) -> int:
    """The tile index of the tile at an index of a seat's row."""
    first = 0
    while board[first].owner != seat:
        first += 1
    return first + index


@bare_kernel
def _take_action(board: Tiles, state: GameState, past: Past, dice: Dice, act: Actions, action: int) -> None:
    """Play a legal action, and note it in ``past``."""
    seat, row_length = state.seat, act.reveal - act.place
    if action < act.stop:
        cell, value = divmod(action, VALUES)
        target, index = (seat + 1 + cell // row_length) % state.players, cell % row_length
        tile_index, guess = _tile_index(board, target, index), past.guesses[past.guess_count]
        hit = board[tile_index].value == value
        guess[TURN], guess[GUESSER], guess[TARGET] = state.turn, seat, target
        guess[INDEX], guess[VALUE], guess[HIT], guess[PAID] = index, value, hit, 0
        past.guess_count += 1
        past.named[seat, board[tile_index].colour] |= (not hit) << value
        choice = guess_choice(tile_index, value)
    elif action < act.draw:
        choice = STOP
    elif action < act.place:
        choice = action - act.draw
    elif action < act.reveal:
        choice = action - act.place
    else:
        past.guesses[past.guess_count - 1, PAID] = action - act.reveal + 1
        choice = _tile_index(board, seat, action - act.reveal)
    play(board, state, dice, choice)


@bare_kernel
def _write_rows(tiles: Tiles, state: GameState, at: Observed, act: Actions, out: Array, mask: Array) -> None:
    """Write what belongs to single tiles into a cleared observation, and the guesses and reveals into its mask."""
    seat, players, phase, row_length = state.seat, state.players, state.phase, act.reveal - act.place
    owner, place, cell = (
        -1,
        0,
        0,
    )  # ``cell`` counts along the rows of the observation, with the viewer's first
    for i in range(len(tiles)):
        tile = tiles[i]
        if tile.owner != owner:
            owner = tile.owner
            place = place_of(owner, seat, players)
            cell = place * row_length
            out[at.out + place] = 1
        face_up = tile.face_up
        out[at.colour + COLOURS * cell + tile.colour] = 1
        out[at.face_up + cell], out[at.drawn_on + cell] = face_up, tile.turn
        out[at.out + place] &= face_up
        out[at.value + VALUES * cell + tile.value] = face_up | (place == 0)
        unpack(tile.misses, VALUES, out[at.misses + VALUES * cell :])
        if phase == GUESS and place:
            guesses = mask[VALUES * (cell - row_length) :]
            for value in range(VALUES):
                guesses[value] = not face_up
        elif phase == REVEAL and not place:
            mask[act.reveal + cell] = not face_up
        cell += 1


@bare_kernel
def _write_state(tiles: Tiles, state: GameState, at: Observed, act: Actions, out: Array, mask: Array) -> None:
    """Write the turn, the pool and the hand into an observation, and the stop, draws and places into its mask."""
    phase = state.phase
    out[at.phase + OPENING_PHASES + phase] = out[at.to_move] = 1
    out[at.turn], out[at.has_hit], out[at.has_missed] = state.turn, state.has_hit, state.has_missed
    mask[act.stop] = phase == GUESS and state.has_hit
    for colour in range(COLOURS):
        out[at.pool + colour] = state.pool[colour]
        mask[act.draw + colour] = phase == DRAW and state.pool[colour] > 0
    if phase == PLACE:
        colour = state.hand_colour
        out[at.hand_colours + colour] = out[at.hand + VALUES * colour + state.hand_value] = 1
        low, high = place_span(tiles, state)
        for index in range(low, high + 1):
            mask[act.place + index] = 1


@bare_kernel
def _write_past(state: GameState, past: Past, at: Observed, out: Array) -> None:
    viewer, players = state.seat, state.players
    out[at.first + place_of(past.first, viewer, players)] = 1
    for seat in range(players):
        for colour in range(COLOURS):
            start = at.named + (COLOURS * place_of(seat, viewer, players) + colour) * VALUES
            unpack(past.named[seat, colour], VALUES, out[start:])
    if at.guesses < at.odds:  # the observation has a history
        guesses = past.guesses
        for number in range(past.guess_count):
            written = out[at.guesses + number * NOTED :]
            for entry in range(NOTED):
                written[entry] = guesses[number, entry]
            written[GUESSER] = place_of(guesses[number, GUESSER], viewer, players)
            written[TARGET] = place_of(guesses[number, TARGET], viewer, players)
