"""The checks of arguments that both games' ``analyse`` share."""

import pytest

from tilesleuth import (
    SPECTATOR,
    GameOverError,
    IllegalMoveError,
    NotationError,
    OutOfTurnError,
    SeatError,
    TilesleuthError,
    code777,
    davinci,
)
from tilesleuth.core.analysis import DEFAULT_SEED, MAX_EFFORT, Analysis, Request, check_request, decided


def ask(game, seat=0, moves=None, effort=100, seed=None):
    return check_request(type(game), game.view(seat), moves, effort, seed)


def test_moves_are_taken_as_objects_or_text_and_each_once():
    moves = iter(["call 7 5 3", code777.Pass(), code777.Call((3, 5, 7))])
    wanted = Request(1, (code777.Call((3, 5, 7)), code777.Pass()), 100, DEFAULT_SEED)
    assert ask(code777.Game(seed=1), 1, moves) == wanted
    assert ask(davinci.Game(seed=1), effort=MAX_EFFORT, seed=5) == Request(0, None, MAX_EFFORT, 5)


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"seat": SPECTATOR}, SeatError, "a spectator has no winning chances"),
        *[({"effort": bad}, TilesleuthError, "from 1 to 10,000") for bad in (0, 10_001, 1.5, True, None)],
        ({"seed": "1"}, TilesleuthError, "a seed is a whole number"),
        ({"moves": "draw B"}, TilesleuthError, "as a list"),
        ({"moves": davinci.Stop()}, TilesleuthError, "as a list"),
        ({"moves": [3]}, NotationError, "not as 3"),
        ({"moves": ["fly"]}, NotationError, "fly"),
        ({"moves": ["x" * 201]}, NotationError, "at most 200"),
        ({"moves": [code777.Pass()]}, IllegalMoveError, "no move of Da Vinci Code"),
        ({"moves": ["guess P2 1 5"]}, IllegalMoveError, "must draw"),
        ({"seat": 1, "moves": ["draw B"]}, OutOfTurnError, "P2"),
    ],
)
def test_a_bad_argument_is_refused_with_its_cause(arguments, error, cause):
    with pytest.raises(error, match=cause):
        ask(davinci.Game(seed=1, first=0), **arguments)


@pytest.mark.parametrize("thing", [davinci.Game(seed=1).view(0), code777.Game(seed=1), None])
def test_only_a_view_of_the_game_itself_is_taken(thing):
    with pytest.raises(TilesleuthError, match="needs a view of Code 777"):
        check_request(code777.Game, thing, None, 100, None)


def test_a_resignation_and_the_end_decide_a_game():
    game = code777.Game(3, seed=1)
    game.resign(0)
    assert [decided(game.view(seat), seat) for seat in (0, 1)] == [Analysis(0, 0.0, 0.0, ()), None]
    game.resign(2)
    assert [decided(game.view(seat), seat).win for seat in range(3)] == [0, 1, 0]
    with pytest.raises(GameOverError):
        ask(game, 1, ["pass"])
