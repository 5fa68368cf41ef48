import random
from collections import Counter

import pytest

from tests.helpers import every_setup, some_positions, text
from tilesleuth import code777, davinci, read_record
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.games import GAMES


@every_setup
def test_a_sampled_game_is_legal_and_gives_the_same_view(name, rules):
    rng, module = random.Random(1), {"davinci": davinci, "code777": code777}[name]
    for game in some_positions(name, rules, share={"davinci": 0.2, "code777": 0.02}[name]):
        seat = rng.randrange(game.players)
        other = module.sample_game(game.view(seat), seed=1)
        assert other.view(seat) == read_record(other.record()).view(seat) == game.view(seat)


def test_davinci_baseline_is_as_specified():
    bot = davinci.bot("baseline", 1)
    for game in some_positions("davinci", "standard", seeds=(1, 2)):
        if not game.over:
            view = game.view(game.to_move)
            move, odds = bot.choose(view), davinci.odds(view)
            if view.phase == "guess":
                best = max(chance for tile in odds for chance in tile.odds.values())
                assert odds[move.target, move.index][move.value] == pytest.approx(best)
            elif view.phase == "reveal" and any(slot.turn == view.turn for slot in view.rows[view.seat]):
                assert view.rows[view.seat][move.index].turn == view.turn


def test_davinci_baseline_breaks_ties_at_random():
    view = read_record(
        text("davinci", "P1 holds B0; P2 holds W? W3*; P1 draws B1; P1 places 2", seat="P1")
    ).view()
    bot = davinci.bot("baseline", 1)
    assert Counter(bot.choose(view).value for _ in range(60)).keys() == {0, 1, 2}


@pytest.mark.parametrize("rules", ["standard", "advanced", "quick"])
def test_code777_baseline_calls_when_certain_and_only_then(rules):
    game, bot = code777.Game(4, rules, seed=1), code777.bot("baseline", 1)
    while not game.over:
        view = game.view(game.to_move)
        move = bot.choose(view)
        if view.phase == "call":
            assert isinstance(move, code777.Call) == (len(call_odds(view)) == 1)
        game.play(move)
    assert game.winner is not None
    assert all(event.right for event in game.events if isinstance(event, code777.Called))


@pytest.mark.parametrize("level", list(GAMES["davinci"].bots)[2:])
def test_a_bluff_does_not_break_a_bot(level):
    lines = (
        "P1 holds W0 B7; P2 holds B2* B? W3*; P2 draws W?; P2 places 4; P2 guesses P1 2 3 miss; P2 reveals 4 W9; "
        "P1 draws W1; P1 places 2"
    )
    view = read_record(text("davinci", lines, seat="P1")).view()
    assert str(davinci.bot(level, 1).choose(view)) == "guess P2 2 3"


def test_expert_assumes_that_a_guesser_lacks_the_tile_named():
    lines = (
        "P1 holds W0 B7; P2 holds B2* B? W4*; P2 draws W?; P2 places 4; P2 guesses P1 2 3 miss; P2 reveals 4 W9; "
        "P1 draws W1; P1 places 2"
    )
    view = read_record(text("davinci", lines, seat="P1")).view()
    assert {str(davinci.bot("expert", seed).choose(view)) for seed in range(9)} == {"guess P2 2 4"}
