"""The training of ``master``: its copies of the simple bots, and its networks in PyTorch, which finds the gradients."""

import numpy as np
import pytest

from tests.code777.test_master import views_in_play
from tilesleuth import code777
from tilesleuth.code777.engine.decision import move_probabilities, replay_view
from tilesleuth.code777.engine.networks import INPUTS, NETWORKS, evaluate, shipped_networks
from training.code777.games import FIELD, LEARNER, new_experience, new_field
from training.code777.matches import Setup, play_setup


@pytest.mark.parametrize("level", ["baseline", "expert"])
@pytest.mark.parametrize(
    ("rules", "players"), [("quick target=2", 2), ("quick target=2", 3), ("standard", 4)]
)
def test_the_field_plays_as_the_simple_bots_do(level, rules, players):
    """The copies have the engine's odds, which are only near the exact ones after a lost rack."""
    networks, bot, overlaps = new_field().networks[list(FIELD).index(level)], code777.bot(level), {}
    for _, view in views_in_play(rules, [level] * players, range(6)):
        copy = move_probabilities(view, replay_view(view, reads=False), networks, FIELD[level].tuning)
        real = bot.probabilities(view)
        overlap = sum(min(chance, copy.get(move, 0)) for move, chance in real.items())
        overlaps.setdefault((view.phase, list(real) == [code777.Pass()]), []).append(overlap)
    assert all(np.mean(each) > 0.98 for each in overlaps.values())


@pytest.fixture
def model():
    pytest.importorskip("torch")
    from training.code777.model import Model

    return Model(shipped_networks())


def test_the_networks_in_pytorch_give_what_the_compiled_ones_give(model):
    import torch

    for which, inputs in enumerate(
        np.random.default_rng(1).normal(size=(NETWORKS, INPUTS)).astype(np.float32)
    ):
        found = model(which, torch.from_numpy(inputs)).item()
        assert found == pytest.approx(evaluate(shipped_networks(), which, inputs), abs=1e-3)


def test_the_loss_sees_each_choice_with_the_chance_that_it_was_made_with(model):
    from training.code777.model import log_chances_of

    field, experience = new_field(), new_experience(5000)
    field.networks[LEARNER] = shipped_networks()
    for players in 2, 3:  # Only two players choose a dummy, and only more choose whom to ask.
        setup = Setup(code777.Rules.parse("quick target=2"), ("learner",) * players)
        play_setup(setup, 5, field, np.random.default_rng(1), experience, 1.0)
    decisions = experience.decisions[: experience.counts[1]]
    for phase in range(NETWORKS - 1):
        some = decisions[decisions["phase"] == phase]
        chances = log_chances_of(model, phase, experience, some).exp().detach().numpy()
        assert len(some) > 0
        assert chances[np.arange(len(some)), some["picked"]] == pytest.approx(some["chance"], abs=1e-4)
