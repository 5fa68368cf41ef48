"""The rules and rulings of Code 777, one by one."""

import pytest

from tests.helpers import assert_last_line_refused, legal, text
from tilesleuth import SPECTATOR, IllegalMoveError, OutOfTurnError, code777, read_record
from tilesleuth.code777 import Answered, Called, Dealt, Phase, Shuffled

DEAL = (
    "R1 gets green1 brown4 blue7; R2 gets yellow2 black3 red5; "
    "R3 gets brown4 red5 green6; R4 gets pink6 blue7 yellow7"
)
P1_SEES = DEAL.replace("green1 brown4 blue7", "? ? ?")
CODES = ["call 1 4 7", "call 2 3 5", "call 4 5 6", "call 6 7 7"]


def resume(lines, players=4, rules="standard"):
    return read_record(text("code777", f"{DEAL}; {lines}", players, rules)).resume(seed=1)


def round_of(game, *choices):
    """Each seat's choice on this card; the rest pass."""
    for seat in game.waiting:
        game.play(choices[seat] if seat < len(choices) else "pass", seat)
    return game


def of_kind(game, kind):
    return [event for event in game.events if isinstance(event, kind)]


def test_calling_777_on_147_is_wrong_and_shows_nothing():
    game = round_of(resume("P1 answers Q1 1"), "call 7 7 7")
    assert "P1 calls 7 7 7 wrong\nR1 gets ? ? ?\n" in game.record(0)
    assert game.view(0).out == (None,)
    assert [str(tile) for tile in game.view(1).out[0]] == ["green1", "brown4", "blue7"]
    assert game.view(0).scores == (0, 0, 0, 0)


def test_a_right_call_scores_and_shows_the_tiles_to_players_only():
    game = round_of(resume("P1 answers Q1 1"), "call 7 1 4")
    assert "P1 calls 1 4 7 right green1 brown4 blue7\n" in game.record(0)
    assert "P1 calls 1 4 7 right ? ? ?\n" in game.record(SPECTATOR)
    assert game.view(0).scores == (1, 0, 0, 0)


def test_calls_are_resolved_counter_clockwise_from_the_readers_right():
    game = round_of(resume("P3 answers Q1 1"), *CODES)
    assert [call.seat for call in of_kind(game, Called)] == [1, 0, 3, 2]


def test_the_first_to_the_target_wins_and_later_calls_are_void():
    game = round_of(resume("P3 answers Q1 1", rules="target=1"), *CODES)
    assert game.winner == 1
    assert game.record().endswith("Q1 1\nP2 calls 2 3 5 right yellow2 black3 red5\n")


def test_a_choice_is_secret_and_binding():
    game = resume("P1 answers Q1 1")
    game.play("call 3 5 7", 1)
    game.play("pass", 0)
    assert game.record().endswith("P1 seals pass\nP2 seals call 3 5 7\n")
    assert game.record(0).endswith("P1 seals pass\nP2 seals ?\n")
    with pytest.raises(OutOfTurnError, match="binding"):
        game.play("pass", 1)
    assert "seals" not in round_of(game).record()


@pytest.mark.parametrize(("players", "replaced"), [(3, [0, 3]), (4, [0])])
def test_a_dummy_is_replaced_after_a_right_call(players, replaced):
    game = round_of(resume("P1 answers Q1 1", players), CODES[0])
    assert [deal.rack for deal in of_kind(game, Dealt)[4:]] == replaced


def test_with_two_players_the_reader_chooses_the_dummy_before_the_next_call():
    game = round_of(resume("P1 answers Q1 1", 2), "call 7 7 7", CODES[1])
    assert (game.to_move, legal(game)) == (0, ["refresh R3", "refresh R4"])
    assert game.record(1).endswith("R2 gets ? ? ?\nP1 seals ?\n")
    game = read_record(game.record()).resume()
    game.play("refresh R4")
    assert [deal.rack for deal in of_kind(game, Dealt)[4:]] == [1, 3, 0]


