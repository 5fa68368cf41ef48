"""Costly inputs stay within their budgets, and records that are too long are refused before any work."""

import math
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from benchmarks import costly
from tests.davinci.proofs import check_proof
from tests.helpers import SETUPS, positions, some_positions, text, viewers
from tilesleuth import RecordError, TilesleuthError, code777, davinci, read_record
from tilesleuth.code777.solver import explanation as code777_explanation
from tilesleuth.code777.solver import odds as code777_odds
from tilesleuth.code777.solver.belief import Belief, Stocks
from tilesleuth.code777.solver.clues import clues
from tilesleuth.code777.solver.multisets import RACK_KEYS
from tilesleuth.code777.solver.odds import beliefs
from tilesleuth.code777.solver.recent import RecentBeliefs
from tilesleuth.core import lines as core_lines
from tilesleuth.core import splitting
from tilesleuth.core.event_limits import RECORD_LIMIT, EventLimit
from tilesleuth.core.lines import split_lines
from tilesleuth.core.referee import Referee
from tilesleuth.core.seats import Roster
from tilesleuth.core.stand_ins import Handovers, StandIn
from tilesleuth.core.text import words
from tilesleuth.davinci.solver.budget import MOST_WORK, Budget
from tilesleuth.davinci.solver.constraints import Constraints
from tilesleuth.davinci.solver.explanation import explain_within
from tilesleuth.davinci.solver.odds import first_impossible
from tilesleuth.games import GAMES
from tilesleuth.server.tables.table import MOST_EVENTS
from tilesleuth.study import adviser, companion
from tilesleuth.study import review as reviews
from tilesleuth.study.puzzles import davinci as davinci_puzzles
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.review import REVIEW_LIMIT, review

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


def test_a_seeds_puzzle_does_not_depend_on_the_budget(monkeypatch):
    puzzle = make_puzzle("davinci", "hard", 39)
    assert any(step.reason.steps for step in davinci.explain(puzzle.view).steps)  # It needs a supposition.
    monkeypatch.setattr(davinci_puzzles, "_explain", lambda view: explain_within(view, Budget(math.inf)))
    assert make_puzzle("davinci", "hard", 39).export() == puzzle.export()


def test_a_costly_puzzles_solution_explains_every_tile_with_little_work(monkeypatch):
    puzzle, budget = make_puzzle("davinci", "hard", 57), Budget(is_strict=False)
    monkeypatch.setattr(davinci_puzzles, "Budget", lambda is_strict: budget)
    stages = puzzle.solution()
    assert len(stages) == len(puzzle.answer().split())
    assert "no_deal" not in str([stage.facts for stage in stages])
    assert budget.running_low
    assert budget.spent < 1.5 * MOST_WORK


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


def test_notes_with_a_contradiction_are_not_solved_again_for_the_taps(monkeypatch):
    lines = f"{DEAL}; P1 answers Q1 1; P1 calls 1 2 2 wrong; R1 gets ? ? ?; P2 answers Q2 3"
    notes = text("code777", lines, 2, "calls=free target=7", "P1")
    steps = count_calls(monkeypatch, Belief, "after")
    found = companion.read_notes(notes)
    assert "no deal" in found.fault.cause
    assert len(steps) <= 2 * (len(found.record.events) + 1)  # once more, one by one, to find the line
    steps.clear()
    companion.next_taps(found.record, ["word:no such tap"])
    assert not steps


def test_a_record_that_is_too_long_is_refused_before_any_line_is_checked(monkeypatch):
    checked = count_calls(monkeypatch, Referee, "apply_line")
    with pytest.raises(RecordError, match="a review takes at most 2,000 events"):
        read_record(WRONG_CALLS, limit=REVIEW_LIMIT)
    with pytest.raises(RecordError, match="line 15008: a record takes at most 15,000 events"):
        companion.read_notes(WRONG_CALLS + "shuffle\n" * 15_000)
    assert not checked


def test_only_events_count_towards_a_limit():
    lines = f"{DEAL}; # a comment; P2 stand-in starts; P2 stand-in ends; P1 answers Q1 1"
    record = text("code777", lines, seat="P1")
    assert len(read_record(record, limit=EventLimit(5, "a review")).events) == 5
    with pytest.raises(RecordError, match="at most 4 events"):
        read_record(record, limit=EventLimit(4, "a review"))


def test_the_limit_leaves_room_for_bots_to_finish_the_longest_game_at_a_table():
    most_for_a_card = 3 + 3 * max(
        code777.Rules.PLAYERS
    )  # a turn, then a call, a shuffle and a deal for each player
    assert RECORD_LIMIT.most > MOST_EVENTS + code777.rules.CARD_LIMIT * most_for_a_card


def test_the_companion_takes_many_wrong_calls_and_solves_each_once(monkeypatch):
    code777_odds._recent.clear()
    losses, checks = (
        count_calls(monkeypatch, Stocks, "without_unseen"),
        count_calls(monkeypatch, Stocks, "odds"),
    )
    calls = "".join(WRONG_CALLS.splitlines(keepends=True)[:1100])
    notes = companion.read_notes(calls)
    assert notes.fault is None
    assert companion.next_taps(notes.record, [])
    assert len(losses) == calls.count("R1 gets") - 1
    assert len(checks) < len(notes.record.events) / 4


