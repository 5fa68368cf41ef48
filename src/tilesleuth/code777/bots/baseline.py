"""The yardstick for Code 777. Its play is fixed for good."""

from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.code777.view import View
from tilesleuth.core.bots import SeededBot


class Baseline(SeededBot[View, Move]):
    """Calls only when its code is certain. All else is random."""

    def decide(self, view: View) -> Move:
        if not isinstance(view.legal_moves[0], Call):
            return self.any_move(view)
        code, *others = call_odds(view)
        return PASS if others else Call(code)