def test_the_24th_card_of_a_game():
    game = code777.Game(3, seed=1)
    for _ in range(46):
        round_of(game)
    cards = [event.card for event in of_kind(game, Answered)]
    assert sorted(cards[:23]) == sorted(cards[23:46]) == list(range(1, 24))
    assert cards[:23] != cards[23:46]
    assert read_record(game.record()).view(0).cards_read == 47


@pytest.mark.parametrize(
    ("players", "rules", "before"),
    [(4, "standard", 5), (5, "standard", 4), (4, "reshuffle=7", 3), (5, "reshuffle=7", 2)],
)
def test_the_pile_is_refilled_and_the_replaced_rack_stays_out(players, rules, before):
    game = code777.Game(players, f"{rules} target=9", seed=1)
    for _ in range(before):
        round_of(game, "call 1 2 2")
    assert not of_kind(game, Shuffled)
    rack = game.view(1).racks[0]
    round_of(game, "call 1 2 2")
    assert len(of_kind(game, Shuffled)) == 1
    assert game.view(1).out == (rack,)


@pytest.mark.parametrize("bots_only", [True, False])
def test_bots_alone_draw_after_200_cards(bots_only):
    game = code777.Game(2, seed=1, bots_only=bots_only)
    for _ in range(199):
        round_of(game)
    assert not game.over
    round_of(game)
    assert (game.over, game.winner) == (bots_only, None)
    assert game.record().splitlines()[-1].startswith("# A draw") == bots_only
    for seat in None, 0:
        assert read_record(game.record(seat)).view(0) == game.view(0)
    assert read_record(game.record()).resume().record() == game.record()


def test_a_finished_round_shows_no_passes_even_before_a_stake():
    game = round_of(resume("P1 answers Q1 1", rules="tokens=1"))
    assert game.record(2).endswith("Q1 1\n# The round is over. A stake may come next.\n")
    assert read_record(game.record()).resume().legal_moves() == game.legal_moves()


def test_after_a_free_call_the_others_choose_first():
    game = resume("P1 answers Q1 1", rules="calls=free")
    game.play("call 1 2 2", 3)
    assert game.waiting == (2, 1, 0, 3)


def test_a_spectator_sees_only_the_dummies():
    assert [bool(rack) for rack in code777.Game(2).view(SPECTATOR).racks] == [False, False, True, True]


def test_naming_colours():
    game = resume("P1 answers Q1 1", rules="advanced")
    assert len(game.legal_moves()) == 252
    with pytest.raises(IllegalMoveError, match="names the colours too"):
        game.play("call 1 4 7", 0)
    round_of(game, "call green1 brown4 blue7", "call yellow2 black3 black5")
    assert list(map(str, of_kind(game, Called))) == [
        "P2 calls yellow2 black3 black5 wrong",
        "P1 calls green1 brown4 blue7 right",
    ]


def test_a_quick_turn():
    game = resume("P1 stakes 5 wrong; P1 draws Q24", rules="quick")
    assert legal(game) == ["ask P2", "ask P3", "ask P4"]
    game.play("ask P3")
    assert str(game.events[-1]) == "P1 asks P3 Q24 yes"
    round_of(game).play("stake 3")
    view = game.view(0)
    assert (view.tokens, view.marks) == ((2, 3, 3, 3), (-1, 1, 0, 0))


def test_a_chosen_answerer_leaves_out_their_own_rack():
    game = resume("P1 draws Q1", rules="answerer=chosen")
    game.play("ask P4")
    assert game.events[-1].answer == 0


def test_most_marks_call_first():
    game = round_of(resume("P1 stakes 4 right; P1 draws Q1; P1 asks P2 Q1 1", rules="quick"), *CODES)
    assert game.winner == 0


