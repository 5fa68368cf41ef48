"""From a view to the arrays of `position`, with the position as it stood at each opponent's guess."""

from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Ints
from tilesleuth.davinci.engine import position
from tilesleuth.davinci.engine.position import COLOUR, MISSES, NAMED, ROW, TURN, UP, VALUE
from tilesleuth.davinci.events import Drew, Guessed, Held, Placed, Revealed
from tilesleuth.davinci.solver.constraints import TIES
from tilesleuth.davinci.view import Phase, View

REMEMBERED_GUESSES = 24
_PHASES = {Phase.DRAW: position.DRAW, Phase.GUESS: position.GUESS, Phase.REVEAL: position.REVEAL}


class Encoded(NamedTuple):
    tiles: Ints
    info: Ints
    past: Ints
    guesses: Ints
    spots: list[tuple[int, int]]
    """The owner and index of each line of ``tiles``."""


def encode(view: View) -> Encoded:
    seat, rules = view.to_move, view.rules
    spots = [(owner, index) for owner, row in enumerate(view.rows) for index in range(len(row))]
    slots = [slot for row in view.rows for slot in row]
    tiles = np.zeros((len(slots), position.COLUMNS), np.int64)
    tiles[:, ROW] = -1  # until the replay below places them
    tiles[:, COLOUR], tiles[:, TURN] = [slot.colour for slot in slots], [slot.turn for slot in slots]
    tiles[:, VALUE] = [-1 if slot.value is None else slot.value for slot in slots]
    by_turn = {slot.turn: line for line, slot in enumerate(slots)}

    info = np.zeros(position.INFO, np.int64)
    rows: list[list[int]] = [[] for _ in view.rows]
    past, guesses, draws, drawn = [], [], 0, None
    for event in view.events:
        if type(event) is Guessed:
            line = rows[event.target][event.index]
            drawn = drawn if drawn in rows[event.seat] else None  # the tile placed on this turn
            if event.seat != seat and not view.is_out(event.seat):
                past.append(tiles.copy())
                guesses.append((event.seat, line, event.value, draws))
            if event.hit:
                tiles[line, UP] = 1
            else:
                tiles[line, MISSES] |= 1 << event.value
                held = [own for own in rows[event.seat] if slots[own].colour == slots[line].colour]
                tiles[held, NAMED] |= 1 << event.value
        elif type(event) is Drew:
            draws += 1
        elif type(event) is Placed:
            rows[event.seat].insert(event.index, drawn := by_turn[draws])
            tiles[drawn, ROW] = event.seat
        elif type(event) is Revealed:
            line = rows[event.seat][event.index]
            tiles[line, UP] = 1
            if rules.penalty == "chosen" and drawn is not None:
                info[(position.GAVE_DRAWN if line == drawn else position.GAVE_OTHER) + event.seat] += 1
        elif type(event) is Held:
            rows[event.seat] = [
                n for n, slot in enumerate(slots) if spots[n][0] == event.seat and not slot.turn
            ]
            tiles[rows[event.seat], ROW] = event.seat
            tiles[rows[event.seat], UP] = [slot.face_up for slot in event.row]

    last = view.events[-1]
    settings = {
        position.PLAYERS: view.players,
        position.SEAT: seat,
        position.PHASE: _PHASES.get(view.phase, position.PLACE),
        position.NOW: view.turn,
        position.HAS_HIT: view.phase is Phase.GUESS and str(view.legal_moves[-1]) == "stop",
        position.HAS_MISSED: view.phase is Phase.REVEAL or (type(last) is Guessed and not last.hit),
        position.HAND_COLOUR: view.hands[seat][0].colour if view.hands[seat] else 0,
        position.HAND_VALUE: view.hands[seat][0].value if view.hands[seat] else -1,
        position.VALUE_BITS: rules.value_bits,
        position.OPENING_JOKERS: rules.opening_jokers,
        position.TIE: TIES[rules.tie],
        position.PENALTY_DRAWN: rules.penalty == "drawn",
        position.INSERT_LAST: rules.insert == "last",
        position.POOL: view.pool[0],
        position.POOL + 1: view.pool[1],
    }
    info[list(settings)] = np.array(list(settings.values()))
    past_array = np.array(past[-REMEMBERED_GUESSES:], np.int64).reshape(
        min(len(past), REMEMBERED_GUESSES), *tiles.shape
    )
    return Encoded(
        tiles, info, past_array, np.array(guesses[-REMEMBERED_GUESSES:], np.int64).reshape(-1, 4), spots
    )
