import json

import pytest

from tilesleuth.study.puzzles import make_puzzle


@pytest.mark.parametrize("game", ["davinci", "code777"])
def test_solving_with_slips_and_hints(run, game):
    puzzle = make_puzzle(game, "easy", 4)
    wrong, first = " ".join("7" for _ in puzzle.answer().split()), puzzle.solution()[0]
    out = run("puzzle", game, "--seed", 4, typed=f"1\n{wrong}\nhint\n{puzzle.answer()}\n").out
    assert all(expected in out for expected in ["Not read", "That is not it", first.hint, "Right!"])
    assert first.lines[-1] not in out
    assert f"The answer is {puzzle.answer()}." in run("puzzle", game, "--seed", 4, typed="solution\n").out


def test_an_export_mixes_games_and_grades(run):
    lines = [json.loads(line) for line in run("puzzle", "--export", 6, "--seed", 10).out.splitlines()]
    assert len({(line["game"], line["grade"]) for line in lines}) == 6
    assert lines[1] == make_puzzle("code777", "easy", 11).export()


def test_bad_options(run):
    assert "did you mean 'hard'" in run("puzzle", "--grade", "hardd").err
    assert "--daily takes no" in run("puzzle", "--daily", "--seed", 1).err
