"""The figures that the analysis board shows for a position."""

from collections.abc import Callable

from typing_extensions import TypedDict

from tilesleuth import code777
from tilesleuth.code777.moves import PASS
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.events import Move
from tilesleuth.core.faults import Fault
from tilesleuth.games import GAMES, GameView
from tilesleuth.study.adviser import hit_chances, is_attempt
from tilesleuth.study.board.position import Position


class MoveChances(TypedDict):
    """What one move is worth."""

    move: str
    win: float
    margin: float
    plays: float
    """How often ``master`` picks it."""
    hit: float | None
    """For a guess, a call or a stake, the exact odds that it is right."""


class Chances(TypedDict):
    """A seat's chance of winning if everyone plays on as ``master``, with the half-width of its 95% interval."""

    win: float
    margin: float
    moves: list[MoveChances]
    """Best first. It is empty unless the seat has something to decide."""


def chances(position: Position, move: str | None, effort: int) -> Chances:
    """The chances of the usual moves, or of one legal ``move``. Raises `TilesleuthError` before the deal."""
    if not position.record._state.dealt:
        raise TilesleuthError(Fault("analysis_before_deal"))
    analyse = GAMES[position.record.game].analyse
    asked = None if move is None else [position.legal_move(move)]
    if position.before_pass:
        (passing,) = analyse(position.before_pass, [PASS], effort=effort).moves
        return {"win": passing.win, "margin": passing.margin, "moves": []}
    found, hit = analyse(position.view, asked, effort=effort), _hit_odds(position.view)
    moves: list[MoveChances] = [
        {
            "move": str(value.move),
            "win": value.win,
            "margin": value.margin,
            "plays": value.plays,
            "hit": hit(value.move),
        }
        for value in found.moves
    ]
    return {"win": found.win, "margin": found.margin, "moves": moves}


def _hit_odds(view: GameView) -> Callable[[Move], float | None]:
    attempts = hit_chances(view)

    def hit(move: Move) -> float | None:
        if isinstance(view, code777.View) and isinstance(move, code777.Stake):
            codes = code777.odds(view).codes
            return min(1.0, sum(chance for code, chance in codes.items() if move.number in code))
        return attempts.get(move, 0.0) if is_attempt(move) else None

    return hit
