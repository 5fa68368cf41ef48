"""Views as arrays and moves as numbers: what every kind of environment shares."""

import operator
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, Protocol, SupportsIndex, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from tilesleuth.core.errors import IllegalMoveError, SeatError, TilesleuthError
from tilesleuth.core.game import Game
from tilesleuth.core.state import V
from tilesleuth.core.view import AnyView, M, R
from tilesleuth.envs.layout import Block, Layout

Observation: TypeAlias = NDArray[np.uint8] | NDArray[np.float32]
Mask: TypeAlias = NDArray[np.int8]
V_contra = TypeVar("V_contra", bound=AnyView, contravariant=True)


class Observer(Protocol[V_contra]):
    """One seat's observation in one game, kept up to date at the cost of the new events alone."""

    def see(self, view: V_contra) -> bytearray:
        """Update the observation from a view, and return it without the odds.

        Views must come in the order of play. The array is reused, so copy it to keep it.
        """


class Encoding(ABC, Generic[R, M, V]):
    """The observations and actions of one game, under given rules and for a given number of players.

    It works from a seat's view alone. Seats are counted from that seat: 0 is itself, 1 plays next.
    """

    _RULES: ClassVar[type[R]]
    _GAME: ClassVar[type[Game[R, Any, M, V]]]

    def __init__(
        self, players: int = 2, rules: str | R = "standard", *, odds: bool = False, history: bool = True
    ) -> None:
        self.rules: R = self._RULES.parse(rules)
        self.rules.check_deal(players)
        self.players, self.odds, self.history = int(players), bool(odds), bool(history)
        self.dtype = np.dtype(np.float32 if odds else np.uint8)
        self.observations = Layout(self._observation_blocks())
        self.actions = Layout(self._action_blocks())

    @abstractmethod
    def _observation_blocks(self) -> Sequence[Block]:
        """The blocks of an observation. Those with odds come last, and the first of them is named ``odds``."""

    @abstractmethod
    def _action_blocks(self) -> Sequence[Block]: ...

    @abstractmethod
    def _observer(self, seat: int) -> Observer[V]: ...

    @abstractmethod
    def _write_odds(self, view: V, observation: NDArray[np.float32]) -> None: ...

    @abstractmethod
    def _mask(self, view: V) -> bytearray: ...

    @abstractmethod
    def _move(self, view: V, action: int) -> M: ...

    @abstractmethod
    def _action(self, view: V, move: M) -> int: ...

    def _new_game(self, seed: int) -> Game[R, Any, M, V]:
        return self._GAME(self.players, self.rules, seed)

    def _partial_views(self, game: Game[R, Any, M, V]) -> Callable[[int], V]:
        """A function from a seat to its view of a live game. A subclass may skip the parts that it never reads."""
        return game.view

    def _players_out(self, view: V) -> Sequence[int]:
        """The seats that have lost, while the others play on."""
        return ()

    def _observe(self, observer: Observer[V], view: V) -> Observation:
        known = np.frombuffer(observer.see(view).copy(), np.uint8)
        if not self.odds:
            return known
        observation = np.zeros(self.observations.size, np.float32)
        observation[: len(known)] = known
        self._write_odds(view, observation)
        return observation

    def _mask_array(self, view: V) -> Mask:
        return np.frombuffer(self._mask(view), np.int8)

    def _seat(self, view: V) -> int:
        """The view's seat. Raises unless the view is a player's, with this encoding's rules and number of players."""
        if view.players != self.players or (view.rules is not self.rules and view.rules != self.rules):
            raise TilesleuthError(
                f"this encoding is for {self.rules.TITLE} with {self.players} players and the rules "
                f"{self.rules}, not {view.rules.TITLE} with {view.players} and {view.rules}"
            )
        if not isinstance(view.seat, int):
            raise SeatError("a spectator has no observation and no actions")
        return view.seat

    def observe(self, view: V) -> Observation:
        """All that the view holds, as one flat array."""
        return self._observe(self._observer(self._seat(view)), view)

    def mask(self, view: V) -> Mask:
        """1 for each legal action, and 0 for the others."""
        self._seat(view)
        return self._mask_array(view)

    def move(self, view: V, action: SupportsIndex) -> M:
        """The move that an action stands for. Whether it is legal is for the game to say."""
        self._seat(view)
        try:
            number = operator.index(action)
        except TypeError:
            raise IllegalMoveError(f"an action is a whole number, not {action!r}") from None
        if not 0 <= number < self.actions.size:
            raise IllegalMoveError(f"there is no action {number}; they are 0 to {self.actions.size - 1}")
        return self._move(view, number)

    def action(self, view: V, move: M) -> int:
        """The number of one of the view's legal moves."""
        self._seat(view)
        if move not in view.legal_moves:
            raise IllegalMoveError(f"{move!r} is not among the view's legal moves")
        return self._action(view, move)


AnyEncoding = Encoding[Any, Any, Any]


def loss(players: int) -> float:
    """The reward for losing. A win is worth 1, so a game's rewards add up to 0."""
    return -1 / (players - 1)


def final_rewards(players: int, winner: int | None) -> list[float]:
    """Each seat's reward at the end of a game. A draw gives everyone 0."""
    return [0.0 if winner is None else 1.0 if seat == winner else loss(players) for seat in range(players)]