def test_a_number_is_staked_once_a_rack():
    game = resume("P1 stakes 4 right; P1 answers Q1 1; P2 answers Q2 1", 2, "tokens=1")
    kept, replaced = round_of(game.copy()), round_of(game, "call 7 7 7")
    assert "stake 4" not in legal(kept)
    assert "stake 4" in legal(replaced)


def test_a_player_without_tokens_is_not_asked_to_stake():
    game = round_of(resume("P1 stakes 5 wrong; P1 answers Q1 1; P2 answers Q2 1", 2, "tokens=1"))
    assert (game.view(0).phase, game.view(0).reader) == (Phase.CALL, 0)


def test_free_calls_come_in_any_number_and_order():
    lines = (
        "P1 answers Q1 1; P1 calls 7 7 7 wrong; R1 gets red5 red5 black5; P2 calls 7 7 7 wrong; "
        "R2 gets green6 green6 pink6; P1 calls 5 5 5 right; R1 gets black3 black3 pink7"
    )
    assert resume(lines, rules="calls=free").view(0).scores == (1, 0, 0, 0)


@pytest.mark.parametrize(
    ("lines", "rules", "cause"),
    [
        ("P1 answers Q1 1; P2 answers Q1 1", "", "Q1 has been read"),
        ("P1 answers Q24 yes", "", "extra_cards=yes"),
        ("P1 answers Q1 0", "", "true answer to Q1 is 1"),
        ("P1 calls 1 4 7 right", "", "calls come after an answer"),
        ("P1 answers Q1 1; P1 calls 1 1 7 wrong", "", "no rack can hold 1 1 7"),
        ("P1 answers Q1 1; P1 calls 1 4 7 wrong", "", "this call is right"),
        ("P1 answers Q1 1; P1 calls 7 7 7 wrong; P2 answers Q2 1", "", "R1 must get tiles"),
        ("P1 answers Q1 1; P1 calls 7 7 7 wrong; shuffle", "", "it has 16"),
        ("P1 answers Q1 1; P1 calls 7 7 7 wrong; R1 gets green1 red5 red5", "", "only 1 of green1"),
        (
            "P1 answers Q1 1; P1 calls 7 7 7 wrong; R1 gets red5 red5 blue7; P2 calls 7 7 7 wrong",
            "",
            "gone by",
        ),
        ("P1 answers Q1 1; R2 gets red5 red5 blue7", "", "only after a call"),
        ("P1 answers Q1 1; P2 seals call 3 5 7; P2 answers Q2 1", "", "must be resolved"),
        ("P1 answers Q1 1; P2 seals pass; P2 calls 7 7 7 wrong", "", "binding"),
        ("P1 stakes 4 right", "", "no stakes"),
        ("P1 stakes 4 wrong", "quick", "this stake is right"),
        ("P1 stakes 4 right; P1 stakes 7 right", "quick", "once a turn"),
        ("P1 draws Q1; P1 asks P2 Q2 1", "quick", "drawn was Q1"),
        ("P1 answers Q1 1", "quick", "answerer=chosen"),
    ],
)
def test_a_line_that_contradicts_the_rules_or_the_tiles(lines, rules, cause):
    assert_last_line_refused(text("code777", f"{DEAL}; {lines}", 4, rules), cause)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("R1 gets green1 brown4 blue7", "P1 cannot see R1"),
        ("R2 gets ? ? ?", "P1 sees R2"),
        (f"{P1_SEES}; P1 answers Q1 1; P1 calls 1 4 7 right", "shows the tiles"),
        (f"{P1_SEES}; P1 answers Q1 1; P1 calls 1 4 7 right green1 brown4 red5", "this call is wrong"),
        (f"{P1_SEES}; P1 answers Q1 1; P2 seals call 1 4 7", "secret"),
    ],
)
def test_a_seats_notes_hold_what_it_sees(lines, cause):
    assert_last_line_refused(text("code777", lines, 4, seat="P1"), cause)
