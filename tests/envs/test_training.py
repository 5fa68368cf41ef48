import numpy as np
from threadpoolctl import threadpool_limits

from examples import train
from tilesleuth import davinci


def test_the_example_trains_a_policy_that_plays(tmp_path, monkeypatch):
    """How well it learns is measured in docs/learning.md, since that takes minutes."""
    monkeypatch.chdir(tmp_path)
    with threadpool_limits(1):
        first, later = train.train(rounds=0), train.train(rounds=3)
    assert all(np.isfinite(new).all() and (new != old).any() for old, new in zip(first, later, strict=True))
    np.savez(train.WEIGHTS, *later)
    game, bot = davinci.Game(seed=1), train.Trained()
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    assert game.winner is not None
