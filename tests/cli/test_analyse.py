import json
from pathlib import Path

import pytest

from tilesleuth import code777


def write_game():
    game = code777.Game(2, "quick", seed=3, first=0)
    Path("game.tiles").write_text(game.record())
    return game


def test_the_json_has_what_the_library_finds(run):
    found = code777.analyse(write_game().view(0), effort=2, seed=4)
    result = run("analyse", "game.tiles", "--seat", "P1", "--effort", 2, "--seed", 4, "--json")
    moves = [
        {"move": str(value.move), "win": value.win, "margin": value.margin, "plays": value.plays}
        for value in found.moves
    ]
    wanted = {"game": "code777", "seat": "P1", "win": found.win, "margin": found.margin, "moves": moves}
    assert (result.status, json.loads(result.out)) == (0, wanted)
    assert len(moves) == 8


@pytest.mark.slow
def test_the_table_has_the_moves_that_are_asked_for(run):
    write_game()
    out = run("analyse", "game.tiles", "--seat", "P1", "--effort", 1, "--move", "stake 7").out
    assert "P1 wins" in out
    assert ("stake 7" in out, "stake 6" in out) == (True, False)


def test_a_move_may_call_a_player_by_name(run):
    Path("game.tiles").write_text(
        code777.Game(2, "answerer=chosen", seed=3, first=0, names=["Ann", "Bob"]).record()
    )
    result = run("analyse", "game.tiles", "--seat", "Ann", "--effort", 1, "--move", "ask Bob", "--json")
    assert [each["move"] for each in json.loads(result.out)["moves"]] == ["ask P2"]


def test_a_seat_that_has_no_move_still_has_chances(run):
    write_game()
    assert "It is not P2's move." in run("analyse", "game.tiles", "--seat", "P2", "--effort", 1).out


def test_an_illegal_move_is_refused_with_its_cause(run):
    write_game()
    result = run("analyse", "game.tiles", "--seat", "P1", "--move", "stake 9")
    assert result.status != 0
    assert "1 to 7" in result.out + result.err
