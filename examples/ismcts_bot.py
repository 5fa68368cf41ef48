"""OpenSpiel's information-set Monte Carlo tree search, as a bot for either game. It needs the extra `openspiel`.

tilesleuth arena davinci py:examples.ismcts_bot:Ismcts baseline --games 10
"""

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

from tilesleuth.envs.openspiel import OpenSpielBot

SIMULATIONS = 100
WORLDS = 25


class Ismcts(OpenSpielBot):
    def __init__(self, seed: int | None = None) -> None:
        numbers = np.random.RandomState(None if seed is None else seed % 2**32)

        def make(game: pyspiel.Game) -> ismcts.ISMCTSBot:
            rollouts = mcts.RandomRolloutEvaluator(1, numbers)
            bot = ismcts.ISMCTSBot(game, rollouts, 2.0, SIMULATIONS, WORLDS, numbers)
            # With these numbers, so that a seed repeats.
            bot.set_resampler(lambda state, player: state.resample_from_infostate(player, numbers.rand))
            return bot

        super().__init__(make, seed)
