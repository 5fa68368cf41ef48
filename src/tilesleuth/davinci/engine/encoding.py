"""Turns a position into the records that the kernels take, and their choices back into moves."""

from typing import NamedTuple

import numpy as np

from tilesleuth.core.arrays import Ints
from tilesleuth.davinci.engine.position import (
    DRAW,
    GUESS,
    NO_VALUE,
    PLACE,
    REVEAL,
    STOP,
    UNSEEN,
    GameState,
    RowTile,
    Tiles,
    guess_choice,
    new_states,
)
from tilesleuth.davinci.moves import Draw, Guess, Move, Place, Reveal, Stop
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import Colour, Row, Slot
from tilesleuth.davinci.view import Phase, View

_NEVER_PLACED = -1
"""Stands for the turn of a tile that was in hand when its owner resigned."""
_PHASES = {Phase.DRAW: DRAW, Phase.PLACE: PLACE, Phase.GUESS: GUESS, Phase.REVEAL: REVEAL}


class Position(NamedTuple):
    tiles: Tiles
    state: GameState
    spots: list[tuple[int, int]]
    """For each tile index, the tile's owner and its index in that row."""

    def move(self, choice: int) -> Move:
        """The move that a choice stands for."""
        if self.state.phase == DRAW:
            return Draw(Colour(choice))
        if self.state.phase == PLACE:
            return Place(choice)
        if self.state.phase == REVEAL:
            return Reveal(self.spots[choice][1])
        if choice == STOP:
            return Stop()
        tile_index, value = divmod(choice, VALUES)
        return Guess(*self.spots[tile_index], value)

    def choice(self, move: Move) -> int:
        """The choice that stands for a move. A blind draw and the moves of the opening have none."""
        match move:
            case Draw(Colour() as colour):
                return int(colour)
            case Place(index):
                return index
            case Guess(target, index, value):
                return guess_choice(self.spots.index((target, index)), value)
            case Reveal(index):
                return self.spots.index((self.state.seat, index))
            case Stop():
                return STOP
        raise ValueError(f"'{move}' has no choice")


def encode(known: State) -> Position:
    """Encode an open game after its opening, with the values that ``known`` has.

    A hand that was shown in a resignation goes at the end of its owner's row, whose order no longer matters.
    """
    rows = list(known.rows)
    for seat in known.resigned:
        rows[seat] += tuple(Slot(*tile, face_up=True, turn=_NEVER_PLACED) for tile in known.hands[seat])
    spots = [(owner, index) for owner, row in enumerate(rows) for index in range(len(row))]
    tiles = RowTile.of(
        (
            owner,
            colour,
            turn,
            NO_VALUE if value is None else value,
            face_up,
            sum(1 << miss for miss in misses),
        )
        for owner, row in enumerate(rows)
        for colour, value, face_up, turn, misses in row
    )
    state = new_states(known.rules, known.players, 1)[0]
    state.seat, state.turn, state.phase = known.player, known.turn, _PHASES[known.phase]
    state.has_hit, state.has_missed, state.hand_value = known.has_hit, known.has_missed, NO_VALUE
    for colour, value in known.hands[known.player]:
        state.hand_colour, state.hand_value = colour, UNSEEN if value is None else value
    state.pool[:] = known.pool
    return Position(tiles, state, spots)


def hidden_indices(row: Row) -> list[int]:
    """The indices of a row's face-down tiles, in the order of the columns that `ranges` gives them."""
    return sorted(
        (index for index, slot in enumerate(row) if not slot.face_up), key=lambda index: row[index].turn
    )


def own_values(view: View, seat: int) -> Ints:
    """The values in the columns of a seat's own hand."""
    row = view.rows[seat]
    return np.array([row[index].value for index in hidden_indices(row)] + [t.value for t in view.hands[seat]])
