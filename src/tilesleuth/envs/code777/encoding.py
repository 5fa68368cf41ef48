"""Code 777's views as arrays, and its moves as numbers."""

from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from tilesleuth.code777.events import Event
from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import PASS, Ask, Call, Move, Pass, Refresh, Stake
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.odds import belief_of
from tilesleuth.code777.state import CALL
from tilesleuth.code777.tiles import NUMBERS, RACKS, code_of
from tilesleuth.code777.view import View
from tilesleuth.core import game as core_game
from tilesleuth.core.errors import RulesError
from tilesleuth.envs import encoding
from tilesleuth.envs.code777 import blocks
from tilesleuth.envs.code777.blocks import Actions, Observed
from tilesleuth.envs.code777.observer import CALL_INDEX, Observer
from tilesleuth.envs.code777.partial_views import PartialViews
from tilesleuth.envs.layout import Block

_CODE_OF = np.array([CALL_INDEX[code_of(rack)] for rack in RACKS])


class Encoding(encoding.Encoding[Rules, Move, View]):
    _RULES = Rules
    _GAME = Game

    def _observation_blocks(self) -> Sequence[Block]:
        if self.rules.calls == "free":
            raise RulesError("calls=free is a race, and an environment takes turns: use calls=rounds")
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
    def _moves(self) -> list[list[Move]]:
        """For each seat, the move of every action."""
        rules, players, at = self.rules, self.players, self._actions
        start: list[Move] = [*map(Call, rules.possible_calls), PASS]
        start += [Refresh(players + dummy) for dummy in range(at.ask - at.refresh)]
        stakes = [Stake(number) for number in NUMBERS if rules.tokens]
        return [
            [*start, *[Ask((seat + 1 + other) % players) for other in range(at.stake - at.ask)], *stakes]
            for seat in range(players)
        ]

    @cached_property
    def _call_or_pass(self) -> bytes:
        return bytes(action <= self._actions.passing for action in range(self.actions.size))

    def _observer(self, seat: int) -> Observer:
        return Observer(self._observed, self.rules, self.players, seat)

    def _partial_views(self, game: core_game.Game[Rules, Event, Move, View]) -> Callable[[int], View]:
        return game.view if self.odds else PartialViews(game)

    def _write_odds(self, view: View, observation: NDArray[np.float32]) -> None:
        at, odds = self._observed, belief_of(view).odds()
        observation[at.odds : at.call_odds] = odds
        if self.rules.name == "numbers":
            observation[at.call_odds :] = np.bincount(_CODE_OF, odds)

    def _mask(self, view: View) -> bytearray:
        if view.phase is CALL and view.legal_moves:
            return bytearray(self._call_or_pass)
        mask = bytearray(self.actions.size)
        for move in view.legal_moves:
            mask[self._action(view, move)] = 1
        return mask

    def _move(self, view: View, action: int) -> Move:
        assert isinstance(view.seat, int)
        return self._moves[view.seat][action]

    def _action(self, view: View, move: Move) -> int:
        at = self._actions
        match move:
            case Call():
                return at.call + CALL_INDEX[move.code]
            case Pass():
                return at.passing
            case Refresh():
                return at.refresh + move.rack - self.players
            case Ask():
                return at.ask + (move.seat - self._seat(view)) % self.players - 1
            case Stake():
                return at.stake + move.number - 1
