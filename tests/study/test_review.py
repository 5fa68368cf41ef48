import json
import random

import pytest

from tests.helpers import positions, some_positions, text
from tests.twins import twin
from tilesleuth import SeatError, code777, read_record
from tilesleuth.study.coach import advice
from tilesleuth.study.review import review

DAVINCI = "P1 holds B1 W3 B7 W10; P2 holds B2* B3 B4* W5 W9; P1 draws W4; P1 places 3; "


def verdicts(lines):
    found = review(read_record(text("davinci", DAVINCI + lines)), 0)
    return [
        (d["move"], d["verdict"], d["best"]) for d in found["decisions"] if not d["move"].startswith("draw")
    ]


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        ("P1 guesses P2 2 3 hit", ("guess P2 2 3", "fine", "guess P2 2 3")),
        ("P1 guesses P2 4 5 hit", ("guess P2 4 5", "missed_certain", "guess P2 2 3")),
        ("P1 guesses P2 2 9 miss", ("guess P2 2 9", "impossible", "guess P2 2 3")),
        ("P1 guesses P2 4 5 hit; P1 stops", ("stop", "missed_certain", "guess P2 2 3")),
        ("P1 guesses P2 2 3 hit; P1 guesses P2 5 10 miss", ("guess P2 5 10", "bluff", "guess P2 4 5")),
        ("P1 guesses P2 2 3 hit; P1 guesses P2 4 9 miss", ("guess P2 4 9", "long_shot", "guess P2 4 5")),
    ],
)
def test_davinci_verdicts(lines, last):
    move, verdict, best = verdicts(lines)[-1]
    assert (move, verdict) == last[:2]
    assert best in (last[2], last[2].replace("4 5", "5 11"))  # which is as likely


def test_a_bluff_with_the_tile_in_hand_and_a_bluff_when_a_tile_was_certain():
    lines = "P1 holds B1 W3; P2 holds B0 B9; P1 draws B4; P1 guesses P2 2 4 miss"
    assert review(read_record(text("davinci", lines, rules="algo")), 0)["decisions"][-1]["verdict"] == "bluff"
    last = review(read_record(text("davinci", DAVINCI + "P1 guesses P2 5 10 miss")), 0)["decisions"][-1]
    assert (last["verdict"], last["cost"]) == ("impossible", 1)


def test_every_free_call_is_reviewed():
    game = code777.Game(2, "calls=free", seed=1)
    for _ in range(3):
        game.play("call 1 2 2", 0)
    assert [decision["move"] for decision in review(read_record(game.record()), 0)["decisions"]] == [
        "call 1 2 2"
    ] * 3


def test_a_repeated_fault_is_one_moment():
    game = code777.Game(4, seed=1)
    while game.view(0).cards_read < 40:
        game.play("pass")
    found = review(read_record(game.record()), 0)
    missed = [n for n, decision in enumerate(found["decisions"]) if decision["verdict"] == "missed_certain"]
    assert len(missed) > 3
    assert found["moments"] == missed[:1]


def test_a_costly_penalty_tile():
    lines = "P1 holds W0* W1 W2* B7; P2 holds B3 W9; P1 draws B9; P1 places 5; P1 guesses P2 1 0 miss; P1 reveals 5 B9"
    last = review(read_record(text("davinci", lines)), 0)["decisions"][-1]
    assert (last["verdict"], last["best"], last["estimate"], last["best_chance"]) == (
        "costly_penalty",
        "reveal 2",
        True,
        1,
    )


def test_luck_is_told_apart_from_skill():
    found = review(read_record(text("davinci", DAVINCI + "P1 guesses P2 4 5 hit")), 0)
    assert (found["hits"], found["expected_hits"], found["best_expected_hits"]) == (
        1,
        pytest.approx(1 / 3),
        1,
    )


def test_code777_says_when_the_code_was_certain_and_how_long_you_waited():
    game, waited = code777.Game(4, seed=3), 0
    while not game.view(0).scores[0]:
        codes = code777.odds(game.view(0)).codes
        if game.to_move == 0 and len(codes) == 1:
            waited += 1
            certain_at = game.view(0).cards_read - waited + 1
        game.play(code777.Call(next(iter(codes))) if game.to_move == 0 and waited == 3 else "pass")
    found = review(read_record(game.record()), 0)
    assert [(wait["card"], wait["waited"]) for wait in found["waits"]] == [(certain_at, 2)]
    assert [decision["verdict"] for decision in found["decisions"][-3:]] == ["missed_certain"] * 2 + ["fine"]


@pytest.mark.parametrize(
    ("name", "rules"),
    [("davinci", "standard"), ("davinci", "coda"), ("code777", "standard"), ("code777", "quick")],
)
def test_coach_and_review_do_not_change_with_what_the_seat_could_not_know(name, rules):
    rng, compared = random.Random(1), 0
    for game in some_positions(name, rules, share=0.25):
        if (
            compared < 6
            and len(game.events) > 8
            and not game.over
            and (other := twin(game, game.to_move, rng, 15))
        ):
            seat = game.to_move
            reviews = [
                review(read_record(record), seat)
                for record in (game.record(), other.record(), game.record(seat))
            ]
            assert json.dumps(reviews[0]) == json.dumps(reviews[1]) == json.dumps(reviews[2])
            assert advice(game.view(seat), True) == advice(other.view(seat), True)
            assert advice(game.view(seat), True)["hint"]["move"] in map(str, game.legal_moves())
            compared += 1
    assert compared >= 3


@pytest.mark.parametrize(
    ("name", "rules"), [("davinci", "coda tie=free"), ("code777", "quick target=2 name=colours")]
)
def test_no_estimate_but_a_clear_one_is_called_a_fault(name, rules):
    *_, game = positions(name, rules, 3, 1)
    found = review(read_record(game.record()), 1)
    moments = [found["decisions"][index] for index in found["moments"]]
    assert 0 < len(moments) <= 3
    assert all(moment["verdict"] != "fine" or moment["hit"] is not None for moment in moments)
    assert {d["verdict"] for d in found["decisions"] if d["estimate"]} <= {
        "fine",
        "costly_penalty",
        "too_early",
    }
    with pytest.raises(SeatError):
        review(read_record(game.record()), "spectator")
