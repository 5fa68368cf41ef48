"""``master``: it reads everyone's moves, its own too, and plays by a policy that was trained against such readers."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from tilesleuth.core.bots import SeededBot, check_has_move
from tilesleuth.core.patience import say_if_compiling
from tilesleuth.davinci.bots.expert import Expert
from tilesleuth.davinci.game import Game
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.view import View

if TYPE_CHECKING:
    from tilesleuth.davinci.engine.reading import Reader


@cache
def load_engine() -> Reader:
    """Import the engine and play a few turns, so that its kernels are loaded. Returns the shipped reader."""
    with say_if_compiling("Getting the Da Vinci Code master ready. The first time, this can take a minute."):
        from tilesleuth.davinci.engine.reading import shipped_reader

        reader, game, expert = shipped_reader(), Game(2, "numbers=0-5", seed=0), Expert(0)
        while not game.over:
            reader.probabilities(view := game.view(game.to_move))
            game.play(expert.choose(view))
    return reader


class Master(SeededBot[View, Move]):
    """Plays by the engine's policy. With an ``effort`` of 0 it reads nobody, and all other efforts are alike."""

    def __init__(self, seed: int | None = None, effort: int = 1) -> None:
        super().__init__(seed)
        self.effort = effort

    def probabilities(self, view: View) -> dict[Move, float]:
        check_has_move(view)
        # Whatever the tiles, so that neither the wait nor its notice tells whether there was a choice.
        return load_engine().probabilities(view, reads=self.effort > 0)
