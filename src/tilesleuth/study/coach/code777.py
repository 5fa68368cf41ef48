"""Hints for Code 777."""

from tilesleuth.code777 import Ask, Call, Move, Pass, Phase, Refresh, Stake, View
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.study.adviser import code777_move
from tilesleuth.study.coach.hint import Hint, Purpose, explained

_PURPOSES: dict[type[Move], Purpose | None] = {
    Stake: "stake",
    Ask: "ask",
    Call: None,
    Pass: "pass",
    Refresh: "refresh",
}


def hint(view: View) -> Hint:
    """The hint for a seat that has a move to make."""
    move, chances = code777_move(view), call_odds(view)
    chance = chances.get(move.code, 0.0) if isinstance(move, Call) else 0.0
    best_chance = max(chances.values(), default=0.0)
    declines_stake = isinstance(move, Pass) and view.phase is Phase.STAKE
    purpose: Purpose | None = "no_stake" if declines_stake else _PURPOSES[type(move)]
    return explained(move, purpose, chance, best_chance, forced=len(view.legal_moves) == 1)
