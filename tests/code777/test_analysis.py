"""``code777.analyse``, and the worlds that it plays on from."""

import random
from math import hypot

import numpy as np
import pytest

from tests.helpers import rule_sets, text, troubled_positions
from tilesleuth import ContradictionError, code777, read_record
from tilesleuth.code777 import RACKS, Call, Dealt, Pass
from tilesleuth.code777.engine import table as compiled
from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.decision import Replay, move_probabilities, replay, replay_view
from tilesleuth.code777.engine.networks import shipped_networks
from tilesleuth.code777.engine.rack_sets import COUNTS, TILES, clue_tables
from tilesleuth.code777.engine.search import search
from tilesleuth.code777.engine.worlds import WorldSampler
from tilesleuth.code777.solver.odds import call_odds
from tilesleuth.core.analysis import Request


def expert_positions(rules, players, seed):
    game, bot = code777.Game(players, rules, seed), code777.bot("expert", seed)
    while not game.over:
        yield game
        game.play(bot.choose(game.view(game.to_move)))


def first_view(rules, players, is_wanted):
    games = (game for seed in range(100) for game in expert_positions(rules, players, seed))
    return next(view for game in games if is_wanted(view := game.view(game.to_move)))


def close_call(view):
    return view.phase == "call" and 0.4 < max(call_odds(view).values()) < 0.6 and len(call_odds(view)) > 5


def assert_sound(view):
    found = code777.analyse(view, effort=1)
    assert found.seat == view.seat
    assert all(0 <= each.win <= 1 and 0 <= each.margin < 1 for each in (found, *found.moves))
    assert [value.win for value in found.moves] == sorted((value.win for value in found.moves), reverse=True)
    assert bool(found.moves) == bool(view.legal_moves)
    if found.moves:
        plays = {value.move: value.plays for value in found.moves if value.plays}
        assert plays == code777.bot("master").probabilities(view)
        assert found.win == pytest.approx(sum(value.win * value.plays for value in found.moves))


@pytest.mark.parametrize("rules", rule_sets("code777"))
def test_every_phase_of_a_live_game_and_of_a_record_is_analysed(rules):
    number = rule_sets("code777").index(rules)
    players, rng, views = 2 + number % 4, random.Random(number), {}
    for game in troubled_positions("code777", rules, players, number, trouble=0.02):
        view = game.view(rng.randrange(players))
        views[view.phase, bool(view.legal_moves), bool(view.pending)] = view
    views |= {view.phase: view for view in read_record(game.record()).views(rng.randrange(players))}
    for view in views.values():
        assert_sound(view)


@pytest.mark.parametrize("lines", ["", "R2 gets yellow2 black3 red5", "R1 gets ? ? ?"])
def test_before_the_deal_is_done_the_chances_are_about_even(lines):
    view = read_record(text("code777", lines, 4, seat="P1")).view()
    assert code777.analyse(view, effort=5).win == pytest.approx(0.25, abs=0.08)


DEAL = "R1 gets ? ? ?; R2 gets yellow2 black3 red5; R3 gets brown4 red5 green6; R4 gets pink6 blue7 yellow7"


@pytest.mark.parametrize(
    ("rules", "lines"),
    [
        ("calls=free", "P1 calls 4 4 7 wrong; R1 gets ? ? ?; P2 calls 2 3 5 right"),
        ("quick calls=free", "P1 draws Q1; P2 calls 4 4 7 wrong; R2 gets brown4 blue7 blue7; P1 resigns"),
        ("quick target=2 calls=free", "P1 stakes 7 right; P1 calls 4 4 7 right brown4 brown4 blue7"),
        ("standard", "P1 answers Q1 1; P3 calls 4 4 7 wrong; P3 resigns; R3 gets brown4 blue7 blue7"),
    ],
)
def test_notes_from_a_real_table_are_analysed_after_each_line(rules, lines):
    for view in read_record(text("code777", f"{DEAL}; {lines}", 3, rules, seat="P1")).views(0):
        assert_sound(view)


def test_a_view_that_no_deal_explains_is_refused():
    view = code777.Game(4, seed=1, first=1).view(0)
    view.events += (code777.Answered(2, 2, 8, 0),)
    with pytest.raises(ContradictionError):
        code777.analyse(view, effort=1)


def test_a_seed_repeats_and_a_result_does_not_depend_on_the_other_moves():
    view = first_view("standard", 4, close_call)
    found = code777.analyse(view, effort=3, seed=5)
    assert found == code777.analyse(view, effort=3, seed=5) != code777.analyse(view, effort=3, seed=6)
    impossible = next(move for move in view.legal_moves if move.code not in call_odds(view))
    some = code777.analyse(view, [impossible, str(found.moves[-1].move)], effort=3, seed=5)
    assert {value.move for value in some.moves} == {impossible, found.moves[-1].move}
    assert found.moves[-1] in some.moves
    assert (some.win, some.margin) == (found.win, found.margin)


