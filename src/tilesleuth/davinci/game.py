"""A live game of Da Vinci Code: it turns moves and chance into events."""

from collections.abc import Sequence

from tilesleuth.core import game
from tilesleuth.core.errors import RulesError
from tilesleuth.davinci.events import Drew, Event, Guessed, Held, Placed, Revealed, Stopped, Took
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.notation import parse_move
from tilesleuth.davinci.order import in_order
from tilesleuth.davinci.referee import REFEREE
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.state import ARRANGE, REVEAL, State
from tilesleuth.davinci.tiles import BLACK, JOKER, WHITE, Slot, Tile
from tilesleuth.davinci.view import View


class Game(game.Game[Rules, Event, Move, View]):
    """A game of Da Vinci Code for 2 to 4 players."""

    _RULES = Rules
    _STATE = State
    _REFEREE = REFEREE
    _state: State
    _parse_move = staticmethod(parse_move)

    def _shuffle(self) -> None:
        state = self._state
        held = {slot.tile for row in state.rows for slot in row}.union(*state.hands)
        self._stack = [tile for tile in state.rules.tiles if tile not in held]
        self._rng.shuffle(self._stack)
        undealt = 0 if state.over else sum(not state.hands[seat] for seat in state.rowless())
        if undealt and undealt * state.rules.opening_size(state.players) > sum(
            map(state.opening_tiles_left, (BLACK, WHITE))
        ):
            raise RulesError("too few tiles are left to deal the other opening rows")

    def _carry_out(self, seat: int, move: Move) -> None:
        rows = self._state.rows
        if type(move) is Guess:
            hit = rows[move.target][move.index].value == move.value
            self._emit(Guessed(seat, move.target, move.index, move.value, hit))
        elif type(move) is Draw:
            self._emit(Drew(seat, self._pick(move.colour)))
        elif type(move) is Place:
            self._emit(Placed(seat, move.index))
        elif type(move) is Reveal:
            self._emit(Revealed(seat, move.index, rows[seat][move.index].tile))
        elif type(move) is Stop:
            self._emit(Stopped(seat))
        elif type(move) is Arrange:
            own = {tile: tile for tile in self._state.hands[seat]}  # the move's may be mere look-alikes
            self._emit(Held(seat, tuple(Slot(*own[tile]) for tile in move.tiles)))
        elif type(move) is Take:
            whites = self.rules.opening_size(self.players) - move.blacks
            self._emit(Took(seat, self._pick_opening([BLACK] * move.blacks + [WHITE] * whites)))

    def _resignation(self, seat: int, abandoned: bool) -> Event:
        return self._state.resignation(seat, abandoned)

    def _step(self) -> None:
        state, rules = self._state, self.rules
        seat = state.player
        if state.phase is REVEAL:
            self._carry_out(seat, Reveal(state.drawn_index()))
            return
        if state.phase is ARRANGE:
            tiles = state.hands[seat]
        else:
            tiles = self._pick_opening([None] * rules.opening_size(self.players))
            if rules.arranged:
                self._emit(Took(seat, tiles))
                return
            seat = next(s for s in state.rowless() if not state.hands[s])
        self._emit(Held(seat, tuple([Slot(*tile) for tile in in_order(tiles, rules)])))

    def _pick(self, colour: int | None) -> Tile:
        """Take from the pool the topmost tile of a colour, or with ``None`` the topmost of all."""
        stack = self._stack
        index = len(stack) - 1
        while colour is not None and stack[index].colour != colour:
            index -= 1
        return stack.pop(index)

    def _pick_opening(self, colours: Sequence[int | None]) -> tuple[Tile, ...]:
        """Take opening tiles of these colours from the pool. They come sorted, so their order gives nothing away.

        Each is picked at random. Taking them from the top and skipping jokers would leave the jokers on top, for
        the first draws.
        """
        stack, jokers_too = self._stack, self.rules.opening_jokers
        tiles: list[Tile] = []
        for colour in colours:
            while True:
                index = int(self._rng.random() * len(stack))
                if colour in (None, stack[index].colour) and (jokers_too or stack[index].value != JOKER):
                    break
            tiles.append(stack.pop(index))
        return tuple(sorted(tiles))
