"""How ``master`` plays."""

import random
from pathlib import Path

import numpy as np
import pytest

from tilesleuth import code777
from tilesleuth.code777 import Call, Pass
from tilesleuth.code777.engine import networks
from tilesleuth.code777.engine.decision import call_chances, replay_view
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.code777.tiles import code_of


def views_in_play(rules, levels, seeds):
    """Each view in which a move is made, with its game."""
    for seed in seeds:
        game = code777.Game(len(levels), rules, seed)
        bots = [code777.bot(level, 10 * seed + seat) for seat, level in enumerate(levels)]
        while not game.over:
            view = game.view(game.to_move)
            yield game, view
            game.play(bots[view.seat].choose(view))


def test_master_beats_expert_at_quick():
    games = {id(game): game for game, _ in views_in_play("quick", ["master", "expert"], range(100))}
    assert sum(game.winner == 0 for game in games.values()) >= 60


@pytest.mark.parametrize(("rules", "players"), [("standard", 2), ("quick", 3), ("advanced reshuffle=7", 5)])
def test_master_calls_when_it_is_certain_and_never_makes_a_call_that_cannot_be_right(rules, players):
    master, certain = code777.bot("master"), 0
    for _, view in views_in_play(rules, ["baseline"] * players, range(2)):
        if view.phase == "call":
            possible, chances = set(map(Call, call_odds(view))), master.probabilities(view)
            assert chances.keys() <= {*possible, Pass()}
            if len(possible) == 1:
                assert chances.keys() == possible
                certain += 1
    assert certain >= 2


def test_master_weighs_stakes_whom_to_ask_and_which_dummy_to_refresh():
    master, tops = code777.bot("master"), {"stake": [], "ask": [], "refresh": []}
    for players in 2, 4:
        for _, view in views_in_play("quick target=3", ["expert"] * players, range(4)):
            if view.phase in tops and len(view.legal_moves) > 1:
                tops[view.phase].append(max(master.probabilities(view).values()) - 1 / len(view.legal_moves))
    assert all(np.mean(above_even) > 0.02 for above_even in tops.values()), tops


@pytest.mark.parametrize("manner", ["silent", "loose", "lying"])
def test_reading_players_who_do_not_follow_their_odds_costs_little(manner):
    rng, expert, gains = random.Random(1), code777.bot("expert", 1), []
    for seed in range(12):
        game = code777.Game(4, seed=seed)
        while not game.over and game.event_count < 70:
            view = game.view(game.to_move)
            move, odds = expert.choose(view), call_odds(view)
            if view.seat == 0:
                truth = code_of(game.view(1).racks[0])
                gains.append(np.log2(call_chances(view, replay_view(view))[Call(truth)] / odds[truth]))
            elif manner == "loose" and rng.random() < max(odds.values()):
                move = Call(rng.choices(list(odds), list(odds.values()))[0])
            elif manner == "lying" and move == Pass() and rng.random() < 0.2:
                move = Call(min(odds, key=odds.get))
            else:
                move = Pass()
            game.play(move)
    assert np.mean(gains) > -0.25


def test_the_trained_numbers_are_small():
    assert Path(networks.__file__).with_name(networks.WEIGHTS_FILE).stat().st_size < 200_000
