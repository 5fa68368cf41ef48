"""Da Vinci Code's views as arrays, and its moves as numbers."""

from collections.abc import Sequence
from functools import cached_property
from itertools import permutations

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.errors import IllegalMoveError
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.odds import odds
from tilesleuth.davinci.tiles import BLACK, WHITE, is_out
from tilesleuth.davinci.view import Phase, View
from tilesleuth.envs import encoding
from tilesleuth.envs.davinci import blocks
from tilesleuth.envs.davinci.blocks import VALUES, Actions, Observed, longest_row
from tilesleuth.envs.davinci.observer import Observer
from tilesleuth.envs.layout import Block

_DRAWS = Draw(BLACK), Draw(WHITE), Draw()


class Encoding(encoding.Encoding[Rules, Move, View]):
    _RULES = Rules
    _GAME = Game

    def _observation_blocks(self) -> Sequence[Block]:
        return blocks.observation_blocks(self.rules, self.players, self.odds, self.history)

    def _action_blocks(self) -> Sequence[Block]:
        return blocks.action_blocks(self.rules, self.players)

    @cached_property
    def _observed(self) -> Observed:
        return Observed(**self.observations.starts)

    @cached_property
    def _actions(self) -> Actions:
        return Actions(**self.actions.starts)

    @cached_property
    def _length(self) -> int:
        return longest_row(self.rules, self.players)

    @cached_property
    def _values(self) -> bytes:
        return bytes(value in self.rules.values for value in range(VALUES))

    @cached_property
    def _moves(self) -> list[list[Move]]:
        """For each seat, the move of every action but the arrangements, which depend on its tiles."""
        players, indices = self.players, range(self._length)
        others: list[Move] = [Stop(), *_DRAWS, *map(Place, indices), *map(Reveal, indices)]
        others += map(Take, range(self.rules.opening_size(players) + 1))
        return [
            [
                *(
                    Guess((seat + target) % players, index, value)
                    for target in range(1, players)
                    for index in indices
                    for value in range(VALUES)
                ),
                *others,
            ]
            for seat in range(players)
        ]

    def _observer(self, seat: int) -> Observer:
        return Observer(self._observed, self.players, seat, self._length)

    def _tile(self, view: View, owner: int, index: int) -> int:
        """The offset of another player's tile within the block of guesses, and likewise within the odds."""
        assert isinstance(view.seat, int)
        return (((owner - view.seat) % self.players - 1) * self._length + index) * VALUES

    def _write_odds(self, view: View, observation: NDArray[np.float32]) -> None:
        if any(view.unknown()):
            for tile in odds(view):
                if tile.at is not None:
                    start = self._observed.odds + self._tile(view, tile.owner, tile.at)
                    for value, chance in tile.odds.items():
                        observation[start + value] = chance

    def _mask(self, view: View) -> bytearray:
        mask, moves = bytearray(self.actions.size), view.legal_moves
        if view.phase is Phase.GUESS:  # each tile's guesses stand together, and a stop comes last
            for move in moves[:: len(self.rules.values)]:
                if type(move) is Guess:
                    start = self._tile(view, move.target, move.index)
                    mask[start : start + VALUES] = self._values
                else:
                    mask[self._actions.stop] = 1
        else:
            for move in moves:
                mask[self._action(view, move)] = 1
        return mask

    def _move(self, view: View, action: int) -> Move:
        assert isinstance(view.seat, int)
        if action < self._actions.arrange:
            return self._moves[view.seat][action]
        if view.phase is not Phase.ARRANGE or not view.hands[view.seat]:
            raise IllegalMoveError(f"action {action} arranges opening tiles, and there are none to arrange")
        return Arrange(list(permutations(view.hands[view.seat]))[action - self._actions.arrange])

    def _action(self, view: View, move: Move) -> int:
        at = self._actions
        match move:
            case Guess():
                return self._tile(view, move.target, move.index) + move.value
            case Place():
                return at.place + move.index
            case Reveal():
                return at.reveal + move.index
            case Draw():
                return at.draw + (2 if move.colour is None else move.colour)
            case Stop():
                return at.stop
            case Take():
                return at.take + move.blacks
            case Arrange():
                return at.arrange + list(permutations(view.hands[self._seat(view)])).index(move.tiles)

    def _players_out(self, view: View) -> Sequence[int]:
        return [seat for seat, row in enumerate(view.rows) if is_out(row) or seat in view.resigned]
