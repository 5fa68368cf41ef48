import pickle
import random
from collections import Counter

import numpy as np
import pyspiel
import pytest
from open_spiel.python.algorithms import ismcts, mcts

from tests.envs.test_encoding import every_preset
from tests.envs.test_pettingzoo import every_table
from tests.helpers import lively_move, some_positions
from tilesleuth import IllegalMoveError, RulesError, TilesleuthError, code777, davinci, read_record
from tilesleuth.envs import encoding_of
from tilesleuth.envs.openspiel import OpenSpielBot, state_from_view
from tilesleuth.games import GAMES


def load(name, players=2, rules="standard"):
    return pyspiel.load_game(f"tilesleuth_{name}", {"players": players, "rules": rules})


def states(name, players, rules, rng):
    """One lively game, yielded wherever a player is to move, and at its end."""
    state, encoding = load(name, players, rules).new_initial_state(), encoding_of(name, players, rules)
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
        else:
            yield state
            seat = state.current_player()
            state.apply_action(encoding.action(state.view(seat), lively_move(state._game, seat, rng)))
    yield state


@every_table
def test_openspiels_own_test_passes(name, players, rules):
    """Random players take hundreds of cards over three points, so most tables play for one."""
    game = load(
        name,
        players,
        rules if name == "davinci" or (players, rules) == (2, "standard") else f"{rules} target=1",
    )
    pyspiel.random_sim_test(game, num_sims=1, serialize=players == 2, verbose=False)


@every_table
def test_a_game_ends_as_a_legal_record_with_its_returns(name, players, rules):
    *_, state = states(name, players, rules, random.Random(players))
    record = read_record(str(state))
    assert record.over
    assert state.returns() == [1 if seat == record.winner else -1 / (players - 1) for seat in range(players)]


@every_preset
def test_a_resampled_state_looks_the_same_and_replays_from_its_history(name, rules):
    rng, changed = random.Random(0), 0
    for players in GAMES[name].rules.PLAYERS:
        for state in states(name, players, rules, rng):
            if state.is_terminal() or rng.random() < 0.15:
                player = rng.randrange(players)
                other = state.resample_from_infostate(player, rng.random)
                assert other.information_state_string(player) == state.information_state_string(player)
                assert other.information_state_tensor(player) == state.information_state_tensor(player)
                assert other.observation_string(player) == state.observation_string(player)
                assert other.observation_tensor(player) == state.observation_tensor(player)
                assert (other.current_player(), len(other.history())) == (
                    state.current_player(),
                    len(state.history()),
                )
                again = state.get_game().new_initial_state()
                for action in other.history():
                    again.apply_action(action)
                assert str(again) == str(other)
                changed += str(other) != str(state)
    assert changed


def test_resampling_follows_the_exact_odds():
    rng = random.Random(2)
    state = next(s for s in states("davinci", 2, "standard", rng) if s.view(0).turn == 3)
    tile = next(iter(davinci.odds(state.view(0))))
    drawn = Counter(
        state.resample_from_infostate(0, rng.random).view(1).rows[1][tile.at].value for _ in range(500)
    )
    assert {value: drawn[value] / 500 for value in {*drawn, *tile.odds}} == pytest.approx(tile.odds, abs=0.07)


def test_chance_has_the_odds_of_the_tiles():
    def chances(state):
        return {state.action_to_string(outcome): chance for outcome, chance in state.chance_outcomes()}

    def apply(state, *names):
        for name in names:
            state.apply_action(state.string_to_action(name))

    state = load("code777").new_initial_state()
    assert chances(state) == {"P1 starts": 0.5, "P2 starts": 0.5}
    apply(state, "P2 starts", "green1", "red5")
    assert ("green1" in chances(state), chances(state)["red5"]) == (False, 3 / 26)
    with pytest.raises(IllegalMoveError, match="outcomes of chance"):
        state.apply_action(0)
    with pytest.raises(TilesleuthError, match="not chance"):
        state.resample_from_infostate(0, random.random)

    state = load("davinci").new_initial_state()
    apply(state, "P1 starts")
    assert len(chances(state)) == 24
    apply(state, "B0", "B1", "B2", "W3", "B4", "B5", "B6", "W7", "draw B")
    assert chances(state) == dict.fromkeys(["B3", "B7", "B8", "B9", "B10", "B11", "B-"], 1 / 7)


def test_rules_with_options_survive_a_pickle_and_bad_ones_are_named():
    state = next(states("davinci", 3, "coda tie=free", random.Random(0)))
    again = pickle.loads(pickle.dumps(state))
    assert (str(again), again.legal_actions()) == (str(state), state.legal_actions())
    assert pickle.loads(pickle.dumps(state.get_game())).new_initial_state().get_game().table == state._table
    with pytest.raises(RulesError, match="preset"):
        load("davinci", rules="codda")


@every_preset
def test_any_view_with_a_move_becomes_a_state_with_those_moves(name, rules):
    for game in some_positions(name, rules, share=0.1):
        for seat in game.waiting[-1:]:
            view = game.view(seat)
            state = state_from_view(view, 1)
            assert (state.current_player(), state.view(seat).events) == (seat, view.events)
            assert state.view(seat).legal_moves == view.legal_moves


@pytest.mark.parametrize("game", [davinci.Game(2, "numbers=0-4", seed=1), code777.Game(2, "quick", seed=1)])
def test_openspiels_ismcts_plays(game):
    def make(loaded):
        return ismcts.ISMCTSBot(loaded, mcts.RandomRolloutEvaluator(1, np.random.RandomState(0)), 2.0, 4)

    bot, moves = OpenSpielBot(make, 0), 0
    while not game.over and moves < 8:
        game.play(bot.choose(game.view(game.to_move)))
        moves += 1
    assert len(game.events) > 4
