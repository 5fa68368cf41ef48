"""Games that stop at each tile or card, for the caller to say which it is."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from tilesleuth.core.game import Game
from tilesleuth.core.header import Header
from tilesleuth.core.state import V
from tilesleuth.core.view import E, M, R


class _UndecidedError(Exception):
    """Breaks off a step that needs another outcome. The step is taken again from its start."""


class _Unshuffled:
    """Stands in for the random numbers, of which nothing else may be asked."""

    def shuffle(self, items: object) -> None:
        pass


class OpenChance(Game[R, E, M, V]):
    """While `outcomes` is not empty, chance is to move. Outcomes are numbered from 0."""

    NAMES: ClassVar[Sequence[str]]
    """Of the outcomes."""
    outcomes: list[int]
    """Equally likely, in order, and with repeats."""
    _given: list[int]
    _move: tuple[int, M] | None

    @classmethod
    def start(cls, rules: R, players: int, first: int) -> Self:
        game = cls.__new__(cls)
        game._given, game._move = [], None
        game._begin(Header(rules, players, first), (), _Unshuffled(), bots_only=True)  # type: ignore[arg-type]
        return game

    @staticmethod
    @abstractmethod
    def longest(rules: R, players: int) -> tuple[int, int]:
        """Bounds on a game's moves, and on its outcomes of chance."""

    @staticmethod
    @abstractmethod
    def sample_game(view: V, seed: int) -> Game[R, E, M, V]: ...

    @abstractmethod
    def outcome_towards(self, lines: Sequence[E]) -> int:
        """The outcome that leads on to these lines, which are the rest of a full record."""

    @abstractmethod
    def move_towards(self, lines: Sequence[E]) -> M:
        """The same for the move of the seat to move."""

    def decide(self, outcome: int) -> None:
        self._given.append(outcome)
        self._run_on()

    def make(self, move: M) -> None:
        """Raises `IllegalMoveError`, and then nothing has changed."""
        seat = self.to_move
        self._REFEREE.check_move(self._state, seat, move)
        self._move = seat, move
        self._run_on()

    def under_way(self) -> str:
        """What the record does not have yet, as a comment for its end."""
        steps = [
            *map(str, self._move[1:] if self._move else ()),
            *(self.NAMES[outcome] for outcome in self._given),
        ]
        return f"# under way: {', '.join(steps)}\n" if steps else ""

    def _run_on(self) -> None:
        try:
            if self._move:
                self._carry_out(*self._move)
                self._move = None
            super()._run_on()
            self.outcomes = []
        except _UndecidedError:
            pass

    def _chance(self, count: int, stock: Callable[[], list[int]]) -> list[int]:
        """So many outcomes, without replacement. ``stock`` lists what the next may come from."""
        given = self._given
        if len(given) < count:
            self.outcomes = sorted(stock())
            for outcome in given:
                if outcome in self.outcomes:
                    self.outcomes.remove(outcome)
            raise _UndecidedError
        self._given = []
        return given

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()


AnyOpenChance = OpenChance[Any, Any, Any, Any]
