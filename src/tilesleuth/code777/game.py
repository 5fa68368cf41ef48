"""A live game of Code 777: it turns moves and chance into events."""

from tilesleuth.code777.cards import card
from tilesleuth.code777.events import (
    Abandoned,
    Answered,
    Called,
    Dealt,
    Declined,
    Drew,
    Event,
    Resigned,
    RoundClosed,
    Sealed,
    Shuffled,
    Staked,
)
from tilesleuth.code777.moves import Ask, Call, Move, Pass, Refresh, Stake
from tilesleuth.code777.notation import parse_move
from tilesleuth.code777.referee import REFEREE
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.state import CALL, CARD, RESOLVE, State
from tilesleuth.code777.tiles import Rack, code_of, unseen
from tilesleuth.code777.view import View
from tilesleuth.core import game

_ALL_TILES = list(unseen(()).elements())


class Game(game.Game[Rules, Event, Move, View]):
    """A game of Code 777 for 2 to 5 players.

    After each answer every seat is in `waiting`, and each makes one secret move: a call or a pass.
    """

    _RULES = Rules
    _STATE = State
    _REFEREE = REFEREE
    _state: State
    _parse_move = staticmethod(parse_move)

    def _shuffle(self) -> None:
        self._shuffle_pile()
        self._shuffle_deck()

    def _shuffle_pile(self) -> None:
        self._pile = _ALL_TILES.copy()
        for rack in self._state.racks + self._state.out:
            for tile in rack or ():
                self._pile.remove(tile)
        self._rng.shuffle(self._pile)

    def _shuffle_deck(self) -> None:
        self._deck = list(self._state.deck)
        self._rng.shuffle(self._deck)

    def _carry_out(self, seat: int, move: Move) -> None:
        state = self._state
        if type(move) is Call:
            if state.rules.calls == "free":
                self._resolve(seat, move)
            else:
                self._emit(Sealed(seat, move))
        elif type(move) is Pass:
            self._emit(Sealed(seat, move) if state.phase is CALL else Declined())
        elif type(move) is Ask:
            assert state.card is not None
            self._answer(state.card, move.seat)
        elif type(move) is Stake:
            self._emit(Staked(seat, move.number, move.number in code_of(self._rack(seat))))
        elif type(move) is Refresh:
            self._deal(move.rack)

    def _resignation(self, seat: int, abandoned: bool) -> Event:
        return Resigned(seat, abandoned)

    def _step(self) -> None:
        state = self._state
        if state.phase is RESOLVE:
            if waiting := state.sealed_call():
                self._resolve(*waiting)
            else:
                self._emit(
                    Abandoned() if self.bots_only and state.cards_read >= CARD_LIMIT else RoundClosed()
                )
        elif state.phase is CARD:
            if not self._deck:
                self._shuffle_deck()
            if state.rules.answerer == "chosen":
                self._emit(Drew(state.reader, self._take_card()))
            else:
                self._answer(self._take_card(), state.reader)
        else:
            self._deal(state.due[0])

    def _rack(self, index: int) -> Rack:
        rack = self._state.racks[index]
        assert rack is not None
        return rack

    def _answer(self, number: int, answerer: int) -> None:
        state = self._state
        question = card(number, state.rules)
        racks = map(self._rack, question.subjects(len(state.racks), state.reader, answerer))
        self._emit(Answered(state.reader, answerer, number, question.answer(racks)))

    def _resolve(self, seat: int, call: Call) -> None:
        rack = self._rack(seat)
        self._emit(Called(seat, call, True, rack) if call.fits(rack) else Called(seat, call, False))

    def _deal(self, rack: int) -> None:
        if self._state.must_shuffle:
            self._emit(Shuffled())
            self._shuffle_pile()
        self._emit(Dealt(rack, self._take_rack(rack), rack >= self._state.players))

    def _take_rack(self, rack: int) -> Rack:
        tiles = tuple(sorted(self._pile[-3:]))
        del self._pile[-3:]
        return tiles

    def _take_card(self) -> int:
        return self._deck.pop()
