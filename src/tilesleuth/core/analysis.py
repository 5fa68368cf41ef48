"""What an analysis of either game is asked, and what it finds: a seat's winning chances, and those after its moves."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral
from typing import Any, Generic, NoReturn, Protocol

from tilesleuth.core.bots import V_contra
from tilesleuth.core.errors import (
    GameOverError,
    IllegalMoveError,
    NotationError,
    SeatError,
    TilesleuthError,
)
from tilesleuth.core.events import Move
from tilesleuth.core.faults import Fault
from tilesleuth.core.game import Game, check_move_length, check_seed
from tilesleuth.core.picture import Bar, Picture, Pictured, bar_chart
from tilesleuth.core.seats import label
from tilesleuth.core.state import V
from tilesleuth.core.view import AnyView, M, View

DEFAULT_EFFORT = 100
"""The effort that takes a second or a few. The work grows in proportion to the effort."""
MAX_EFFORT = 10_000
DEFAULT_SEED = 0


@dataclass(frozen=True, slots=True)
class MoveValue(Generic[M]):
    """What one move is worth."""

    move: M
    win: float
    """The seat's chance of winning if it makes this move, and everyone then plays on as ``master``."""
    margin: float
    """The half-width of a 95% interval for `win`, apart from an error that all the moves of the position share. That
    one does not matter in comparing them, and `Analysis.margin` covers it."""
    plays: float
    """How often ``master`` picks this move here."""


@dataclass(frozen=True, slots=True)
class Analysis(Pictured, Generic[M]):
    """A position, judged from what one seat knows."""

    seat: int
    win: float
    """The seat's chance of winning if everyone plays on as ``master``."""
    margin: float
    """The half-width of a 95% interval for `win`."""
    moves: tuple[MoveValue[M], ...]
    """Best first. Empty when it is not the seat's move."""

    def picture(self) -> Picture:
        bars = [Bar(str(one.move), one.win, one.margin, f"(played {one.plays:.0%})") for one in self.moves]
        return bar_chart(
            f"{label(self.seat)}'s chance of winning", [Bar("now", self.win, self.margin), *bars]
        )


class Analyser(Protocol[V_contra, M]):
    """A game's ``analyse``."""

    def __call__(
        self,
        view: V_contra,
        moves: Iterable[M | str] | None = None,
        *,
        effort: int = DEFAULT_EFFORT,
        seed: int | None = None,
    ) -> Analysis[M]: ...


@dataclass(frozen=True, slots=True)
class Request(Generic[M]):
    """The arguments of an analysis, after they have been checked."""

    seat: int
    moves: tuple[M, ...] | None
    """The legal moves to judge, each once. The result has just these. ``None`` leaves the choice to the engine."""
    effort: int
    seed: int


def check_effort(effort: object) -> int:
    if isinstance(effort, bool) or not isinstance(effort, Integral) or not 1 <= int(effort) <= MAX_EFFORT:
        raise TilesleuthError(f"the effort is a whole number from 1 to {MAX_EFFORT:,}, not {effort!r}")
    return int(effort)


def check_request(
    game: type[Game[Any, Any, M, V]], view: V, moves: Iterable[M | str] | None, effort: int, seed: int | None
) -> Request[M]:
    """Check the arguments of the ``analyse`` of ``game``, and read the moves that are given as text.

    Raises `SeatError` for a spectator's view, `NotationError` or `IllegalMoveError` for a move, and
    `TilesleuthError` for the rest.
    """
    if not isinstance(view, View) or type(view.rules) is not game._RULES:
        raise TilesleuthError(
            f"this analysis needs a view of {game._RULES.TITLE}, such as game.view(0) gives"
        )
    if not isinstance(view.seat, int):
        raise SeatError(Fault("analysis_of_spectator"))
    effort, seed = check_effort(effort), DEFAULT_SEED if seed is None else check_seed(seed)
    if moves is None:
        return Request(view.seat, None, effort, seed)
    if isinstance(moves, str | bytes) or not isinstance(moves, Iterable):
        raise TilesleuthError(f"give the moves as a list, such as [{str(moves)[:40]!r}]")
    legal = dict.fromkeys(_legal_move(game, view, view.seat, move) for move in moves)
    return Request(view.seat, tuple(legal), effort, seed)


def _legal_move(game: type[Game[Any, Any, M, V]], view: V, seat: int, given: object) -> M:
    move = (
        game._parse_without_names(check_move_length(given), view.players) if isinstance(given, str) else given
    )
    if not isinstance(move, Move):
        raise NotationError(f"a move is given as an object or as its text, not as {given!r}")
    if move not in view.legal_moves:
        _refuse(game, view, seat, move)
    legal: M = view.legal_moves[view.legal_moves.index(move)]
    return legal


def _refuse(game: type[Game[Any, Any, M, V]], view: V, seat: int, move: Any) -> NoReturn:
    """Raise the error that playing the move would raise, by putting it to the referee in the seat's own state."""
    if view.over:
        raise GameOverError
    state, referee = game._STATE(view.rules, view.players, view.first, seat), game._REFEREE
    for line in view.events + view.pending:
        referee.apply_line(state, line)
    referee.apply_end(state, view._closing_comment())
    referee.check_move(state, seat, move)
    raise IllegalMoveError(Fault("move_not_legal", seat=seat, example=move))


def decided(view: AnyView, seat: int) -> Analysis[Any] | None:
    """The analysis of a game that is over, or that the seat has resigned. ``None`` for any other."""
    if view.over or seat in view.resigned:
        return Analysis(seat, float(view.winner == seat), 0.0, ())
    return None


def best_first(values: Iterable[MoveValue[M]]) -> tuple[MoveValue[M], ...]:
    """Moves in the order of `Analysis.moves`. Of two that are worth the same, ``master``'s favourite leads."""
    return tuple(sorted(values, key=lambda value: (-value.win, -value.plays)))
