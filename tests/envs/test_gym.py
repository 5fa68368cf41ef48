import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from tests.envs.test_pettingzoo import every_table
from tilesleuth import GameOverError, IllegalMoveError, TilesleuthError
from tilesleuth.envs.gym import GymEnv
from tilesleuth.games import GAMES, LEVELS

IDS = {"davinci": "tilesleuth/DaVinci-v0", "code777": "tilesleuth/Code777-v0"}


def play_out(env, bot):
    while True:
        view = env.view()
        _, reward, terminated, truncated, info = env.step(env.encoding.action(view, bot.choose(view)))
        assert (info["action_mask"] == env.action_masks()).all()
        if terminated or truncated:
            return reward, terminated, truncated
        assert reward == 0


@every_table
@pytest.mark.filterwarnings("error")
def test_gymnasiums_checker_passes(name, players, rules):
    check_env(gymnasium.make(IDS[name], players=players, rules=rules, odds=players == 3).unwrapped)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_level_can_be_the_opponent(name, level):
    env = GymEnv(name, opponent=level)
    env.reset(seed=1)
    reward, terminated, _ = play_out(env, GAMES[name].bot("baseline", 1))
    assert (reward, terminated) == (1 if env.game.winner == 0 else -1, True)
    with pytest.raises(GameOverError, match="reset"):
        env.step(0)


def test_the_learner_always_has_a_first_move_and_its_episode_ends_when_it_is_out():
    env, ended_early = GymEnv("davinci", 4, "numbers=0-5 jokers=no"), 0
    for seed in range(20):
        assert env.reset(seed=seed)[1]["action_mask"].any()
        reward, _, _ = play_out(env, GAMES["davinci"].bot("random", seed))
        assert reward == (1 if env.game.winner == 0 else -1 / 3)
        ended_early += not env.game.over
    assert ended_early


def test_an_endless_game_is_truncated():
    class Passer:
        def choose(self, view):
            return view.legal_moves[-1]

    env = GymEnv("code777", opponent=lambda seed: Passer())
    env.reset(seed=0)
    assert play_out(env, Passer()) == (0, False, True)


def test_bad_input_is_named():
    with pytest.raises(TilesleuthError, match="bot level"):
        GymEnv("davinci", opponent="grandmaster")
    env = GymEnv("davinci")
    env.reset(seed=0)
    with pytest.raises(IllegalMoveError, match="is not legal"):
        env.step(np.flatnonzero(~env.action_masks())[0])


def test_it_runs_in_a_vector_environment():
    vector = gymnasium.make_vec(IDS["davinci"], 3, vectorization_mode="sync")
    _, info = vector.reset(seed=0)
    ended = 0
    for _ in range(100):
        _, _, terminated, _, info = vector.step(info["action_mask"].argmax(axis=1))
        ended += terminated.sum()
    assert ended >= 3


def test_its_spaces_pickle_whatever_the_opponent():
    env = GymEnv("davinci", opponent=lambda seed: GAMES["davinci"].bot("random", seed))
    assert pickle.loads(pickle.dumps(env.action_space)) == env.action_space


def test_with_forfeit_an_illegal_action_loses_and_says_why():
    env = GymEnv("davinci", 3, forfeit=True)
    env.reset(seed=0)
    _, reward, terminated, _, info = env.step(0)
    assert (reward, terminated, "is not legal" in info["illegal"]) == (-0.5, True, True)
    with pytest.raises(GameOverError):
        env.step(0)
