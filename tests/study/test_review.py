import json
import random
from pathlib import Path

import pytest

from benchmarks import costly
from tests.helpers import positions, some_positions, text
from tests.twins import twin
from tilesleuth import SeatError, code777, davinci, load_record, read_record
from tilesleuth.study.coach import advice
from tilesleuth.study.review import choices, effort_for, review
from tilesleuth.study.review.judging import judge

DAVINCI = "P1 holds B1 W3 B7 W10; P2 holds B2* B3 B4* W5 W9; P1 draws W4; P1 places 3; "


FAULTS = Path(__file__).parents[1] / "cases" / "faults"
# P2's last tile is the black 3 for certain, and P2 can name P1's last tile as surely.
RULES = "jokers=no"
LAST_TILES = "P1 holds W0* W1 W2*; P2 holds B2* B3 B4*; P1 draws W9; P1 places 4; "


def last_decision(lines):
    return review(read_record(text("davinci", lines, rules=RULES)), 0, effort=40)["decisions"][-1]


def is_fault(decision):
    return decision["verdict"] not in ("fine", "bluff")


def test_a_certain_win_that_is_thrown_away_costs_what_the_other_player_gains():
    won = last_decision(LAST_TILES + "P1 guesses P2 2 3 hit")
    assert (won["verdict"], won["win"], won["loss"]) == ("fine", 1, 0)
    thrown = last_decision(LAST_TILES + "P1 guesses P2 2 9 miss")
    assert (thrown["verdict"], thrown["best"], thrown["estimate"]) == ("impossible", "guess P2 2 3", False)
    assert thrown["win"] + thrown["loss"] == pytest.approx(1)
    assert thrown["cost"] == thrown["loss"] > 0.2


def test_a_stop_before_a_certain_win_is_a_fault():
    lines = "P1 holds W0* W1 W2*; P2 holds B2* B3 B4* B5 B6*; P1 draws W9; P1 places 4; "
    last = last_decision(lines + "P1 guesses P2 2 3 hit; P1 stops")
    assert (last["verdict"], last["best"]) == ("missed_certain", "guess P2 4 5")


def test_a_bluff_is_named_as_one():
    lines = "P1 holds B1 W3 W5 W9; P2 holds B0 W2 W6 B9; P1 draws B4; P1 guesses P2 4 4 miss"
    last = review(read_record(text("davinci", lines, rules="algo")), 0, effort=1)["decisions"][-1]
    assert (last["verdict"], last["chance"], last["cost"]) == ("bluff", 0, 0)


def test_a_game_that_follows_the_hints_has_no_fault():
    game, bot = davinci.Game(seed=3), davinci.bot("expert", 0)
    while not game.over:
        view = game.view(game.to_move)
        game.play(bot.choose(view) if view.seat else advice(view, True)["hint"]["move"])
    found = review(read_record(game.record()), 0, effort=30)
    assert len(found["decisions"]) > 5
    assert [decision for decision in found["decisions"] if is_fault(decision)] == []
    assert (found["accuracy"], found["final_win"]) == (1, game.winner == 0)


@pytest.mark.slow
@pytest.mark.parametrize("case", ["review-best-call", "review-of-hints"])
def test_neither_a_hint_nor_the_move_named_best_is_ever_faulted(case):
    record, changed = load_record(FAULTS / f"{case}.tiles"), 0
    for choice in choices(record, 0)[:6]:
        legal = {str(move): move for move in choice.view.legal_moves}
        best = judge(choice._replace(move=choice.view.legal_moves[0]), 30).best
        changed += best != str(choice.view.legal_moves[0])
        for move in best, judge(choice, 30).best, advice(choice.view, True)["hint"]["move"]:
            assert not judge(choice._replace(move=legal[move]), 30).is_fault
    assert changed


def test_a_hint_gives_figures_of_its_own_position():
    view = read_record(text("davinci", LAST_TILES, rules=RULES)).view(0)
    hint = advice(view, True)["hint"]
    assert (hint["move"], hint["win"]) == ("guess P2 2 3", 1)
    assert hint["figure"] == pytest.approx(1)
    view = read_record(text("davinci", LAST_TILES + "P1 guesses P2 2 9 miss", rules=RULES)).view(0)
    hint = advice(view, True)["hint"]
    assert (hint["move"], hint["why"], hint["rival"]["move"]) == ("reveal 2", "reveal", "reveal 4")
    assert hint["rival"]["is_worse"] and hint["figure"] > 0.5


