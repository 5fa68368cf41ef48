import copy
import pickle
import random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from pettingzoo.utils import turn_based_aec_to_parallel

from tests.helpers import lively_move
from tilesleuth import GameOverError, IllegalMoveError, RulesError, SeatError, TilesleuthError, envs
from tilesleuth.games import GAMES

TABLES = [
    (name, players, rules)
    for name, kind in GAMES.items()
    for players in kind.rules.PLAYERS
    for rules in kind.rules.PRESETS
]
every_table = pytest.mark.parametrize(("name", "players", "rules"), TABLES)


def make(name, *args, **options):
    return getattr(envs, f"{name}_v0").env(*args, **options)


def play_out(env, rng):
    """Each agent's last reward, and whether it was terminated and truncated, in the order of leaving."""
    left = {}
    for agent in env.agent_iter():
        observation, reward, terminated, truncated, _ = env.last()
        assert env.observation_space(agent).contains(observation)
        if terminated or truncated:
            assert not observation["action_mask"].any()
            left[agent] = reward, terminated, truncated, env.game.over
            env.step(None)
        else:
            assert reward == 0
            view = env.view(agent)
            env.step(env.encoding.action(view, lively_move(env.game, view.seat, rng)))
    return left


@every_table
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array", "ignore:Observation space for each")
@pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros")
def test_pettingzoos_own_tests_pass(name, players, rules):
    api_test(make(name, players, rules, odds=players == 3, render_mode="ansi"), num_cycles=60)
    seed_test(lambda: make(name, players, rules), num_cycles=30)


@every_table
def test_the_winner_gets_one_and_the_rewards_add_up_to_nothing(name, players, rules):
    env = make(name, players, rules)
    env.reset(seed=players)
    left = play_out(env, random.Random(1))
    assert left[f"player_{env.game.winner}"][:3] == (1, True, False)
    assert len(left) == players
    assert sum(reward for reward, *_ in left.values()) == pytest.approx(0)


def test_a_player_who_is_out_leaves_at_once():
    env = make("davinci", 4)
    env.reset(seed=3)
    left = list(play_out(env, random.Random(3)).values())
    assert left[:2] == [(-1 / 3, True, False, False)] * 2


def test_an_endless_game_is_truncated():
    env = make("code777", 3)
    env.reset(seed=0)
    for _ in range(3 * 200):
        env.step(env.encoding.actions.starts["passing"])
    assert list(play_out(env, None).values()) == [(0, False, True, True)] * 3


def test_a_seed_deals_what_the_library_does_and_fixes_the_games_after_it():
    def records(seed):
        env = make("davinci")
        return [env.reset(seed=once) or env.game.record() for once in (seed, None, None)]

    assert records(5)[0] == GAMES["davinci"].game(seed=5).record()
    assert records(5) == records(5)
    assert len({*records(5), *records(6)}) == 6


@pytest.mark.parametrize(
    ("action", "cause"),
    [(0, r"action 0 \(guess P\d 1 0\) is not legal: "), (-1, "they are 0 to 227"), (228, "no action 228"),
     (None, "whole number"), (1.0, "whole number"), (227, "none to arrange")],
)  # fmt: skip
def test_an_illegal_action_is_an_error_and_changes_nothing(action, cause):
    env = make("davinci")
    env.reset(seed=1)
    before = env.game.record(), env.agent_selection
    with pytest.raises(IllegalMoveError, match=cause):
        env.step(action)
    assert (env.game.record(), env.agent_selection) == before


def test_misuse_is_named():
    with pytest.raises(TilesleuthError, match=r"call reset\(\) first"):
        make("davinci").step(0)
    with pytest.raises(RulesError, match="calls=free"):
        make("code777", rules="calls=free")
    with pytest.raises(RulesError, match="players"):
        make("davinci", 5)
    with pytest.raises(TilesleuthError, match="render mode"):
        make("davinci", render_mode="film")
    env = make("davinci")
    env.reset(seed=0)
    with pytest.raises(SeatError, match="player_1"):
        env.observe("player_2")
    play_out(env, random.Random(0))
    with pytest.raises(GameOverError, match="reset"):
        env.step(None)


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_alone(name, duplicate):
    env = make(name, 3)
    env.reset(seed=2)
    env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    other = duplicate(env)
    assert play_out(env, random.Random(1)) == play_out(other, random.Random(1))
    assert env.game.record() == other.game.record()


@pytest.mark.parametrize("name", GAMES)
def test_text_is_returned_or_printed(name, capsys):
    quiet, loud = make(name, render_mode="ansi"), make(name, render_mode="human")
    quiet.reset(seed=1)
    assert not capsys.readouterr().out
    loud.reset(seed=1)
    assert capsys.readouterr().out == quiet.render()
    assert "P2" in quiet.render()


def test_it_can_be_wrapped_as_a_parallel_environment_also_when_players_drop_out():
    env, rng = turn_based_aec_to_parallel(make("davinci", 4)), random.Random(0)
    observations, _ = env.reset(seed=1)
    while env.agents:
        agent = env.aec_env.agent_selection
        observations, *_ = env.step({agent: rng.choice(observations[agent]["action_mask"].nonzero()[0])})
    assert env.aec_env.game.over
