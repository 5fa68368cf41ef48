"""The yardstick for Code 777. Its play is fixed for good."""

from collections.abc import Sequence

from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.code777.view import View
from tilesleuth.core.bots import ShortlistBot


class Baseline(ShortlistBot[View, Move]):
    """Calls only when its code is certain. All else is random."""

    def shortlist(self, view: View) -> Move | Sequence[Move]:
        if not isinstance(view.legal_moves[0], Call):
            return view.legal_moves
        code, *others = call_odds(view)
        return PASS if others else Call(code)
