"""One seat's observation of a game of Da Vinci Code."""

from tilesleuth.core.errors import RulesError
from tilesleuth.davinci.events import Guessed, Revealed
from tilesleuth.davinci.tiles import Row
from tilesleuth.davinci.view import Phase, View
from tilesleuth.envs.davinci.blocks import NOTED, PAID, VALUES, Observed

_PHASES = {phase: index for index, phase in enumerate(Phase)}


class Observer:
    def __init__(self, at: Observed, players: int, seat: int, length: int) -> None:
        self._at, self._players, self._seat = at, players, seat
        self._length = length
        self._array = bytearray(at.odds)
        self._rows: list[Row] = [()] * players
        self._out = bytearray(players)
        self._seen = self._guesses = self._turn = 0
        self._last_guess: Guessed | None = None
        self._has_hit = False

    def see(self, view: View) -> bytearray:
        for owner, row in enumerate(view.rows):
            if row is not self._rows[owner]:
                self._rows[owner] = row
                self._write_row((owner - self._seat) % self._players, row)
        for event in view.events[self._seen :]:
            if type(event) is Guessed:
                self._note_guess(event)
            elif type(event) is Revealed and self._at.guesses < self._at.odds:
                self._array[self._at.guesses + (self._guesses - 1) * NOTED + PAID] = event.index + 1
        self._seen = len(view.events)
        self._write_moment(view)
        return self._array

    def _write_row(self, owner: int, row: Row) -> None:
        if len(row) > self._length:
            raise RulesError(f"an observation has room for {self._length} tiles in a row, not {len(row)}")
        at, array, first, size = self._at, self._array, owner * self._length, len(row)
        for start, width in (at.colour, 2), (at.value, VALUES), (at.misses, VALUES):
            array[start + first * width : start + (first + size) * width] = bytes(size * width)
        out = True
        for tile, (colour, value, face_up, turn, misses) in enumerate(row, first):
            array[at.colour + 2 * tile + colour] = 1
            array[at.face_up + tile] = face_up
            array[at.drawn_on + tile] = turn
            out &= face_up
            if value is not None:
                array[at.value + VALUES * tile + value] = 1
            for missed in misses:
                array[at.misses + VALUES * tile + missed] = 1
        self._out[owner] = out

    def _note_guess(self, guess: Guessed) -> None:
        at, array = self._at, self._array
        if self._last_guess is None or self._last_guess.seat != guess.seat:  # every turn has a guess
            self._turn += 1
            self._has_hit = False
        self._last_guess = guess
        guesser, target = (
            (guess.seat - self._seat) % self._players,
            (guess.target - self._seat) % self._players,
        )
        if guess.hit:
            self._has_hit = True
        else:
            row_then = [slot for slot in self._rows[guess.target] if slot.turn < self._turn]
            array[at.named + (2 * guesser + row_then[guess.index].colour) * VALUES + guess.value] = 1
        if at.guesses < at.odds:
            start = at.guesses + self._guesses * NOTED
            array[start : start + PAID] = self._turn, guesser, target, guess.index, guess.value, guess.hit
        self._guesses += 1

    def _write_moment(self, view: View) -> None:
        at, array, seat, players = self._at, self._array, self._seat, self._players
        array[at.hand_colours : at.out] = bytes(at.out - at.hand_colours)
        for owner, hand in enumerate(view.hands):
            for colour, value in hand if owner not in view.resigned else ():
                array[at.hand_colours + (owner - seat) % players * 2 + colour] += 1
                if value is not None:
                    array[at.hand + colour * VALUES + value] = 1
        array[at.pool], array[at.pool + 1] = view.pool
        array[at.turn] = view.turn
        if view.waiting:
            array[at.phase + _PHASES[view.phase]] = array[at.to_move + (view.waiting[0] - seat) % players] = 1
        if self._last_guess and self._turn == view.turn:
            array[at.has_hit], array[at.has_missed] = self._has_hit, not self._last_guess.hit
        array[at.out : at.first] = self._out
        for owner in view.resigned:
            array[at.out + (owner - seat) % players] = 1
        array[at.first + (view.first - seat) % players] = 1
