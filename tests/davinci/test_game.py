"""The rules and rulings of Da Vinci Code, one by one."""

from collections import Counter

import numpy as np
import pytest

from tests.helpers import assert_last_line_refused, legal, text
from tilesleuth import IllegalMoveError, NotationError, OutOfTurnError, RulesError, davinci, read_record
from tilesleuth.davinci import JOKER, Phase

OPENING = "P1 holds B1 W3 B7 W10; P2 holds B0 W2 B5 W11"
SMALL = "numbers=0-3 jokers=no"


def resume(lines, players=2, rules="standard"):
    return read_record(text("davinci", lines, players, rules)).resume(seed=1)


def play(game, moves):
    for move in moves.split(";"):
        game.play(move)
    return game


def last_lines(game, count):
    return game.record().splitlines()[-count:]


@pytest.mark.parametrize(("players", "size"), [(2, 4), (3, 4), (4, 3)])
def test_opening_rows(players, size):
    assert [len(row) for row in davinci.Game(players, seed=1).view(0).rows] == [size] * players


def test_a_4_drawn_into_3_joker_joker_5_has_three_places():
    game = resume("P1 holds B3 B- W- B5; P2 holds W1 W2; P1 draws W4", rules="opening_jokers=yes")
    assert legal(game) == ["place 2", "place 3", "place 4"]


@pytest.mark.parametrize(
    ("row", "drawn", "positions"),
    [
        ("B- B3 B5", "W1", [1, 2]),
        ("B3 B5 W-", "W9", [3, 4]),
        ("B- B3 B5 W-", "W4", [3]),
        ("B3 B5", "B-", [1, 2, 3]),
    ],
)
def test_a_joker_at_either_end(row, drawn, positions):
    game = resume(f"P1 holds {row}; P2 holds B0; P1 draws {drawn}", rules="opening_jokers=yes")
    assert legal(game) == [f"place {position}" for position in positions]


@pytest.mark.parametrize(("tie", "positions"), [("black", [3]), ("white", [2]), ("free", [2, 3])])
def test_equal_numbers(tie, positions):
    game = resume("P1 holds B3 B5 B8; P2 holds B0; P1 draws W5", rules=f"tie={tie}")
    assert legal(game) == [f"place {position}" for position in positions]


def test_the_last_tile_of_the_pool():
    game = resume("P1 holds B0 W0 B1 W1; P2 holds B2 W2 B3", rules=f"{SMALL} penalty=drawn")
    assert legal(game) == ["draw W"]
    with pytest.raises(IllegalMoveError, match="no black tile left"):
        game.play("draw B")
    play(game, "draw W; place 5; guess P2 1 0")
    assert last_lines(game, 1) == ["P1 reveals 5 W3"]
    assert (game.to_move, game.view(1).phase) == (1, Phase.GUESS)
    with pytest.raises(IllegalMoveError, match="pool is empty"):
        game.play("draw W")
    game.play("guess P1 1 3")
    assert legal(game) == ["reveal 1", "reveal 2", "reveal 3"]


def test_a_miss_when_the_next_seat_is_out():
    game = resume("P1 holds B1 B2; P2 holds B3*; P3 holds B4 B5; P1 draws B0", players=3)
    play(game, "place 1; guess P3 1 9; reveal 2")
    assert game.to_move == 2
    assert str(game.view(2).rows[1][0]) == "B3*"


def test_revealing_your_own_last_tile_puts_you_out():
    game = resume("P1 holds B0* W0* B1* W1; P2 holds B2 W2 B3 W3", rules=SMALL)
    game.play("guess P2 1 0")
    assert legal(game) == ["reveal 4"]
    game.play("reveal 4")
    assert game.winner == 1


def test_the_game_ends_with_a_tile_still_in_hand():
    game = play(resume("P1 holds B1; P2 holds B2; P1 draws W5", rules="insert=last"), "guess P2 1 2")
    assert game.winner == 0
    assert [str(tile) for tile in game.view(1).hands[0]] == ["W?"]


def test_insert_last_places_before_the_reveal():
    game = play(resume(f"{OPENING}; P1 draws W-", rules="insert=last penalty=drawn"), "guess P2 1 9; place 2")
    assert last_lines(game, 3) == ["P1 guesses P2 1 9 miss", "P1 places 2", "P1 reveals 2 W-"]
    game = play(resume(f"{OPENING}; P1 draws W4", rules="insert=last"), "guess P2 1 0; stop")
    assert legal(game) == ["place 3"]


def test_bluffs_are_legal_and_misses_follow_their_tile():
    game = play(resume(f"{OPENING}; P1 draws W4"), "place 3; guess P2 3 1; reveal 1")
    game = resume(";".join(game.record().splitlines()[6:]) + "; P2 draws W0; P2 places 2")
    assert [slot.misses for slot in game.view(0).rows[1]] == [(), (), (), (1,), ()]


