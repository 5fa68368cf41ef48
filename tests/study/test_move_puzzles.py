"""The puzzles that ask for the best move are proved, and keep their numbers."""

import hashlib

import pytest

from tilesleuth import read_record
from tilesleuth.games import GAMES
from tilesleuth.study.adviser import usual_moves
from tilesleuth.study.move_puzzles import is_clearly_worse, move_puzzles

RELEASED = {"davinci": (30, "e4dd3ff62eb06df0"), "code777": (20, "f3cbdd55c0ca9c8a")}
"""How many puzzles have links that people may have kept, and a digest of their records."""

both_games = pytest.mark.parametrize("name", GAMES)


@both_games
def test_a_link_keeps_its_puzzle(name):
    count, digest = RELEASED[name]
    records = [puzzle["record"] for puzzle in move_puzzles(name)]
    assert hashlib.sha256("".join(records[:count]).encode()).hexdigest()[:16] == digest
    assert len(set(records)) == len(records)


@both_games
def test_each_puzzle_has_one_clearly_best_move_among_all_that_are_legal(name):
    for puzzle in move_puzzles(name):
        view, (best, *others) = read_record(puzzle["record"]).view(), puzzle["moves"]
        assert sorted(each["move"] for each in puzzle["moves"]) == sorted(map(str, view.legal_moves))
        assert best["move"] == puzzle["best"]["move"]
        assert all(is_clearly_worse(other, best) for other in others)
        assert list(map(str, usual_moves(view))) == [best["move"]], "a hint or a review would disagree"


@both_games
@pytest.mark.parametrize("index", [0, 5, 10])
def test_an_analysis_with_other_samples_finds_the_same_move(name, index):
    puzzle = move_puzzles(name)[index]
    moves = [each["move"] for each in puzzle["moves"][:3]]
    found = GAMES[name].analyse(read_record(puzzle["record"]).view(), moves, effort=40, seed=12345)
    assert str(found.moves[0].move) == puzzle["best"]["move"]
