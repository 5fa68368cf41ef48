"""The interface of a bot, the base of the built-in bots, and a random bot that plays any game."""

import random
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from tilesleuth.core.errors import OutOfTurnError
from tilesleuth.core.events import Move
from tilesleuth.core.game import check_seed
from tilesleuth.core.seats import label
from tilesleuth.core.state import V
from tilesleuth.core.view import AnyView, M

T = TypeVar("T")
V_contra = TypeVar("V_contra", bound=AnyView, contravariant=True)
M_co = TypeVar("M_co", bound=Move, covariant=True)


class Bot(Protocol[V_contra, M_co]):
    """Anything that picks one of ``view.legal_moves``. It gets a view and nothing else."""

    def choose(self, view: V_contra) -> M_co: ...


AnyBot = Bot[Any, Any]


class SeededBot(ABC, Generic[V, M]):
    """A built-in bot. It keeps nothing between moves but its random numbers."""

    def __init__(self, seed: int | None = None) -> None:
        self.rng = random.Random(None if seed is None else check_seed(seed))

    def choose(self, view: V) -> M:
        if not view.legal_moves:
            raise OutOfTurnError(f"{label(view.seat)} has no move to make")
        return self.decide(view)

    @abstractmethod
    def decide(self, view: V) -> M:
        """Choose one of the view's legal moves. There is at least one."""

    def best(self, scores: Mapping[T, float]) -> T:
        """The key with the highest score. Ties, to within rounding, are broken at random."""
        top = max(scores.values()) - 1e-12
        return self.rng.choice([key for key, score in scores.items() if score >= top])

    def any_move(self, view: V) -> M:
        move: M = self.rng.choice(view.legal_moves)
        return move


class RandomBot(SeededBot[V, M]):
    """Plays a legal move, each with the same chance."""

    def decide(self, view: V) -> M:
        return self.any_move(view)
