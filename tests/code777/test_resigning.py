import pytest

from tests.helpers import assert_last_line_refused, legal, text
from tilesleuth import IllegalMoveError, Outcome, StandIn, code777, read_record
from tilesleuth.code777.engine.decision import replay_view
from tilesleuth.study.review import review

DEAL = (
    "R1 gets green1 brown4 blue7; R2 gets yellow2 black3 red5; R3 gets brown4 red5 green6; "
    "R4 gets pink6 blue7 yellow7"
)
ROUND = f"{DEAL}; P1 answers Q1 1"


def game_after(lines, rules="standard", players=4):
    return read_record(text("code777", lines, players, rules)).resume(seed=1, bots_only=False)


def all_pass(game, stand_in=()):
    for seat in game.waiting:
        game.play("pass", seat, stand_in=seat in stand_in)


def test_a_sealed_call_is_dropped_and_the_rack_still_counts():
    game = game_after(ROUND)
    game.play("call 2 3 5", 1)
    game.resign(1)
    assert game.waiting == (3, 2, 0)
    all_pass(game)
    view, answered = game.view(1), game.events[-1]
    assert (view.scores, view.reader, view.legal_moves, game.waiting) == ((0, 0, 0, 0), 2, (), (0, 3, 2))
    racks = game._state.racks
    assert answered.answer == code777.card(answered.card, game.rules).answer(racks[:2] + racks[3:])


def test_the_round_is_resolved_when_the_last_to_choose_resigns():
    game = game_after(f"{ROUND}; P1 seals call 1 4 7; P2 seals pass", "target=1", players=3)
    game.resign(2)
    assert game.outcome == Outcome(0, (1, 2, 3), "played", ())


def test_a_drawn_card_is_dropped_and_nobody_asks_a_seat_that_resigned():
    game = game_after(f"{DEAL}; P1 draws Q5", "answerer=chosen")
    game.resign(0)
    view = game.view(1)
    assert (view.reader, view.cards_read, 5 in (*view.deck, view.card)) == (1, 2, False)
    assert legal(game) == ["ask P3", "ask P4"]
    with pytest.raises(IllegalMoveError, match="P1 has resigned"):
        game.play("ask P1")


def test_resigning_with_a_dummy_to_choose_loses_in_spite_of_the_points():
    game = game_after(f"{ROUND}; P1 seals call 1 4 7", players=2)
    game.play("pass")
    assert game.view(0).phase == "refresh"
    game.resign(0, abandoned=True)
    assert game.outcome == read_record(game.record()).outcome == Outcome(1, (2, 1), "abandoned", ())


def test_places_go_by_points_and_then_by_the_order_of_resigning():
    game = game_after(f"{ROUND}; P4 calls 6 7 7 right; R4 gets black3 black3 black5")
    game.end_at_limit()
    assert game.outcome == Outcome(None, (2, 2, 2, 1), "limit", ())
    game = game_after(f"{ROUND}; P4 calls 6 7 7 right; P4 resigns; R4 gets black3 black3 black5; P2 resigns")
    game.end_at_limit()
    assert game.outcome.places == (1, 3, 1, 4)


def test_the_card_limit_is_a_limit_and_stays_format_1():
    game = code777.Game(2, seed=1)
    while not game.over:
        game.play("pass")
    assert game.outcome == read_record(game.record()).outcome == Outcome(None, (1, 1), "limit", ())
    assert game.record().startswith("format: 1\n")


def test_a_free_call_and_a_resignation_in_the_middle_of_a_turn():
    lines = (
        f"{DEAL}; P1 draws Q5; P1 calls 1 2 2 wrong; P1 resigns; R1 gets black3 black3 black5; P2 draws Q6"
    )
    assert legal(game_after(lines, "answerer=chosen calls=free")) == ["ask P3", "ask P4"]


@pytest.mark.parametrize(
    ("lines", "rules", "cause"),
    [
        (f"{ROUND}; P2 resigns; P2 answers Q2 1", "standard", "P2 has resigned: P3 must answer"),
        (f"{ROUND}; P2 resigns; P2 calls 2 3 5 right", "calls=free", "P2 has resigned"),
        (f"{ROUND}; P2 resigns; P2 seals pass", "standard", "P2 has resigned"),
        ("R1 gets green1 brown4 blue7; P1 resigns", "standard", "must get tiles first"),
    ],
)
def test_lines_that_a_resignation_rules_out(lines, rules, cause):
    assert_last_line_refused(text("code777", lines, 4, rules), cause)


def test_a_stand_in_that_only_passed_is_in_the_record():
    game = game_after(ROUND, players=2)
    all_pass(game, stand_in=[1])
    all_pass(game)
    assert (game.stand_ins, game.stand_in_events) == ((StandIn(1, 5, 6),), {})
    assert game.record("spectator").splitlines()[-4::2] == ["P2 stand-in starts", "P2 stand-in ends"]


@pytest.mark.parametrize(("sealed_by_stand_in", "wanted"), [(True, {8: 0}), (False, {7: 0})])
def test_a_call_belongs_to_whoever_sealed_it(sealed_by_stand_in, wanted):
    game = game_after(f"{ROUND}; P2 seals call 2 3 5", players=2)
    game.play("call 1 2 2", stand_in=sealed_by_stand_in)
    game.play("refresh R3", stand_in=not sealed_by_stand_in)
    assert str(game.events[8]) == "P1 calls 1 2 2 wrong"
    assert game.stand_in_events == read_record(game.record()).stand_in_events == wanted
    moves = [decision["move"] for decision in review(read_record(game.record()), 0)["decisions"]]
    assert moves == (["refresh R3"] if sealed_by_stand_in else ["call 1 2 2"])


def test_a_review_judges_no_pass_of_a_stand_in_or_of_a_seat_that_resigned():
    game = game_after(ROUND)
    all_pass(game)
    all_pass(game, stand_in=[0])
    all_pass(game)
    game.resign(0)
    all_pass(game)
    all_pass(game)
    assert [decision["at"] for decision in review(read_record(game.record()), 0)["decisions"]] == [4, 6]


def test_a_review_judges_the_stake_but_not_the_pass_before_it_that_a_stand_in_made():
    game = game_after(ROUND, "tokens=1")
    all_pass(game, stand_in=[1])
    game.play("stake 5")
    assert [decision["move"] for decision in review(read_record(game.record()), 1)["decisions"]] == [
        "stake 5"
    ]


def test_master_reads_no_pass_into_a_resigned_seat():
    game = game_after(ROUND)
    all_pass(game)
    game.resign(3)
    before = replay_view(game.view(0)).belief
    for _ in range(6):
        all_pass(game)
    after = replay_view(game.view(0)).belief
    has_changed = [(after.their_styles[seat] != before.their_styles[seat]).any() for seat in (1, 2, 3)]
    assert has_changed == [True, True, False]
