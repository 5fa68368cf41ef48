"""``master``: it reads the opponents' calls, passes and stakes, and a trained network picks its moves."""

from functools import cache

from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import Move
from tilesleuth.code777.view import View
from tilesleuth.core.bots import SeededBot, check_has_move
from tilesleuth.core.patience import say_if_compiling


@cache
def load_engine() -> None:
    """Import the engine and weigh one move, so that its kernels are loaded."""
    with say_if_compiling("Getting the Code 777 master ready. The first time, this takes about a minute."):
        from tilesleuth.code777.engine.decision import move_probabilities, replay_view

        view = Game(seed=0).view(0)
        move_probabilities(view, replay_view(view))


class Master(SeededBot[View, Move]):
    """Plays by the engine's policy. With an ``effort`` of 0 it reads nobody, and all other efforts are alike."""

    def __init__(self, seed: int | None = None, effort: int = 1) -> None:
        super().__init__(seed)
        self.effort = effort

    def probabilities(self, view: View) -> dict[Move, float]:
        check_has_move(view)
        load_engine()
        from tilesleuth.code777.engine.decision import move_probabilities, replay_view

        return move_probabilities(view, replay_view(view, reads=self.effort > 0))
