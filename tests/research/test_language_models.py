"""Replies are read as a person would read them, and what cannot be read is counted apart."""

import hashlib
import json
import random

import pytest

import tilesleuth
from tests.helpers import every_setup, some_positions
from tilesleuth import IllegalMoveError, NotationError, TilesleuthError, davinci, read_record
from tilesleuth.research import LanguageBot, puzzle_set, read_move, score_replies

PUZZLES = puzzle_set("core-1")


def test_the_named_set_never_changes_and_its_answers_are_right():
    assert hashlib.sha256(json.dumps(PUZZLES).encode()).hexdigest()[:16] == "58f3bf4b86f5863a"
    for puzzle in PUZZLES:
        odds = getattr(tilesleuth, puzzle["game"]).odds(read_record(puzzle["record"]).view())
        (only,) = (
            odds.codes if puzzle["game"] == "code777" else zip(*(tile.odds for tile in odds), strict=True)
        )
        assert " ".join(map(str, only)) == puzzle["answer"]


@pytest.mark.parametrize(
    "form",
    [
        "{}",
        "The numbers are {}.",
        "P2 has 3 tiles, so 4 is out.\n\n**Answer:** `{}`",
        "Answer: 9 9\nNo, wait. Final answer: {}. That uses all 3 clues.",
        "**Answer**:\n\n$\\boxed{{{}}}$",
        'ANSWER： "{}"',
    ],
)
@pytest.mark.parametrize("between", [" ", ", "])
def test_a_right_answer_counts_however_it_is_put(form, between):
    score = score_replies(
        one | {"reply": form.format(between.join(one["answer"].split()))} for one in PUZZLES
    )
    assert (score["right"], score["total"], score["unreadable"]) == (120, 120, 0)
    assert [one["total"] for one in score["by_grade"].values()] == [40] * 3


def test_wrong_and_unreadable_replies_are_told_apart():
    puzzle = {"game": "davinci", "grade": "easy", "answer": "1 4 7"}
    replies = ["Answer: 1 4 7\nAnswer: 1 4 6", "7 4 1", "I do not know.", None, "0 1 2 3 4 5 6 7"]
    score = score_replies(puzzle | {"reply": reply} for reply in replies)
    assert (score["right"], score["unreadable"], score["chance"]) == (0, 3, pytest.approx(5 / 12**3))
    with pytest.raises(TilesleuthError, match="puzzle 1: it needs a 'reply'"):
        score_replies([puzzle])


def test_lines_that_repeat_a_puzzle_are_counted():
    score = score_replies(one | {"reply": ""} for one in PUZZLES[:3] + PUZZLES[:2])
    assert (score["total"], score["repeats"]) == (5, 2)


@every_setup
def test_every_move_is_read_from_a_sentence(name, rules):
    rng = random.Random(1)
    for game in some_positions(name, rules, share=0.2):
        if not game.over:
            view = game.view(game.to_move)
            move = rng.choice(view.legal_moves)
            for form in (
                "{}",
                "I think that I will {}, as it is best.",
                "I could pass or stop.\n**Move:** `{}`",
            ):
                assert read_move(form.format(move), view) == move


def test_loose_wording_and_the_two_kinds_of_fault():
    game = davinci.Game(seed=1, first=0)
    assert str(read_move("I'm drawing a white tile.", game.view(0))) == "draw W"
    game.play("draw W")
    game.play(game.legal_moves()[0])  # Place it.
    view = game.view(0)
    assert str(read_move("Guess that Player 2's tile 3 is a 7", view)) == "guess P2 3 7"
    assert str(read_move("I guess that tile 3 is a joker", view)) == "guess P2 3 -"
    with pytest.raises(IllegalMoveError, match="guess P2 9 3"):
        read_move("I guess that tile 9 is a 3", view)
    assert str(read_move("Move: guess position 2 = 11", view)) == "guess P2 2 11"
    for reply in (
        "guess P2 1 B3",
        "Move: P2 1 3",
        "P2 1 3",
        "Move: guess P2 1 3\nIt is a fine move: it may hit.",
    ):
        assert str(read_move(reply, view)) == "guess P2 1 3", reply
    with pytest.raises(NotationError):
        read_move("P2 has 1 tile that could be a 3, or so it seems", view)
    with pytest.raises(IllegalMoveError):
        read_move("Move: stop", view)
    with pytest.raises(NotationError):
        read_move("Hello!", view)


def test_a_bot_is_told_its_fault_and_then_moves_at_random():
    view, prompts = davinci.Game(seed=1, first=0).view(0), []
    replies = iter(["Hmm.", "stop", "draw B", "", "", ""])
    bot = LanguageBot(lambda prompt: prompts.append(prompt) or next(replies), seed=1)
    assert (str(bot.choose(view)), bot.choose(view) in view.legal_moves) == ("draw B", True)
    assert ("no move could be read" in prompts[1], "'stop' is not one of" in prompts[2]) == (True, True)
    assert bot.counts == {"decisions": 2, "replies": 6, "unreadable": 4, "illegal": 1, "random": 1}
