"""Games in which the caller decides each tile and card, as OpenSpiel's explicit chance nodes require."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Self

from tilesleuth.core.game import Game
from tilesleuth.core.header import Header
from tilesleuth.core.state import V
from tilesleuth.core.view import E, M, R


class _UndecidedError(Exception):
    """Interrupts a step that needs another outcome of chance. The step is run again once the outcome is given."""


class _Unshuffled:
    """Takes the place of the game's random generator. It has only `shuffle`, so any other use of chance fails."""

    def shuffle(self, items: object) -> None:
        pass


class OpenChance(Game[R, E, M, V]):
    """A game that stops whenever it needs a tile or a card, until `decide` says which it is.

    Chance is to move while `outcomes` is not empty. Outcomes are numbered from 0.
    """

    NAMES: ClassVar[Sequence[str]]
    """The name of each outcome, by its number."""
    outcomes: list[int]
    """The outcomes that can come next, sorted. Each entry is equally likely, so an outcome may be repeated."""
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
        """Upper bounds on the number of moves in a game, and on the number of its outcomes of chance."""

    @staticmethod
    @abstractmethod
    def sample_game(view: V, seed: int) -> Game[R, E, M, V]: ...

    @abstractmethod
    def outcome_towards(self, lines: Sequence[E]) -> int:
        """The outcome that chance must give now for the game to go on with ``lines``, the rest of a full record."""

    @abstractmethod
    def move_towards(self, lines: Sequence[E]) -> M:
        """The move that must be made now for the game to go on with ``lines``, the rest of a full record."""

    def decide(self, outcome: int) -> None:
        """Give chance's next outcome, which must be one of `outcomes`."""
        self._given.append(outcome)
        self._run_on()

    def make(self, move: M) -> None:
        """Make a move for the seat to move. Raises `IllegalMoveError`, and then nothing has changed."""
        seat = self.to_move
        self._REFEREE.check_move(self._state, seat, move)
        self._move = seat, move
        self._run_on()

    def under_way(self) -> str:
        """A comment for the record's end that lists the move and the outcomes which have not made a line yet."""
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
        """Return ``count`` outcomes, drawn without replacement, once `decide` has given that many.

        Until then it sets `outcomes` to what is left of ``stock()``, and raises `_UndecidedError`.
        """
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
