"""``master``: exact odds, a reading of the opponents' guesses, and a policy trained by self-play."""

from collections.abc import Callable
from functools import cache

from tilesleuth.core.bots import SeededBot, check_has_move
from tilesleuth.core.patience import say_if_compiling
from tilesleuth.davinci.bots.expert import Expert
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.moves import Arrange, Move
from tilesleuth.davinci.solver.odds import constraints_of, onlooker_constraints
from tilesleuth.davinci.tiles import Slot
from tilesleuth.davinci.view import Phase, View

EFFORT = 1200
"""How many worlds are sampled for reading the opponents before a guess."""


@cache
def load_engine() -> Callable[[View, int], dict[Move, float]]:
    """Import the engine and weigh one move, so that its kernels are loaded. Returns `move_probabilities`."""
    with say_if_compiling("Getting the Da Vinci Code master ready. The first time, this can take a minute."):
        from tilesleuth.davinci.engine.decision import move_probabilities

        view = Game(seed=0, first=0).view(0)
        constraints_of(view)  # the opening uses the solver by itself
        move_probabilities(view, 0)
    return move_probabilities


class Master(SeededBot[View, Move]):
    """Lets the engine draw, place, guess and reveal. With an ``effort`` of 0 it samples no worlds."""

    def __init__(self, seed: int | None = None, effort: int = EFFORT) -> None:
        super().__init__(seed)
        self.effort = effort

    def probabilities(self, view: View) -> dict[Move, float]:
        check_has_move(view)
        # Whatever the tiles, so that neither the wait nor its notice tells whether there was a choice.
        move_probabilities = load_engine()
        if len(view.legal_moves) == 1:
            return {view.legal_moves[0]: 1.0}
        if view.phase is Phase.TAKE:
            return Expert(0).probabilities(view)
        if view.phase is Phase.ARRANGE:
            return self._arrange(view)
        return move_probabilities(view, self.effort)

    def _arrange(self, view: View) -> dict[Move, float]:
        """Favour the orders of the opening tiles that an onlooker would be unlikely to guess."""
        moves = [move for move in view.legal_moves if isinstance(move, Arrange)]
        weights = []
        for move in moves:
            totals = onlooker_constraints(view.rules, [tuple(Slot(*tile) for tile in move.tiles)]).count()
            chance = 1.0
            for index, tile in enumerate(move.tiles):
                chance *= totals[index, tile.value] / totals[index].sum()
            weights.append(chance**-3)
        return {move: float(weight / sum(weights)) for move, weight in zip(moves, weights, strict=True)}
