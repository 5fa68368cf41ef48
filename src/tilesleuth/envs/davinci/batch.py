"""Many games of Da Vinci Code in compiled code, with the observations and actions of `Encoding`."""

import numpy as np

from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice
from tilesleuth.davinci.engine import position as p
from tilesleuth.davinci.engine.position import STOP
from tilesleuth.davinci.engine.rules import LINES, OVER, deal, in_rows, place_span, play
from tilesleuth.envs.arrays import Array, Step, fill, place_of, settle, unpack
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

FIRST, GUESSED, NAMED = range(3)
"""The entries of ``notes``. NAMED has one for each seat and colour, with a bit for each value."""
FIRST_PHASE = 2
"""Where DRAW stands among an observation's phases."""


class Games:
    def __init__(self, encoding: AnyEncoding, size: int) -> None:
        players = encoding.players
        self._constants = (
            Observed(**encoding.observations.starts),
            Actions(**encoding.actions.starts),
            np.array([players, 1, 0, 0, 0]),
        )
        self._state = (
            np.zeros((size, LINES, p.COLUMNS), np.int16),
            np.zeros((size, p.INFO), np.int16),
            np.zeros((size, NAMED + 2 * players), np.int16),
            np.zeros((size, GUESSES, NOTED), np.uint8),
        )

    def run(self, start: int, stop: int, dice: Dice, actions: Array, step: Step) -> None:
        _run(start, stop, dice, actions, step, *self._constants, *self._state)


@bare_kernel
def _run(
    start: int, stop: int, dice: Dice, actions: Array, step: Step, at: Observed, act: Actions, setup: Array,
    tables: Array, infos: Array, all_notes: Array, logs: Array,
) -> None:  # fmt: skip
    for game in range(start, stop):
        table, info, notes, log = tables[game], infos[game], all_notes[game], logs[game]
        if actions[game] >= 0:
            _act(table, info, notes, log, dice[game], act, actions[game])
        over = actions[game] >= 0 and info[p.PHASE] == OVER
        settle(step, game, over, info[p.SEAT])
        if over or actions[game] < 0:
            deal(table, info, dice[game], setup)
            notes[:] = 0
            notes[FIRST] = info[p.SEAT]
        step.seat[game] = info[p.SEAT]
        tiles = in_rows(table, info)
        _write_rows(tiles, info, at, act, step.observation[game], step.mask[game])
        _write_moment(tiles, info, at, act, step.observation[game], step.mask[game])
        _write_past(info, notes, log, at, step.observation[game])


@bare_kernel
def _line(table: Array, seat: int, index: int) -> int:
    line = 0
    while table[line, p.ROW] != seat:
        line += 1
    return line + index


@bare_kernel
def _act(table: Array, info: Array, notes: Array, log: Array, dice: Dice, act: Actions, action: int) -> None:
    seat, length = info[p.SEAT], act.reveal - act.place
    if action < act.stop:
        tile, value = divmod(action, VALUES)
        target, index = (seat + 1 + tile // length) % info[p.PLAYERS], tile % length
        line, row = _line(table, target, index), notes[GUESSED]
        hit = table[line, p.VALUE] == value
        log[row, TURN], log[row, GUESSER], log[row, TARGET] = info[p.NOW], seat, target
        log[row, INDEX], log[row, VALUE], log[row, HIT], log[row, PAID] = index, value, hit, 0
        notes[GUESSED] += 1
        notes[NAMED + 2 * seat + table[line, p.COLOUR]] |= (not hit) << value
        choice = VALUES * line + value
    elif action < act.draw:
        choice = STOP
    elif action < act.place:
        choice = action - act.draw
    elif action < act.reveal:
        choice = action - act.place
    else:
        log[notes[GUESSED] - 1, PAID] = action - act.reveal + 1
        choice = _line(table, seat, action - act.reveal)
    play(table, info, dice, choice)


@bare_kernel
def _write_rows(tiles: Array, info: Array, at: Observed, act: Actions, out: Array, mask: Array) -> None:
    """Clear both arrays, then write all that belongs to single tiles."""
    seat, players, phase, length = info[p.SEAT], info[p.PLAYERS], info[p.PHASE], act.reveal - act.place
    fill(out, 0)
    fill(mask, 0)
    owner, place, tile = -1, 0, 0
    for line in range(len(tiles)):
        if tiles[line, p.ROW] != owner:
            owner = tiles[line, p.ROW]
            place = place_of(owner, seat, players)
            tile = place * length
            out[at.out + place] = 1
        face_up, misses = tiles[line, p.UP], tiles[line, p.MISSES]
        out[at.colour + 2 * tile + tiles[line, p.COLOUR]] = 1
        out[at.face_up + tile], out[at.drawn_on + tile] = face_up, tiles[line, p.TURN]
        out[at.out + place] &= face_up
        out[at.value + VALUES * tile + tiles[line, p.VALUE]] = face_up | (place == 0)
        unpack(misses, VALUES, out[at.misses + VALUES * tile :])
        if phase == p.GUESS and place:
            guesses = mask[VALUES * (tile - length) :]
            for value in range(VALUES):
                guesses[value] = 1 - face_up
        elif phase == p.REVEAL and not place:
            mask[act.reveal + tile] = 1 - face_up
        tile += 1


@bare_kernel
def _write_moment(tiles: Array, info: Array, at: Observed, act: Actions, out: Array, mask: Array) -> None:
    phase = info[p.PHASE]
    out[at.phase + FIRST_PHASE + phase] = out[at.to_move] = 1
    out[at.turn], out[at.has_hit], out[at.has_missed] = info[p.NOW], info[p.HAS_HIT], info[p.HAS_MISSED]
    mask[act.stop] = phase == p.GUESS and info[p.HAS_HIT]
    for colour in range(2):
        out[at.pool + colour] = info[p.POOL + colour]
        mask[act.draw + colour] = phase == p.DRAW and info[p.POOL + colour] > 0
    if phase == p.PLACE:
        colour = info[p.HAND_COLOUR]
        out[at.hand_colours + colour] = out[at.hand + VALUES * colour + info[p.HAND_VALUE]] = 1
        low, high = place_span(tiles, info)
        for index in range(low, high + 1):
            mask[act.place + index] = 1


@bare_kernel
def _write_past(info: Array, notes: Array, log: Array, at: Observed, out: Array) -> None:
    seat, players = info[p.SEAT], info[p.PLAYERS]
    out[at.first + place_of(notes[FIRST], seat, players)] = 1
    for entry in range(2 * players):
        start = at.named + (2 * place_of(entry // 2, seat, players) + entry % 2) * VALUES
        unpack(notes[NAMED + entry], VALUES, out[start:])
    if at.guesses < at.odds:
        for row in range(notes[GUESSED]):
            guess = out[at.guesses + row * NOTED :]
            for entry in range(NOTED):
                guess[entry] = log[row, entry]
            guess[GUESSER] = place_of(log[row, GUESSER], seat, players)
            guess[TARGET] = place_of(log[row, TARGET], seat, players)
