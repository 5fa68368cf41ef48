"""The batch as a Gymnasium vector environment, and frames."""

import gymnasium
import numpy as np
import pytest

import tilesleuth.envs.gym  # noqa: F401
from tilesleuth import IllegalMoveError, TilesleuthError


def make(name, size=64, **settings):
    return gymnasium.make_vec(f"tilesleuth/{name}Batch-v0", size, **settings)


def run(env, steps, seed=1):
    observation, info = env.reset(seed=seed)
    rewards = []
    for _ in range(steps):
        assert observation in env.observation_space
        assert (info["action_mask"] == env.action_masks()).all()
        observation, reward, terminated, truncated, info = env.step(env.sample())
        ended = terminated | truncated
        assert not reward[~terminated].any()
        assert (info.get("_final_obs", False) == ended).all()
        rewards += list(reward[terminated])
    return observation, rewards


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "players"), [("DaVinci", 2), ("DaVinci", 4), ("Code777", 2), ("Code777", 3)]
)
def test_a_random_learner_breaks_even_and_a_seed_repeats(name, players):
    observation, rewards = run(make(name, players=players), 400)
    assert len(rewards) > 50
    assert np.unique(rewards) == pytest.approx([-1 / (players - 1), 1])
    assert abs(np.mean(rewards)) < 4 * np.std(rewards) / len(rewards) ** 0.5
    assert (run(make(name, players=players, threads=2), 400)[0] == observation).all()


def test_a_policy_as_the_opponent_gets_its_own_observations():
    env, seen = make("DaVinci", 8, opponent=lambda rows, masks: seen.append(rows) or masks.argmax(axis=1)), []
    run(env, 30)
    theirs = env.encoding.observations.split(np.concatenate(seen))["to_move"]
    assert len(theirs) > 100
    assert (theirs == [1, 0]).all(), "seats count from the observer's"


def test_bad_actions_and_opponents_are_refused():
    env = make("DaVinci", 4)
    _, info = env.reset(seed=1)
    with pytest.raises(IllegalMoveError):
        env.step(info["action_mask"].argmin(axis=1))
    assert (env.action_masks() == info["action_mask"]).all()
    with pytest.raises(TilesleuthError, match="opponent is 'random'"):
        make("DaVinci", opponent="master")
    with pytest.raises(TilesleuthError, match="a batch takes no 'rules'"):
        make("DaVinci", rules="coda")


@pytest.mark.parametrize("name", ["DaVinci", "Code777"])
def test_frames_keep_their_size_and_follow_the_game(name):
    env = gymnasium.make(f"tilesleuth/{name}-v0", render_mode="rgb_array", players=4)
    env.reset(seed=1)
    first = env.render()
    env.step(env.action_space.sample())
    assert (first.shape, first.dtype) == (env.render().shape, np.uint8)
    assert (first != env.render()).any()
