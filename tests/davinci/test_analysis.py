import random
import statistics

import pytest

from tests.helpers import positions, rule_sets, text, troubled_positions
from tests.twins import twin
from tilesleuth import SeatError, davinci, read_record

SMALL = "numbers=0-3 jokers=no"


def view_of(lines, rules="standard", players=2, seat="P1"):
    return read_record(text("davinci", lines, players, rules, seat)).view()


def first_guess(seed=1):
    game = davinci.Game(2, seed=seed, first=0)
    for _ in range(2):
        game.play(game.legal_moves()[0])
    return game.view(0)


def assert_sound(view, found):
    assert found.seat == view.seat
    assert 0 <= found.win <= 1
    assert 0 <= found.margin <= 1
    wins = [value.win for value in found.moves]
    assert wins == sorted(wins, reverse=True)
    assert all(0 <= value.win <= 1 and 0 < value.margin <= 1 for value in found.moves)
    plays = davinci.bot("master").probabilities(view) if view.legal_moves else {}
    assert all(value.plays == plays.get(value.move, 0) for value in found.moves)
    assert bool(found.moves) == bool(view.legal_moves)
    assert {value.move for value in found.moves} <= set(view.legal_moves)
    if 0 < len(plays) <= 30:
        assert found.win == pytest.approx(sum(value.plays * value.win for value in found.moves))


@pytest.mark.parametrize("rules", rule_sets("davinci"))
def test_every_phase_has_an_analysis_for_every_seat(rules):
    players, seen = 2 + rule_sets("davinci").index(rules) % 3, set()
    for game in troubled_positions("davinci", rules, players, seed=1):
        for view in map(game.view, range(players)):
            if (
                kind := (view.phase, bool(view.legal_moves), view.is_out(view.seat), view.resigned)
            ) not in seen:
                seen.add(kind)
                assert_sound(view, found := davinci.analyse(view, effort=1))
                if view.over or view.is_out(view.seat):
                    assert (found.win, found.margin) == (view.winner == view.seat, 0)


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("standard", "P1 holds B1 W5 B7 B9"),
        ("coda", "P1 takes B1 B5 W- W3; P2 takes B? W? W? W?"),
        ("korean", "P1 holds B1 W5; P2 holds B? W?; P2 draws B?; P2 places 1; P2 guesses P1 1 0 miss"),
        ("standard", "P1 holds B1 W5; P2 holds B? W3* B?; P2 tile 1 is not 0 2"),
        ("standard", "P1 holds B1; P2 holds B? W? B? W? W? B? W? B? B? W? B? W?"),
    ],
)
def test_set_up_positions_and_notes_that_stop_in_mid_turn_have_one(rules, lines):
    assert_sound(view := view_of(lines, rules), davinci.analyse(view, effort=1))


def test_a_certain_win_and_a_certain_loss_are_exact():
    """The pool is empty, and a miss costs the last tile."""
    view = view_of("P1 holds B0 W0* W1* W2* W3*; P2 holds B1* B? B3*", SMALL)
    found = {str(value.move): value.win for value in davinci.analyse(view, view.legal_moves, effort=5).moves}
    assert found == {"guess P2 2 2": 1, "guess P2 2 0": 0, "guess P2 2 1": 0, "guess P2 2 3": 0}


def test_an_imagined_opponent_does_not_see_the_seats_tile():
    """P2 must find P1's last tile among three values. If it saw that tile, P1 would never win."""
    lines = "P1 holds W1; P2 holds B? B1* B2* W3*; P2 draws B?; P2 places 4"
    assert 0.55 < davinci.analyse(view_of(lines, SMALL), effort=5).win < 0.75


@pytest.mark.parametrize("rules", ["standard", "coda"])
def test_twin_games_get_the_same_analysis(rules):
    rng, pairs = random.Random(1), 0
    for game in positions("davinci", rules, 3, seed=1):
        if rng.random() < 0.15 and (other := twin(game, 0, rng)):
            assert davinci.analyse(game.view(0), effort=1) == davinci.analyse(other.view(0), effort=1)
            pairs += 1
    assert pairs >= 3


def test_a_few_playouts_from_a_sampled_range_claim_no_certainty():
    lines = "P1 holds B1 W3 B5 W9 W10 B11; P2 holds B? W? B? W? B? W?; P1 draws B7"
    found = davinci.analyse(view_of(lines, "coda"), effort=10)
    assert len(found.moves) <= 4
    assert all(0.1 < value.win < 0.9 and value.margin > 0.25 for value in found.moves)


def test_a_seed_repeats_and_other_seeds_stay_within_the_margin():
    view = first_guess()
    move = davinci.analyse(view, effort=1).moves[0].move
    found = [davinci.analyse(view, [move], effort=1, seed=seed) for seed in range(20)]
    assert davinci.analyse(view, [str(move)], effort=1, seed=0) == found[0]
    values = [each.moves[0] for each in found]
    assert len({value.win for value in values}) == 20
    mean = statistics.mean(value.win for value in values)
    assert sum(abs(value.win - mean) <= value.margin for value in values) >= 18


def test_any_legal_move_can_be_asked_about():
    view = first_guess()
    found = davinci.analyse(view, view.legal_moves, effort=3)
    assert {value.move for value in found.moves} == set(view.legal_moves)
    assert_sound(view, found)
    assert davinci.analyse(view, [], effort=3).moves == ()


def test_the_estimate_agrees_with_games_that_master_plays_out():
    lines = "P1 holds B0 W1* B3 W4*; P2 holds W? B2* W? B4*"
    view, bot, won = view_of(lines, "numbers=0-5"), davinci.bot("master", 1), 0
    for seed in range(400):
        game = davinci.sample_game(view, seed)
        while not game.over:
            game.play(bot.choose(game.view(game.to_move)))
        won += game.winner == 0
    found = davinci.analyse(view, effort=20)
    assert found.win == pytest.approx(won / 400, abs=found.margin + 0.05)


def test_a_spectator_has_no_winning_chance():
    with pytest.raises(SeatError):
        davinci.analyse(davinci.Game(2, seed=1).view("spectator"))
