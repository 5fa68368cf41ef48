import pytest

from tests.helpers import assert_last_line_refused, text
from tilesleuth import IllegalMoveError, Outcome, davinci, read_record
from tilesleuth.davinci import BLACK, WHITE, Spot
from tilesleuth.davinci.engine.encoding import encode
from tilesleuth.davinci.engine.position import face_up_values
from tilesleuth.davinci.engine.reading import shipped_reader
from tilesleuth.davinci.engine.tells import onlooker_odds

ROWS = "P1 holds B1 W3; P2 holds B0 W2; P3 holds B5 W6"
SEEN = "P1 holds B1 W3; P2 holds B? W?; P3 holds B? W?"


def game_after(lines, rules="standard", players=3):
    return read_record(text("davinci", lines, players, rules)).resume(seed=1)


def test_resigning_on_turn_shows_the_hand_and_passes_the_turn():
    game = game_after(f"{ROWS}; P1 draws W4")
    game.resign(0, abandoned=True)
    view = game.view(1)
    assert game.record(1).splitlines()[-1] == "P1 resigns abandoned B1 W3 hand W4"
    assert (list(map(str, view.rows[0])), view.hands[0], view.is_out(0)) == (
        ["B1*", "W3*"],
        ((WHITE, 4),),
        True,
    )
    assert (game.waiting, view.phase, view.pool) == ((1,), "draw", (10, 9))
    reason = davinci.explain(view).why_not(2, 1, 4)
    assert (reason.kind, reason.spots) == ("face_up", (Spot(0, None, WHITE),))


def test_resigning_out_of_turn_leaves_the_turn_as_it_is():
    game = game_after(f"{ROWS}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit")
    game.resign(1)
    assert {getattr(move, "target", "stop") for move in game.legal_moves(0)} == {2, "stop"}
    with pytest.raises(IllegalMoveError, match="P2 has resigned"):
        game.play("guess P2 2 2")
    game.play("guess P3 1 5")
    game.play("guess P3 2 6")
    assert game.outcome == Outcome(0, (1, 3, 2), "played", ())


def test_a_seat_that_is_out_cannot_resign_and_those_still_in_share_first_at_the_limit():
    game = game_after(f"{ROWS}; P1 draws W4; P1 places 3; P1 guesses P2 1 0 hit; P1 guesses P2 2 2 hit")
    with pytest.raises(IllegalMoveError, match="P2 is out"):
        game.resign(1)
    game.end_at_limit()
    assert game.outcome == Outcome(None, (1, 3, 1), "limit", ())


def test_whoever_resigns_before_taking_takes_none():
    game = davinci.Game(3, "coda", seed=1, first=0)
    game.resign(0)
    assert (game.record().splitlines()[-1], game.waiting, game.still_in) == ("P1 resigns", (1,), (1, 2))
    while not game.view(1).turn:
        game.play(game.legal_moves()[0])
    view = game.view(1)
    assert (view.rows[0], view.hands[0], sum(view.pool), view.to_move) == ((), (), 18, 1)


def test_rows_that_start_face_up_tie_for_last():
    game = game_after("P1 holds B1*; P2 holds B2*; P3 holds B3; P4 holds B4; P3 resigns", players=4)
    assert game.outcome == Outcome(3, (3, 3, 2, 1), "resigned", ())


@pytest.mark.parametrize(
    ("seat", "lines", "written"),
    [
        (None, f"{ROWS}; P1 draws W4; P1 resigns", "P1 resigns B1 W3 hand W4"),
        ("P1", f"{SEEN}; P1 draws W4; P1 resigns b1* white 3", "P1 resigns B1 W3 hand W4"),
        (
            "P1",
            f"{SEEN}; P2 draws B?; P2 resigns B0, W2, hand B-, abandoned",
            "P2 resigns abandoned B0 W2 hand B-",
        ),
    ],
)
def test_a_typed_resignation_may_leave_out_what_is_known(seat, lines, written):
    assert str(read_record(text("davinci", lines, 3, seat=seat))).splitlines()[-1] == written


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("P2 resigns", "write 'P2 resigns B? W?' with a value in place of each ?"),
        ("P2 draws B?; P2 resigns B0 W2", "write 'P2 resigns B? W? hand B?'"),
        ("P2 resigns B0", "P2 has 2 tiles in their row and 0 in hand"),
        ("P2 resigns B0 W2 hand", "'hand' needs the tiles"),
        ("P2 resigns B4 W2", "B4 cannot stand left of W2"),
        ("P2 resigns W0 W2", "tile 1 is black"),
        ("P2 resigns B1 W2", "P1 already has it"),
        ("P2 resigns B- W2", "cannot be a joker"),
        ("P2 draws B?; P2 resigns B0 W2 hand B0", "only one B0"),
        ("P2 draws B?; P2 resigns B0 W2 hand W5", "P2 has B? in hand"),
        ("P1 resigns B0 W3", "is B1, not B0"),
        ("P1 draws W4; P1 places 3; P1 guesses P2 1 0 miss; P2 resigns B0 W2", "was tried"),
        ("P2 resigns B0 W2; P2 draws B?", "P2 has resigned"),
    ],
)
def test_a_resignation_must_show_tiles_that_fit(lines, cause):
    assert_last_line_refused(text("davinci", f"{SEEN}; {lines}", 3, seat="P1"), cause)


def test_shown_tiles_that_leave_no_deal_are_refused():
    lines = "P1 holds W0; P2 holds B?; P3 holds B? W1*; P1 draws W2; P1 places 2; P1 guesses P3 1 1 miss; P2 resigns B0"
    assert_last_line_refused(text("davinci", lines, 3, seat="P1"), "no deal")


def test_the_bots_know_of_a_shown_hand():
    view = game_after("P1 holds W3; P2 holds B0 B2*; P3 holds B5 W6; P1 draws B1; P1 resigns").view(1)
    tiles, state, _ = shipped_reader().read(view).position
    assert face_up_values(tiles, int(BLACK)) == 0b110
    assert onlooker_odds(view) == {0: 1.0}
    assert state.pool.tolist() == [9, 11]


def test_master_remembers_its_miss_when_another_resigns_before_it_places():
    game = game_after(f"{ROWS}; P1 draws W-; P1 guesses P2 1 9 miss", "insert=last")
    other = game.copy()
    game.resign(2)
    assert encode(game._state).state.has_missed
    other.resign(0)
    assert not encode(other._state).state.has_missed
