"""Turns a view into the records that the kernels take: the position now, and as it was at the opponents' guesses."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.arrays import Record, Records
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    NO_SEAT,
    NO_VALUE,
    PLACE,
    REVEAL,
    GameState,
    RowTile,
    Tiles,
    new_states,
)
from tilesleuth.davinci.events import Drew, Guessed, Held, Placed, Resigned, Revealed, Tried
from tilesleuth.davinci.moves import Stop
from tilesleuth.davinci.tiles import Slot
from tilesleuth.davinci.view import Phase, View

REMEMBERED_GUESSES = 24
_NEVER_PLACED = -1
"""Stands for the turn of a tile that was in hand when its owner resigned."""
_PHASES = {Phase.DRAW: DRAW, Phase.GUESS: GUESS, Phase.REVEAL: REVEAL}


class PastGuess(Record):
    """A guess that an opponent made."""

    guesser: int
    tile_index: int
    value: int
    draws: int
    """How many tiles had been drawn by then."""


class History(NamedTuple):
    """The latest guesses of the opponents who are still in, oldest first."""

    guesses: Records[PastGuess]
    tiles_before: NDArray[np.void]
    """``tiles_before[guess]`` is the tiles as they stood. Each has its present tile index, and one that was not
    yet placed has the owner `NO_SEAT`."""


class Encoded(NamedTuple):
    tiles: Tiles
    state: GameState
    history: History
    spots: list[tuple[int, int]]
    """For each tile index, the tile's owner and its index in that row."""


def encode(view: View) -> Encoded:
    """Encode the view of the seat to move, once the opening is over.

    A hand that was shown in a resignation goes at the end of its owner's row, whose order no longer matters.
    """
    rows = list(view.rows)
    for seat in view.resigned:
        rows[seat] += tuple(Slot(*tile, face_up=True, turn=_NEVER_PLACED) for tile in view.hands[seat])
    spots = [(owner, index) for owner, row in enumerate(rows) for index in range(len(row))]
    slots = [slot for row in rows for slot in row]
    tiles = RowTile.zeros(len(slots))
    tiles["colour"][:] = [slot.colour for slot in slots]
    tiles["turn"][:] = [slot.turn for slot in slots]
    tiles["value"][:] = [NO_VALUE if slot.value is None else slot.value for slot in slots]
    state = _present_state(view)
    return Encoded(tiles, state, _replay(view, spots, tiles, state), spots)


def _present_state(view: View) -> GameState:
    state = new_states(view.rules, view.players, 1)[0]
    last = next(event for event in reversed(view.events) if type(event) is not Resigned)
    state.seat, state.turn, state.phase = view.to_move, view.turn, _PHASES.get(view.phase, PLACE)
    state.has_hit = view.phase is Phase.GUESS and type(view.legal_moves[-1]) is Stop
    state.has_missed = view.phase is Phase.REVEAL or (
        type(last) is Guessed and last.seat == view.to_move and not last.hit
    )
    state.hand_value = NO_VALUE
    for colour, value in view.hands[view.to_move][:1]:
        assert value is not None
        state.hand_colour, state.hand_value = colour, value
    state.pool[:] = view.pool
    return state


def _replay(view: View, spots: list[tuple[int, int]], tiles: Tiles, state: GameState) -> History:
    """Go through the events to fill in the rest of ``tiles`` and ``state``, and collect the history on the way."""
    owner, face_up, misses, named = tiles["owner"], tiles["face_up"], tiles["misses"], tiles["named"]
    owner.fill(NO_SEAT)
    colours, turns = tiles["colour"].tolist(), tiles["turn"].tolist()
    rows: list[list[int]] = [[] for _ in view.rows]  # the tile indices in each row, as it stands
    guesses, snapshots, draws, drawn = [], [], 0, None
    for event in view.events:
        if type(event) is Guessed:
            target = rows[event.target][event.index]
            drawn = drawn if drawn in rows[event.seat] else None  # the tile placed on this turn
            if event.seat != view.to_move and not view.is_out(event.seat):
                snapshots.append(np.asarray(tiles).tobytes())
                guesses.append((event.seat, target, event.value, draws))
            if event.hit:
                face_up[target] = True
            else:
                misses[target] |= 1 << event.value
                named[[i for i in rows[event.seat] if colours[i] == colours[target]]] |= 1 << event.value
        elif type(event) is Drew:
            draws += 1
        elif type(event) is Placed:
            rows[event.seat].insert(event.index, drawn := turns.index(draws))
            owner[drawn] = event.seat
        elif type(event) is Revealed:
            revealed = rows[event.seat][event.index]
            face_up[revealed] = True
            if view.rules.penalty == "chosen" and drawn is not None:
                (state.revealed_drawn if revealed == drawn else state.revealed_other)[event.seat] += 1
        elif type(event) is Held:
            rows[event.seat] = [i for i, (seat, _) in enumerate(spots) if seat == event.seat and not turns[i]]
            owner[rows[event.seat]] = event.seat
            face_up[rows[event.seat]] = [slot.face_up for slot in event.row]
        elif type(event) is Tried:
            misses[rows[event.seat][event.index]] |= sum(1 << value for value in event.values)
        elif type(event) is Resigned:
            shown = [i for i, (seat, _) in enumerate(spots) if seat == event.seat]
            owner[shown], face_up[shown] = event.seat, True
    guesses, snapshots = guesses[-REMEMBERED_GUESSES:], snapshots[-REMEMBERED_GUESSES:]
    return History(
        np.array(guesses, PastGuess.dtype),
        np.frombuffer(bytearray().join(snapshots), RowTile.dtype).reshape(len(guesses), len(tiles)),
    )
