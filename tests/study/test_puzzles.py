import datetime
from dataclasses import replace

import pytest

from tests.study.checks import answers_by_enumeration
from tilesleuth import code777, davinci, read_record
from tilesleuth.games import GAMES
from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import GRADES

SEEDS = range(3)


@pytest.mark.parametrize("grade", GRADES)
@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_is_a_legal_record_with_exactly_one_answer(game, grade):
    for seed in SEEDS:
        puzzle = make_puzzle(game, grade, seed)
        exported = puzzle.export()
        assert answers_by_enumeration(read_record(exported["record"]).view()) == {exported["answer"]}
        assert puzzle.read_answer(exported["answer"].replace(" ", ", ")) == exported["answer"]
        assert (
            make_puzzle(game, grade, seed).export() == exported != make_puzzle(game, grade, seed + 9).export()
        )


@pytest.mark.parametrize(("grade", "counts"), [("easy", (2, 3)), ("medium", (4, 5)), ("hard", range(6, 24))])
def test_no_code777_answer_is_to_spare(grade, counts):
    for seed in SEEDS:
        puzzle = make_puzzle("code777", grade, seed)
        answers = [event for event in puzzle.view.events if isinstance(event, code777.Answered)]
        assert len(answers) in counts
        for answer in answers:
            others = tuple(event for event in puzzle.view.events if event is not answer)
            assert len(answers_by_enumeration(replace(puzzle.view, events=others))) > 1
        assert puzzle.solution()[-1].lines[-1] == f"So your code is {puzzle.answer()}."


@pytest.mark.parametrize("grade", GRADES)
def test_davinci_grades_and_worked_solutions(grade):
    for seed in SEEDS:
        puzzle = make_puzzle("davinci", grade, seed)
        steps = davinci.explain(puzzle.view).steps
        assert any(step.depth > 5 or step.reason.kind in ("starves", "strands") for step in steps) == (
            grade == "hard"
        )
        assert grade != "easy" or max(step.depth for step in steps) <= 2
        found = [stage.lines[-1].rstrip(".").split()[-1] for stage in puzzle.solution()]
        assert sorted(found) == sorted(puzzle.answer().split())


def test_the_daily_puzzle_follows_the_date():
    monday, sunday = (daily_puzzle("code777", datetime.date(2026, 3, day)) for day in (2, 8))
    assert (monday.grade, sunday.grade) == ("easy", "hard")
    assert monday.export() == make_puzzle("code777", "easy", 20260302).export()