@pytest.mark.parametrize(
    ("before", "move", "cause"),
    [
        ("place 3", "stop", "only after a hit"),
        ("place 3; guess P2 1 0", "guess P2 1 0", "already face up"),
        ("place 3", "guess P1 1 1", "own row"),
        ("place 3", "guess P2 5 1", "no position 5"),
        ("place 3", "draw B", "P1 must guess"),
        ("place 3; guess P2 1 9", "reveal 6", "no position 6"),
    ],
)
def test_an_illegal_move_says_why(before, move, cause):
    game = play(resume(f"{OPENING}; P1 draws W4"), before)
    with pytest.raises(IllegalMoveError, match=cause):
        game.play(move)


def test_errors_have_types():
    game = resume(OPENING)
    with pytest.raises(OutOfTurnError):
        game.play("draw B", seat=1)
    with pytest.raises(NotationError, match="did you mean 'draw'"):
        game.play("drow B")
    with pytest.raises(NotationError, match="0 to 11"):
        game.play("guess P2 1 12")
    with pytest.raises(NotationError, match="whole number"):
        davinci.Place(1.0)


def test_all_take_then_all_arrange_from_the_first_player():
    game = davinci.Game(3, "coda", seed=1, first=1)
    steps = []
    while game.view(0).phase in (Phase.TAKE, Phase.ARRANGE):
        steps.append((game.to_move, legal(game)[0].split()[0]))
        game.play(game.legal_moves()[0])
    assert steps == [(seat, verb) for verb in ("take", "arrange") for seat in (1, 2, 0)]


def test_one_cannot_take_more_of_a_colour_than_is_left():
    game = play(davinci.Game(2, "korean numbers=0-4", seed=1), "take 4")
    assert legal(game) == ["take 0", "take 1"]


@pytest.mark.parametrize(
    ("tiles", "rules", "count"),
    [
        ("B1 B7 W3 W10", "coda", 1),
        ("B1 B7 W10 W-", "coda", 4),
        ("B1 B- W10 W-", "coda", 12),
        ("B1 B7 W1 W7", "tie=free", 4),
        ("B1 B7 W1 W-", "coda tie=free", 8),
    ],
)
def test_opening_arrangements(tiles, rules, count):
    assert len(legal(resume(f"P1 takes {tiles}; P2 takes B2 B4 B5 B6", rules=rules))) == count


def test_keeping_jokers_out_of_the_opening_does_not_bend_the_first_draw():
    drawn = Counter()
    for seed in range(4000):
        game = davinci.Game(3, "draw=blind", seed)
        game.play("draw")
        drawn[game.events[-1].tile.value == JOKER] += 1
    assert drawn[True] / 4000 == pytest.approx(2 / 14, abs=0.02)


@pytest.mark.parametrize(
    ("lines", "rules", "seat", "cause"),
    [
        ("P1 holds B3 B1", "", None, "B3 cannot stand left of B1"),
        ("P1 holds W3 B3", "", None, "black stands left"),
        ("P1 holds B3 B-*", "", None, "opening_jokers=yes"),
        ("P1 holds B3; P2 holds B3", "", None, "only one B3"),
        ("P1 holds B3*; P2 holds B4*", "", None, "nobody is left"),
        ("P1 holds B3; P1 draws B4", "", None, "P2 needs a 'holds' line"),
        ("P1 takes B1 B2 B3 B4; P1 holds B1 B2 B3 B5", "coda", None, "tiles to arrange"),
        (f"{OPENING}; P1 draws B-", "jokers=no", None, "no jokers"),
        (f"{OPENING}; P1 draws W4; P1 places 2", "", None, "only in 3"),
        (
            f"{OPENING}; P1 draws W4; P1 places 3; P1 guesses P2 1 9 miss; P1 reveals 1 B1",
            "korean",
            None,
            "drawn tile",
        ),
        ("P1 holds B?", "", "P1", "needs its value"),
        ("P2 holds B4", "", "P1", "P1 cannot see"),
        (
            "P1 holds B3; P2 holds B? B5*; P1 draws W4; P1 places 2; P1 guesses P2 1 3 hit",
            "",
            "P1",
            "only one B3",
        ),
        (
            "P1 holds B3; P2 holds B? B5*; P1 draws W4; P1 places 2; P1 guesses P2 1 7 hit",
            "",
            "P1",
            "stand left",
        ),
        (
            "P1 holds B3; P2 holds B? B5*; P1 draws W4; P1 places 2; P1 guesses P2 1 - hit",
            "",
            "P1",
            "opening tile",
        ),
    ],
)
def test_a_line_that_contradicts_the_rules_or_the_tiles(lines, rules, seat, cause):
    assert_last_line_refused(text("davinci", lines, 2, rules, seat), cause)


def test_a_set_up_that_leaves_too_few_tiles_cannot_be_dealt_on():
    with pytest.raises(RulesError, match="too few tiles are left"):
        resume("P1 holds B0 W0 B1 W1 B2", rules="numbers=0-3")


def test_numpy_integers_will_do():
    one = np.int64(1)
    game = davinci.Game(one + 1, seed=one, first=one)
    game.play(davinci.bot("random", one).choose(game.view(one)), one)
    assert game.record() == str(read_record(game.record()))


def test_a_set_up_position_may_use_a_set_too_small_to_deal():
    assert legal(resume("P1 holds B0; P2 holds W0* W1", rules="numbers=0-1")) == ["draw B", "draw W"]