def test_a_certain_call_that_is_resolved_first_wins_and_nothing_else_does():
    def is_wanted(view):
        return view.phase == "call" and not view.pending and len(call_odds(view)) == 1

    view = first_view("target=1", 3, is_wanted)
    best, other = code777.analyse(view, effort=5).moves
    assert (best.move, best.win, best.plays) == (Call(*call_odds(view)), 1, 1)
    assert other.move == Pass()
    assert other.win < 0.95


def test_a_sealed_call_is_binding():
    game = next(game for game in expert_positions("target=1", 3, 1) if game.view(0).cards_read == 2)
    seat, chances = game.to_move, []
    for move in "call 1 2 2", "pass":
        chosen = game.copy()
        chosen.play(move)
        chances.append(code777.analyse(chosen.view(seat), effort=3).win)
    asked = {
        str(each.move): each
        for each in code777.analyse(game.view(seat), ["call 1 2 2", "pass"], effort=3).moves
    }
    assert chances == [
        pytest.approx(asked[move].win, abs=2 * asked[move].margin) for move in ("call 1 2 2", "pass")
    ]
    assert chances[0] != chances[1]


def test_the_margins_cover_a_longer_analysis_and_playouts_to_the_end():
    view = first_view("quick", 2, close_call)
    moves = [Pass(), Call(max(call_odds(view), key=call_odds(view).get))]
    long = {value.move: value for value in code777.analyse(view, moves, effort=60, seed=99).moves}
    short = [value for seed in range(25) for value in code777.analyse(view, moves, effort=2, seed=seed).moves]
    errors = [abs(value.win - long[value.move].win) / value.margin for value in short]
    assert np.mean(np.less(errors, 1)) >= 0.9
    assert max(errors) > 0.4, "the margins are far too wide"
    for value in search(view, Request(view.seat, tuple(moves), 60, 1), to_the_end=True).moves:
        assert abs(value.win - long[value.move].win) < hypot(value.margin, long[value.move].margin)


@pytest.mark.parametrize(("rules", "players"), [("standard", 4), ("quick target=2", 3), ("standard", 2)])
def test_an_imagined_seat_believes_and_plays_as_it_would_from_its_own_view(rules, players):
    """The table that it is given has every rack and every sealed call, so it must not be looking at them."""
    compared = 0
    for game in expert_positions(rules, players, seed=2):
        view, clues = game.view(game.to_move), clue_tables(game.rules)
        steps = replay_view(view).steps
        truth = steps.copy()
        truth["detail"][truth["kind"] == compiled.DEALT] = [
            RACKS.index(event.tiles) for event in game.events if type(event) is Dealt
        ]
        found = []
        for seen in steps, truth:
            table, beliefs = compiled.new_table(game.rules, players, game.first)[0], Belief.zeros(1)
            replay(table, beliefs, clues, shipped_networks(), seen, view.seat, True)
            if seen is truth and view.phase == "call":
                table.seals[:] = 7
            found.append(
                (beliefs[0].odds.tolist(), move_probabilities(view, Replay(seen, table, beliefs[0])))
            )
        assert found[0] == found[1]
        compared += 1
    assert compared > 20


def test_a_sampled_world_has_every_tile_once_and_leaves_each_seat_its_true_rack():
    rng, game = random.Random(1), code777.Game(3, "target=9", seed=1, bots_only=False)
    while game.event_count < 600:  # beyond the memory of a belief, with many racks lost
        game.play(rng.choice(game.legal_moves()) if rng.random() < 0.3 else game.legal_moves()[-1])
        if rng.random() < 0.03:
            view = game.view(0)
            sampler = WorldSampler(view, replay_view(view))
            (table,), beliefs = sampler.sample(int(sampler.racks_at(rng.random())), rng)
            assert (table.pile + table.out + COUNTS[table.racks[:4]].sum(axis=0) == TILES).all()
            assert (table.pile.sum(), table.pile.min() >= 0) == (view.pile, True)
            assert all(
                table.racks[seat] in each.candidates[: each.count] for seat, each in enumerate(beliefs)
            )


def test_calls_that_are_still_sealed_are_imagined_while_earlier_ones_are_resolved():
    sealed = []
    for seed in range(6):
        *_, game = expert_positions("standard", 4, seed)
        for view in read_record(game.record()).views(0):
            if view.phase == "replace":
                sampler = WorldSampler(view, replay_view(view))
                sealed += (
                    sampler.sample(int(sampler.racks_at(0.5)), random.Random(1)).tables[0].seals[:4].tolist()
                )
    assert compiled.UNDECIDED not in sealed
    assert 0 < np.mean(np.greater_equal(sealed, 0)) < 0.3
