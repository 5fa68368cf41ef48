from itertools import permutations

import pytest

from tilesleuth.core.game import new_random
from tilesleuth.games import GAMES


def test_the_systems_shuffle_gives_each_order_for_exactly_one_draw(monkeypatch):
    rng, orders = new_random(None), []
    monkeypatch.setattr(rng, "randrange", lambda count: len(orders) if count == 120 else None)
    for _ in range(120):
        rng.shuffle(items := list(range(5)))
        orders.append(tuple(items))
    assert sorted(orders) == list(permutations(range(5)))


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_a_move_in_a_copy_leaves_the_games_views_as_they_were(kind):
    game, replayed = kind.game(2, seed=3), kind.game(2, seed=3)
    for _ in range(6):
        views, copy = [game.view(0), game.view(1)], game.copy()
        for twin in copy, replayed:
            twin.play(twin.legal_moves()[0])
        assert [copy.view(0), copy.view(1)] == [replayed.view(0), replayed.view(1)] != views
        assert [game.view(0), game.view(1)] == views
        game = copy


@pytest.mark.parametrize("kind", GAMES.values(), ids=GAMES)
def test_a_copy_shares_nothing_that_can_be_changed(kind):
    game = kind.game(2, seed=3)
    for original, twin in (game, game.copy()), (game._state, game._state.copy()):
        changeable = [name for name, part in vars(original).items() if isinstance(part, list | dict | set)]
        assert changeable
        assert [name for name in changeable if getattr(twin, name) is getattr(original, name)] == []