def test_every_choice_of_a_live_game_is_found_with_the_view_that_the_seat_had():
    game, bot, made = code777.Game(2, "quick target=2", seed=2), code777.bot("expert", 0), []
    while not game.over:
        view = game.view(seat := game.to_move)
        game.play(move := bot.choose(view))
        if seat == 0 and len(view.legal_moves) > 1:
            made.append((view.phase, move, view.racks, view.legal_moves))
    found = [
        (c.view.phase, c.move, c.view.racks, c.view.legal_moves)
        for c in choices(read_record(game.record()), 0)
    ]
    assert found == made[: len(found)] and len(made) - len(found) <= 1  # The last pass leaves no trace.
    assert {phase for phase, *_ in found} >= {"call", "stake", "refresh"}


def test_whom_to_ask_is_judged():
    game = code777.Game(3, "answerer=chosen", seed=1, first=0)
    game.play("ask P3")
    (decision,) = review(read_record(game.record()), 0, effort=5)["decisions"]
    assert decision["move"] == "ask P3" and 0.1 < decision["win"] < 0.6


def test_every_free_call_is_reviewed():
    game = code777.Game(2, "calls=free", seed=1)
    for _ in range(3):
        game.play("call 1 2 2", 0)
    assert [decision["move"] for decision in review(read_record(game.record()), 0)["decisions"]] == [
        "call 1 2 2"
    ] * 3


def test_a_repeated_fault_is_one_moment():
    game = code777.Game(4, "target=1", seed=1)
    while game.view(0).cards_read < 25:
        game.play("pass")
    found = review(read_record(game.record()), 0, effort=10)
    missed = [n for n, decision in enumerate(found["decisions"]) if decision["verdict"] == "missed_certain"]
    assert len(missed) > 1
    assert [n for n in found["moments"] if n in missed] == [
        max(missed, key=lambda n: found["decisions"][n]["cost"])
    ]


def test_a_costly_penalty_tile():
    last = last_decision(LAST_TILES + "P1 guesses P2 2 9 miss; P1 reveals 4 W9")
    assert (last["verdict"], last["best"], last["best_chance"]) == ("costly_penalty", "reveal 2", 1)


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
    found = review(read_record(game.record()), 0, effort=1)
    assert [(wait["card"], wait["waited"]) for wait in found["waits"]] == [(certain_at, 2)]


@pytest.mark.parametrize(
    ("name", "rules"),
    [("davinci", "standard"), ("davinci", "coda"), ("code777", "standard"), ("code777", "quick")],
)
def test_coach_and_review_do_not_change_with_what_the_seat_could_not_know(name, rules):
    rng, compared = random.Random(1), 0
    for game in some_positions(name, rules, share=0.25):
        if (
            compared < 3
            and len(game.events) > 8
            and not game.over
            and (other := twin(game, game.to_move, rng, 15))
        ):
            seat = game.to_move
            reviews = [
                review(read_record(record), seat, effort=1)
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
def test_a_fault_is_a_loss_beyond_its_margin(name, rules):
    *_, game = positions(name, rules, 3, 1)
    found = review(read_record(game.record()), 1, effort=20)
    moments = [found["decisions"][index] for index in found["moments"]]
    assert 0 < len(moments) <= 3
    assert all(is_fault(moment) or moment["hit"] is not None for moment in moments)
    for decision in (each for each in found["decisions"] if each["win"] is not None):
        assert is_fault(decision) == (decision["loss"] > max(0.03, decision["margin"]))
        assert 0 <= decision["win"] <= decision["win"] + decision["loss"] <= 1 + 1e-9
    with pytest.raises(SeatError):
        review(read_record(game.record()), "spectator")


@pytest.mark.parametrize(("events", "is_analysed"), [(30, True), (60, False)])
def test_after_many_wrong_calls_a_hint_and_a_review_go_without_an_analysis(events, is_analysed):
    record = read_record(costly.wrong_calls(events))
    made = choices(record, 0)
    assert (effort_for(made, len(made) - 1) > 0) == is_analysed
    assert (advice(made[-1].view, True)["hint"]["win"] is not None) == is_analysed
