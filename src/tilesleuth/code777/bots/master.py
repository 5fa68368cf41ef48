"""``master``: exact odds, a reading of the opponents' calls and passes, and calls timed by the race."""

from collections.abc import Callable
from functools import cache

from tilesleuth.code777.bots.expert import Expert
from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import Call, Move
from tilesleuth.code777.view import View
from tilesleuth.core.bots import SeededBot, check_has_move
from tilesleuth.core.patience import say_if_compiling

EFFORT = 64
"""How many orders of the coming cards are sampled. An eighth as many samples are taken of its lost racks."""


@cache
def load_engine() -> Callable[[View, int, int], Move]:
    """Import the engine and make one move, so that its kernels are loaded. Returns `choose_move`."""
    with say_if_compiling("Getting the Code 777 master ready. The first time, this takes some seconds."):
        from tilesleuth.code777.engine.decision import choose_move

        game = Game(seed=0)
        for _ in range(40):  # far enough into a game for a call to be worth weighing
            game.play("pass")
        choose_move(game.view(0), 1, 0)
    return choose_move


class Master(SeededBot[View, Move]):
    """Lets the engine call or pass, and plays all else as `Expert`. With an ``effort`` of 0 it reads nobody."""

    def __init__(self, seed: int | None = None, effort: int = EFFORT) -> None:
        super().__init__(seed)
        self.effort = effort

    def probabilities(self, view: View) -> dict[Move, float]:
        check_has_move(view)
        if isinstance(view.legal_moves[0], Call):
            return {self._call(view): 1.0}
        return Expert(0).probabilities(view)

    def _call(self, view: View) -> Move:
        return load_engine()(view, self.effort, len(view.events))
