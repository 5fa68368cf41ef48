"""What the coach needs to know of Code 777."""

from tilesleuth.code777 import Call, Move, Pass, Phase, View
from tilesleuth.code777.solver.odds import call_odds


def chances(view: View) -> dict[Call, float]:
    return {Call(code): chance for code, chance in call_odds(view).items()}


def purpose(view: View, move: Move) -> str | None:
    if isinstance(move, Pass) and view.phase is Phase.STAKE:
        return "no_stake"
    return None if isinstance(move, Call) else str(move).split()[0]
