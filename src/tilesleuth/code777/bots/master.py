"""``master``: exact odds, a reading of the others' calls and silence, and calls timed by the race."""

from collections.abc import Callable
from functools import cache

from tilesleuth.code777.bots.expert import Expert
from tilesleuth.code777.game import Game
from tilesleuth.code777.moves import Move
from tilesleuth.code777.view import View
from tilesleuth.core.patience import say_if_slow

EFFORT = 64
"""How many orders of the coming cards are sampled. An eighth as many samples of lost racks are read."""


@cache
def _think() -> Callable[[View, int, int], Move]:
    with say_if_slow("Loading the Code 777 master. Its first use compiles it, and takes longer."):
        from tilesleuth.code777.engine.decision import think

        game = Game(seed=0)
        for _ in range(40):  # far enough into a game for it to think in earnest
            game.play("pass")
        think(game.view(0), 1, 0)
    return think


class Master(Expert):
    def __init__(self, seed: int | None = None, effort: int = EFFORT) -> None:
        super().__init__(seed)
        self.effort = effort

    def _call(self, view: View) -> Move:
        return _think()(view, self.effort, self.rng.getrandbits(32))