def test_a_rack_is_taken_out_of_many_stocks_as_out_of_each_alone():
    rng, tried = np.random.default_rng(0), 0
    for belief in beliefs(read_record(costly.wrong_calls(16)).view()):
        picked = rng.permutation(len(belief.stocks.keys))[: rng.choice([2, 40])]
        stocks = Stocks(belief.stocks.keys[picked], belief.stocks.weights[picked])
        likelihood = rng.random(len(RACK_KEYS)) * (rng.random(len(RACK_KEYS)) < 0.8)
        weights, expected = stocks.ways(slice(None)) * stocks.weights * likelihood[:, None], Counter()
        for rack, stock in zip(*weights.nonzero(), strict=True):
            expected[stocks.keys[stock] - RACK_KEYS[rack]] += weights[rack, stock] / weights.sum()
        if len(picked) > 1 and expected:
            left, tried = stocks.without_unseen(likelihood), tried + 1
            assert dict(zip(left.keys, left.weights, strict=True)) == pytest.approx(
                expected, rel=1e-12, abs=0
            )
    assert tried >= 8


@pytest.mark.parametrize("above", [60, 63, 64, 65, 128])
def test_a_contradiction_is_found_at_its_line_however_far_down(above, monkeypatch):
    view, after = read_record(costly.wrong_calls(140)).view(), Belief.after
    fatal = view.events[above]

    def after_or_nothing(belief, event):
        return replace(after(belief, event), allowed=0) if event is fatal else after(belief, event)

    monkeypatch.setattr(code777_odds, "_recent", RecentBeliefs())
    monkeypatch.setattr(Belief, "after", after_or_nothing)
    assert code777_odds.first_impossible(view) == above


def test_remembered_beliefs_keep_to_their_memory():
    views = [
        read_record(costly.wrong_calls(12).replace("black3", tile)).view()
        for tile in ("black3", "yellow2", "pink7")
    ]
    recent = RecentBeliefs(most_bytes=700_000)
    for view in [views[0], *views]:
        recent.remember(view, len(view.events), code777_odds.belief_of(view))
    assert [recent.recall(view) is not None for view in views] == [False, True, True]


def test_placing_a_tile_and_finding_a_contradiction_count_no_worlds(monkeypatch):
    counts = count_calls(monkeypatch, Constraints, "count")
    drawing = costly.set_up(["W5", *costly.hidden("BWBWBWBW", "WBWBWBWB", "WBWBWBWB")], "P1", "P2")
    assert len(companion.next_taps(read_record(f"{drawing}P2 draws B?"), [])) == 9
    assert companion.read_notes(costly.earlier_misses(50)).fault.line == 59
    assert not counts


@pytest.mark.parametrize(("module", "budget"), [(reviews, "ANALYSED_CHOICES"), (adviser, "ANALYSED_EVENTS")])
def test_a_review_analyses_only_within_its_budget(monkeypatch, module, budget):
    monkeypatch.setattr(module, budget, 9)
    decisions = review(read_record(costly.wrong_calls(40)), None, effort=1)["decisions"]
    analysed = [decision["win"] is not None for decision in decisions]
    assert len(analysed) > 10
    assert analysed[0] and not any(analysed[9:])


def test_a_review_takes_earlier_misses_as_one_step():
    lines = "P1 holds B1 W3; P2 holds B? W?" + "; P2 tile 1 is not 4" * 50 + "; P1 draws W4"
    course = review(read_record(text("davinci", lines, seat="P1")), None)["course"]
    assert [point["at"] for point in course] == [51, 52]


def test_stand_in_lines_are_not_gone_through_again_and_again(monkeypatch):
    lines = f"{DEAL}; P1 answers Q1 1" + "; P1 stand-in starts; P1 stand-in ends" * 500
    copies, looks = count_calls(monkeypatch, Handovers, "after"), count_calls(monkeypatch, StandIn, "covers")
    record = read_record(text("code777", f"{lines}; P1 calls 1 2 2 wrong", seat="P1"))
    assert len(record.stand_ins) == 500
    assert not record.stand_in_events
    assert [decision["move"] for decision in review(record, None)["decisions"]] == ["call 1 2 2"]
    assert not copies
    assert len(looks) < 50


def test_lines_far_below_a_fault_are_skipped_up_to_the_next_record(monkeypatch):
    for module in splitting, core_lines:
        monkeypatch.setattr(module, "MOST_LINES", 20)
    faulty = "game: davinci\nplayers: 2\n" + "a\n" * 1000
    first, second = splitting.split_records(f"{faulty}rules: algo\n\ngame: davinci\nplayers: 3\n", GAMES)
    assert len(split_lines(faulty)) == 20 == len(first.lines) - 1
    assert [line.plain for line in second.lines] == ["rules: algo", "game: davinci", "players: 3"]
