"""The interface of a bot, the bases of the built-in bots, and a random bot that plays any game."""

import random
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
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


class StatedBot(Bot[V_contra, M], Protocol[V_contra, M]):
    """A bot that also states how often it picks each move. All the built-in bots do."""

    def probabilities(self, view: V_contra) -> dict[M, float]: ...


AnyBot = Bot[Any, Any]


def check_has_move(view: AnyView) -> None:
    """Raise `OutOfTurnError` unless the view's seat has a move to make."""
    if not view.legal_moves:
        raise OutOfTurnError(f"{label(view.seat)} has no move to make")


def best_of(scores: Mapping[T, float]) -> list[T]:
    """The keys that have the highest score, to within rounding."""
    top = max(scores.values()) - 1e-12
    return [key for key, score in scores.items() if score >= top]


def evenly(moves: Sequence[T]) -> dict[T, float]:
    """The probabilities of an even pick from these moves. A move may be listed more than once."""
    return {move: count / len(moves) for move, count in Counter(moves).items()}


class SeededBot(ABC, Generic[V, M]):
    """A built-in bot. It keeps nothing between moves but its random numbers."""

    def __init__(self, seed: int | None = None) -> None:
        self.rng = random.Random(None if seed is None else check_seed(seed))

    @abstractmethod
    def probabilities(self, view: V) -> dict[M, float]:
        """How often `choose` picks each move in this view.

        The values sum to 1, and moves that are never picked are left out. The answer depends on the view alone, and
        uses none of the bot's random numbers. It raises `OutOfTurnError` as `choose` does, by `check_has_move`.
        """

    def choose(self, view: V) -> M:
        check_has_move(view)
        return self.decide(view)

    def decide(self, view: V) -> M:
        """Draw a move from `probabilities`. A bot may override this with a quicker way to the same distribution."""
        chances = self.probabilities(view)
        return self.rng.choices(list(chances), list(chances.values()))[0]

    def any_move(self, view: V) -> M:
        move: M = self.rng.choice(view.legal_moves)
        return move


class ShortlistBot(SeededBot[V, M]):
    """A bot whose rules leave it either one move, or a list from which it picks evenly."""

    @abstractmethod
    def shortlist(self, view: V) -> M | Sequence[M]:
        """The move or the list, for a seat that has a legal move.

        A list uses random numbers even if it has one entry, so the form matters to what a seed plays later.
        """

    def probabilities(self, view: V) -> dict[M, float]:
        check_has_move(view)
        moves = self.shortlist(view)
        return evenly(moves) if isinstance(moves, Sequence) else {moves: 1.0}

    def decide(self, view: V) -> M:
        moves = self.shortlist(view)
        return self.rng.choice(moves) if isinstance(moves, Sequence) else moves


class RandomBot(SeededBot[V, M]):
    """Plays a legal move, each with the same chance."""

    def probabilities(self, view: V) -> dict[M, float]:
        check_has_move(view)
        return evenly(view.legal_moves)

    def decide(self, view: V) -> M:
        return self.any_move(view)
