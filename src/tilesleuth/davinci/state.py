"""How a game of Da Vinci Code goes on: what each event changes, and which moves are open."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import Self

from tilesleuth.core import state
from tilesleuth.core.seats import Viewer
from tilesleuth.davinci.events import (
    Drew,
    Event,
    Guessed,
    Held,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Took,
    Tried,
)
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.order import arrangements, places
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import BLACK, WHITE, Row, Slot, Tile, is_out
from tilesleuth.davinci.view import Phase, View

TAKE, ARRANGE, DRAW, PLACE, GUESS, REVEAL, OVER = Phase

_PLACES = tuple(Place(index) for index in range(27))
_REVEALS = tuple(Reveal(index) for index in range(26))
_DRAWS = Draw(BLACK), Draw(WHITE)
_BLIND_DRAW = (Draw(),)
_STOP = Stop()


@cache
def _guesses(values: tuple[int, ...], target: int) -> tuple[tuple[Guess, ...], ...]:
    """Every guess at the row of the seat ``target``, grouped by the tile's index."""
    return tuple(tuple(Guess(target, index, value) for value in values) for index in range(2 * len(values)))


class State(state.State[Rules, Event, Move, View]):
    phase: Phase

    def __init__(self, rules: Rules, players: int, first: int, seat: Viewer | None) -> None:
        super().__init__(rules, players, first, seat)
        self.rows: list[Row] = [()] * players
        self.hands: list[tuple[Tile, ...]] = [()] * players
        self.hidden = [0] * players
        self.pool = [len(rules.values)] * 2
        self.turn = 0
        self.phase = TAKE
        self.player = first
        """The seat whose step comes next, even if the rules leave it no choice."""
        self.has_hit = False
        self.has_missed = False
        self.has_drawn = False
        self._next_in_opening()

    @staticmethod
    def first_actor(events: Sequence[Event]) -> int:
        turns = [event for event in events if isinstance(event, Drew | Placed | Guessed | Stopped | Revealed)]
        takes = [event for event in events if isinstance(event, Took)]
        return turns[0].seat if turns else takes[0].seat if takes else 0

    @property
    def dealt(self) -> bool:
        return all(self.rows) or not self.rowless()

    @property
    def still_in(self) -> tuple[int, ...]:
        return tuple(
            [seat for seat, row in enumerate(self.rows) if not is_out(row) and seat not in self.resigned]
        )

    def rowless(self) -> list[int]:
        """The seats that have yet to set up their opening row."""
        return [seat for seat, row in enumerate(self.rows) if not row and seat not in self.resigned]

    def merits(self) -> list[int]:
        """The index of the event that put each seat out. Rows that were face up from the start tie for last."""
        merits = [-1] * self.players
        for index, event in enumerate(self.events):
            if isinstance(event, Guessed) and event.hit:
                merits[event.target] = index
            elif isinstance(event, Revealed | Resigned):
                merits[event.seat] = index
        for seat in self.still_in:
            merits[seat] = len(self.events)
        return merits

    def choice_behind(self, index: int) -> tuple[int, int] | None:
        event = self.events[index]
        if isinstance(event, Drew | Placed | Guessed | Stopped):
            chosen = True
        elif isinstance(event, Revealed):
            chosen = self.rules.penalty == "chosen" or not self._drew_before(index, event.seat)
        elif isinstance(event, Took | Held):
            chosen = self.rules.opening == "chosen" if isinstance(event, Took) else self.rules.arranged
        else:
            return None
        return (event.seat, index) if chosen else None

    def _drew_before(self, index: int, seat: int) -> bool:
        """Whether the seat drew a tile on the turn that ends with its reveal at ``index``."""
        for earlier in range(index - 1, -1, -1):
            event = self.events[earlier]
            if isinstance(event, Drew | Placed | Guessed | Stopped | Revealed):
                if event.seat != seat:
                    break
                if isinstance(event, Drew):
                    return True
        return False

    def resignation(self, seat: int, abandoned: bool) -> Resigned:
        """The event of a seat resigning now, with its tiles as far as this state knows them."""
        return Resigned(seat, abandoned, tuple([slot.tile for slot in self.rows[seat]]), self.hands[seat])

    def spell_out(self, line: Event) -> Iterator[Event]:
        if isinstance(line, Resigned):
            known = self.resignation(line.seat, line.abandoned)
            line = replace(line, row=line.row or known.row, hand=line.hand or known.hand)
        yield line

    def copy(self) -> Self:
        twin = super().copy()
        twin.rows, twin.hands = self.rows.copy(), self.hands.copy()
        twin.hidden, twin.pool = self.hidden.copy(), self.pool.copy()
        return twin

    def drawn_index(self) -> int:
        """Where the tile drawn on this turn stands."""
        return next(index for index, slot in enumerate(self.rows[self.player]) if slot.turn == self.turn)

    def opening_tiles_left(self, colour: int) -> int:
        return self.pool[colour] - len(self.rules.values) + len(self.rules.opening_values)

    def legal_moves(self, seat: int) -> tuple[Move, ...]:
        if seat not in self.waiting:
            return ()
        phase, rules = self.phase, self.rules
        if phase is GUESS:
            moves: list[Move] = []
            for target, row in enumerate(self.rows):
                if target != seat:
                    for slot, guesses in zip(row, _guesses(rules.values, target)):  # noqa: B905
                        if not slot.face_up:
                            moves += guesses
            if self.has_hit:
                moves.append(_STOP)
            return tuple(moves)
        if phase is DRAW:
            if rules.draw == "blind":
                return _BLIND_DRAW
            return _DRAWS[0 if self.pool[0] else 1 : 2 if self.pool[1] else 1]
        if phase is PLACE:
            span = places(self.rows[seat], self.hands[seat][0], rules)
            return _PLACES[span.start : span.stop]
        if phase is REVEAL:
            return tuple([_REVEALS[i] for i, slot in enumerate(self.rows[seat]) if not slot.face_up])
        if phase is ARRANGE:
            return tuple(Arrange(row) for row in arrangements(self.hands[seat], rules))
        size = rules.opening_size(self.players)
        fewest, most = (
            max(0, size - self.opening_tiles_left(WHITE)),
            min(size, self.opening_tiles_left(BLACK)),
        )
        return tuple(Take(blacks) for blacks in range(fewest, most + 1))

    def view(self, seat: Viewer) -> View:
        view = View(
            self.rules,
            self.players,
            self.first,
            seat,
            tuple(self.events),
            (),
            self.waiting,
            self.legal_moves(seat) if isinstance(seat, int) else (),
            self.over,
            self.winner,
            self.phase,
            self.turn,
            tuple(self.rows),
            tuple(self.hands),
            (self.pool[0], self.pool[1]),
        )
        view.resigned = self.resigned  # faster than a keyword argument
        return view

    def apply(self, event: Event) -> None:
        self.events.append(event)
        if type(event) is Guessed:
            self._guessed(event)
        elif type(event) is Drew:
            self.pool[event.tile.colour] -= 1
            self.hands[event.seat] = (event.tile,)
            self.has_drawn = True
            self.phase = PLACE if self.rules.insert == "first" else GUESS
        elif type(event) is Placed:
            self._placed(event)
        elif type(event) is Revealed:
            self._turn_up(event.seat, event.index, event.tile.value)
            if not self.over:
                self._begin_turn(event.seat + 1)
        elif type(event) is Stopped:
            self._after_guessing()
        elif type(event) is Held:
            if not self.hands[event.seat]:
                self._take_from_pool(event.row)
            self.hands[event.seat] = ()
            self.rows[event.seat] = event.row
            self.hidden[event.seat] = len([slot for slot in event.row if not slot.face_up])
            self._next_in_opening()
        elif type(event) is Took:
            self._take_from_pool(event.tiles)
            self.hands[event.seat] = event.tiles
            self._next_in_opening()
        elif type(event) is Resigned:
            self._resigned(event)
        elif type(event) is Tried:
            self.has_format_2_set_up = True
            for value in event.values:
                self._note_miss(event.seat, event.index, value)
        else:
            self._end(None)

    def _resigned(self, event: Resigned) -> None:
        seat = event.seat
        shown = zip(self.rows[seat], event.row, strict=True)
        self.rows[seat] = tuple([slot._replace(value=tile.value, face_up=True) for slot, tile in shown])
        self.hands[seat], self.hidden[seat] = event.hand, 0
        self.resigned += (seat,)
        if len(self.still_in) == 1:
            self._end(self.still_in[0])
        elif not self.turn:
            self._next_in_opening()
        elif seat == self.player:
            if self.phase is DRAW:  # the next player takes over the number, so that turn n draws the nth tile
                self.turn -= 1
            self._begin_turn(seat + 1)

    def _take_from_pool(self, tiles: Row | tuple[Tile, ...]) -> None:
        for tile in tiles:
            self.pool[tile.colour] -= 1

    def _next_in_opening(self) -> None:
        """Move to the next step of the opening. From the first player on, all take tiles, and then all arrange."""
        seats = [*range(self.first, self.players), *range(self.first)]
        rowless = [seat for seat in seats if not self.rows[seat] and seat not in self.resigned]
        empty_handed = [seat for seat in rowless if not self.hands[seat]]
        if empty_handed:
            self.phase, self.player = TAKE, empty_handed[0]
            self.waiting = (self.player,) if self.rules.opening == "chosen" else ()
        elif rowless:
            self.phase, self.player = ARRANGE, rowless[0]
            self.waiting = (self.player,) if self.rules.arranged else ()
        elif not self._end_if_decided():
            self._begin_turn(self.first)

    def _begin_turn(self, seat: int) -> None:
        while not self.hidden[seat % self.players]:
            seat += 1
        self.player = seat % self.players
        self.waiting = (self.player,)
        self.turn += 1
        self.has_hit = self.has_missed = self.has_drawn = False
        self.phase = DRAW if self.pool[0] or self.pool[1] else GUESS

    def _placed(self, event: Placed) -> None:
        seat, index = event.seat, event.index
        row, (tile,) = self.rows[seat], self.hands[seat]
        self.rows[seat] = (*row[:index], Slot(tile.colour, tile.value, False, self.turn), *row[index:])
        self.hands[seat] = ()
        self.hidden[seat] += 1
        if self.rules.insert == "first":
            self.phase = GUESS
        else:
            self._after_guessing()

    def _guessed(self, event: Guessed) -> None:
        target, index, value = event.target, event.index, event.value
        if event.hit:
            self.has_hit = True
            self._turn_up(target, index, value)
            return
        self._note_miss(target, index, value)
        self.has_missed = True
        self._after_guessing()

    def _note_miss(self, target: int, index: int, value: int) -> None:
        row = self.rows[target]
        slot = row[index]
        if value not in slot.misses:
            tried = Slot(slot.colour, slot.value, False, slot.turn, (*slot.misses, value))
            self.rows[target] = (*row[:index], tried, *row[index + 1 :])

    def _after_guessing(self) -> None:
        """Move to the next step that ends a turn: placing a tile still in hand, the penalty, or the next turn."""
        if self.hands[self.player]:
            self.phase = PLACE
        elif self.has_missed:
            self.phase = REVEAL
            if self.has_drawn and self.rules.penalty == "drawn":
                self.waiting = ()
        else:
            self._begin_turn(self.player + 1)

    def _turn_up(self, seat: int, index: int, value: int | None) -> None:
        row = self.rows[seat]
        slot = row[index]
        shown = Slot(slot.colour, value, True, slot.turn, slot.misses)
        self.rows[seat] = (*row[:index], shown, *row[index + 1 :])
        self.hidden[seat] -= 1
        if not self.hidden[seat]:
            self._end_if_decided()

    def _end_if_decided(self) -> bool:
        still_in = [seat for seat, hidden in enumerate(self.hidden) if hidden]
        if len(still_in) == 1:
            self._end(still_in[0])
        return self.over

    def _end(self, winner: int | None) -> None:
        self.over, self.winner, self.phase, self.waiting = True, winner, OVER, ()
