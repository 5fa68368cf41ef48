"""A trained policy as a bot."""

from abc import ABC, abstractmethod
from typing import Any, SupportsIndex

from tilesleuth.core.errors import OutOfTurnError
from tilesleuth.core.seats import label
from tilesleuth.core.view import AnyView
from tilesleuth.envs.encoding import AnyEncoding, Mask, Observation


class PolicyBot(ABC):
    """A bot that sees what the environments show. Give it `encoding` and `act`, and it can enter the arena."""

    @property
    @abstractmethod
    def encoding(self) -> AnyEncoding:
        """The encoding that the policy was trained with. Views of other games, rules or table sizes are refused."""

    @abstractmethod
    def act(self, observation: Observation, mask: Mask) -> SupportsIndex:
        """One of the actions that the mask allows."""

    def choose(self, view: AnyView) -> Any:
        if not view.legal_moves:
            raise OutOfTurnError(f"{label(view.seat)} has no move to make")
        return self.encoding.move(view, self.act(self.encoding.observe(view), self.encoding.mask(view)))
