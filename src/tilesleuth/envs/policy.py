"""A trained policy as a bot."""

from abc import ABC, abstractmethod
from typing import Any, SupportsIndex

from tilesleuth.core.errors import OutOfTurnError
from tilesleuth.core.seats import label
from tilesleuth.core.view import View
from tilesleuth.envs.encoding import Mask, Observation
from tilesleuth.envs.registry import shared_encoding


class PolicyBot(ABC):
    """A bot that sees what the environments show. Give it `act`, and it can enter the arena.

    Set ``odds`` and ``history`` as they were in training.
    """

    odds = False
    history = True

    @abstractmethod
    def act(self, observation: Observation, mask: Mask) -> SupportsIndex:
        """One of the actions that the mask allows."""

    def choose(self, view: View[Any, Any, Any]) -> Any:
        if not view.legal_moves:
            raise OutOfTurnError(f"{label(view.seat)} has no move to make")
        encoding = shared_encoding(
            view.rules.GAME, view.players, view.rules, odds=self.odds, history=self.history
        )
        return encoding.move(view, self.act(encoding.observe(view), encoding.mask(view)))
