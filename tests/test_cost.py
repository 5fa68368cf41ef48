"""Costly inputs stay within their budgets, and records that are too long are refused before any work."""

import random
from pathlib import Path

import pytest

from tests.davinci.test_reasons import check_proof
from tests.helpers import SETUPS, positions, some_positions, text, viewers
from tilesleuth import RecordError, TilesleuthError, code777, davinci, read_record
from tilesleuth.code777.solver import explanation as code777_explanation
from tilesleuth.code777.solver.belief import Belief
from tilesleuth.code777.solver.clues import clues
from tilesleuth.core.event_limits import RECORD_LIMIT, EventLimit
from tilesleuth.core.referee import Referee
from tilesleuth.core.seats import Roster
from tilesleuth.core.text import words
from tilesleuth.davinci.solver.budget import MOST_WORK, Budget
from tilesleuth.davinci.solver.constraints import Constraints
from tilesleuth.davinci.solver.explanation import explain_within
from tilesleuth.davinci.solver.odds import first_impossible
from tilesleuth.games import GAMES
from tilesleuth.server.tables.table import MOST_EVENTS
from tilesleuth.study import companion
from tilesleuth.study.puzzles import make_puzzle

FAULTS = Path(__file__).parent / "cases" / "faults"
COSTLY = (FAULTS / "costly-reasons.tiles").read_text()
WRONG_CALLS = (FAULTS / "many-wrong-calls.tiles").read_text()
DEAL = "R1 gets ? ? ?; R2 gets yellow2 black3 brown4; R3 gets red5 green6 blue7; R4 gets brown4 red5 blue7"


def count_calls(monkeypatch, owner, name):
    """A list that grows by one with each call of a method."""
    calls, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *arguments: calls.append(1) or method(*arguments))
    return calls


def assert_true_and_complete(view, explanation):
    left = {davinci.Spot(*tile[:3]): set(view.rules.values) for tile in explanation.odds}
    check_proof(view, explanation.steps, left)
    assert left == {davinci.Spot(*tile[:3]): set(tile.odds) for tile in explanation.odds}


@pytest.mark.parametrize("name", ["costly-reasons", "costly-reasons-spectator"])
def test_costly_reasons_end_with_the_budget_and_cover_every_value(name):
    view, budget = read_record((FAULTS / f"{name}.tiles").read_text()).view(), Budget()
    explanation = explain_within(view, budget)
    assert budget.running_low
    assert budget.spent < 1.2 * MOST_WORK
    assert any(step.reason.kind == "starves" for step in explanation.steps)
    for tile in explanation.odds:
        reasons = [step.value for step in explanation.against(davinci.Spot(*tile[:3]))]
        assert sorted([*reasons, *tile.odds]) == sorted(view.rules.values)


def test_explain_keeps_to_the_budget():
    assert any(step.reason.kind == "no_deal" for step in davinci.explain(read_record(COSTLY).view()).steps)


