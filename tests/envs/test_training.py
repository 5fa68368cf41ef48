import itertools

import numpy as np
from threadpoolctl import threadpool_limits

from examples import train
from tilesleuth import davinci


def test_the_example_learns_and_its_policy_plays(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(train, "monotonic", itertools.count().__next__)  # one second a round
    with threadpool_limits(1):
        np.savez(train.WEIGHTS, *train.train(seconds=60))
    wins = 0
    for seed in range(200):
        game, bots = davinci.Game(seed=seed), [train.Trained(), davinci.bot("random", seed)]
        while not game.over:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        wins += game.winner == 0
    assert wins > 120
