"""The option ``hand``, and the script that solves ``tiny``. The whole of ``tiny`` takes minutes."""

import pytest
from open_spiel.python.algorithms.exploitability import exploitability

from examples.solve_tiny import Tree
from tilesleuth import RulesError, davinci, read_record
from tilesleuth.envs import encoding_of
from tilesleuth.envs.openspiel import bot_policy


@pytest.mark.parametrize("hand", range(1, 7))
@pytest.mark.parametrize(("players", "preset"), [(2, "standard"), (3, "coda"), (4, "korean")])
def test_each_player_opens_with_the_hand(hand, players, preset):
    game, bot = davinci.Game(players, f"{preset} hand={hand}", seed=hand), davinci.bot("master", 1)
    encoding, openings = encoding_of("davinci", players, game.rules), []
    while not game.over:
        view = game.view(game.to_move)
        openings += [[len(row) for row in view.rows]] * (view.turn == 1)
        move = bot.choose(view)
        assert encoding.move(view, encoding.action(view, move)) == move
        assert (encoding.observe(view) <= encoding.observations.high).all()
        game.play(move)
    assert openings[0] == [hand] * players
    assert game.record().startswith("format: 2")
    assert read_record(game.record()).rules == game.rules


def test_the_spelling_of_rules():
    assert str(davinci.Rules.parse("standard hand=auto")) == "standard"
    assert str(davinci.Rules.parse("algo insert=first numbers=0-2 hand=1")) == "tiny"
    assert str(davinci.Rules.parse("tiny hand=auto")) == "algo insert=first numbers=0-2"
    assert davinci.Rules.opening_size(4) == davinci.Rules().opening_size(4) == 3
    with pytest.raises(RulesError):
        davinci.Game(4, "tiny hand=2")


def test_the_copied_tree_agrees_with_openspiels_walk_of_the_game_itself():
    tree = Tree("tiny numbers=0-1")
    low, high = tree.solve(100)
    assert low <= 5 / 6 <= high < low + 0.001
    exact = exploitability(tree.game, bot_policy(tree.game, davinci.bot("random")))
    assert sum(tree.best_responses(tree.policy_of("random"))) - 1 == pytest.approx(exact)
    assert exact > 0.4