def test_reasons_are_true_wherever_the_budget_ends():
    lines = "P1 holds W2; P2 holds B? W? B? W? B? W?; P3 holds W? B? W? B? B?"
    view = read_record(text("davinci", lines, 3, "numbers=0-4 tie=free opening_jokers=yes", "P1")).view()
    whole = explain_within(view, needed := Budget())
    catch_alls = []
    for limit in range(0, needed.spent, needed.spent // 12):
        explanation = explain_within(view, Budget(limit))
        assert_true_and_complete(view, explanation)
        catch_alls.append(sum(step.reason.kind == "no_deal" for step in explanation.steps))
    assert catch_alls[0] > sum(step.reason.kind == "no_deal" for step in whole.steps)


def test_ordinary_positions_are_well_within_the_budget():
    rng = random.Random(1)
    for game in some_positions("davinci", "coda tie=free", share=0.3, seeds=(1, 2, 3)):
        explain_within(game.view(rng.choice(viewers(game))), budget := Budget())
        assert budget.spent < MOST_WORK / 3


def test_puzzles_do_not_depend_on_the_budget(monkeypatch):
    puzzle = make_puzzle("davinci", "hard", 39)
    assert any(step.reason.steps for step in davinci.explain(puzzle.view).steps)  # It needs a supposition.
    solution = puzzle.solution()
    monkeypatch.setattr(Budget, "spend", lambda budget, work: setattr(budget, "spent", MOST_WORK))
    again = make_puzzle("davinci", "hard", 39)
    assert (again.export(), again.solution()) == (puzzle.export(), solution)


def test_clues_beyond_the_budget_are_used_only_where_they_are_needed(monkeypatch):
    game, rng = code777.Game(4, seed=2), random.Random(2)
    while len(game.events) < 60:
        game.play(
            code777.Pass() if game.view(game.to_move).phase == "call" else rng.choice(game.legal_moves())
        )
    view = game.view(0)
    whole = code777.explain(view)
    monkeypatch.setattr(code777_explanation, "MOST_CLUES", 2)
    short = code777.explain(view)
    assert len(short._limits) < len(whole._limits) < len(clues(view)) + 20
    for code in code777.CODES:
        reason, best = short.why_not(code), whole.why_not(code)
        assert (reason is None) == (best is None)
        assert reason is None or reason.kind != "no_deal" or best.kind == "no_deal"


def test_the_companion_counts_the_worlds_once_for_all_guesses(monkeypatch):
    record = read_record(COSTLY)
    counts = count_calls(monkeypatch, Constraints, "count")
    assert len(companion.next_taps(record, [])) == 25
    assert len(counts) == 1


@pytest.mark.parametrize("rules", [rules for name, rules in SETUPS if name == "davinci"][::3])
def test_the_companion_offers_just_the_lines_that_some_deal_fits(rules):
    kind, guide, rng = GAMES["davinci"], companion.davinci, random.Random(4)
    for game in positions("davinci", rules, 2, 4):
        if game.over or rng.random() < 0.7:
            continue
        record = read_record(game.record(0))
        start, fits = record._state_at_last_line(), guide.fit_test(record.view())
        for line in filter(None, (path.line for path in guide.paths(start, []))):
            state = start.copy()
            try:
                *_, event = kind.referee.apply_line(state, kind.parse_event(words(line), Roster(2)))
            except TilesleuthError:
                continue
            assert fits(event, state) == (first_impossible(state.view(0)) is None), line


def test_notes_with_a_contradiction_are_solved_only_once(monkeypatch):
    lines = f"{DEAL}; P1 answers Q1 1; P1 calls 1 2 2 wrong; R1 gets ? ? ?; P2 answers Q2 3"
    notes = text("code777", lines, 2, "calls=free target=7", "P1")
    steps = count_calls(monkeypatch, Belief, "after")
    found = companion.read_notes(notes)
    assert "no deal" in found.fault.cause
    assert len(steps) == len(found.record.events) + 1


def test_a_record_that_is_too_long_is_refused_before_any_line_is_checked(monkeypatch):
    checked = count_calls(monkeypatch, Referee, "apply_line")
    with pytest.raises(RecordError, match="the companion takes at most 1,000 events"):
        companion.read_notes(WRONG_CALLS)
    with pytest.raises(RecordError, match="line 15008: a record takes at most 15,000 events"):
        read_record(WRONG_CALLS + "shuffle\n" * 15_000)
    assert not checked


def test_only_events_count_towards_a_limit():
    lines = f"{DEAL}; # a comment; P2 stand-in starts; P2 stand-in ends; P1 answers Q1 1"
    record = text("code777", lines, seat="P1")
    assert len(read_record(record, limit=EventLimit(5, "this")).events) == 5
    with pytest.raises(RecordError, match="this takes at most 4 events"):
        read_record(record, limit=EventLimit(4, "this"))


def test_the_limit_leaves_room_for_bots_to_finish_the_longest_game_at_a_table():
    most_for_a_card = 3 + 3 * max(
        code777.Rules.PLAYERS
    )  # a turn, then a call, a shuffle and a deal for each player
    assert RECORD_LIMIT.most > MOST_EVENTS + code777.rules.CARD_LIMIT * most_for_a_card
