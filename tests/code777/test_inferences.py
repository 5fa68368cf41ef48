"""Each sentence about what an answer proves is read as English, and checked against every rack."""

import re
from collections import Counter

import pytest

from tests.code777.answers import some_answers
from tests.code777.enumeration import fits
from tests.code777.sentences import MEANINGS, count, form_of, items, racks_that_fit
from tests.helpers import rule_sets, some_positions
from tilesleuth import code777
from tilesleuth.code777 import RACKS, Answered, Dealt, Staked, card
from tilesleuth.code777.solver.inferences import conclusion_text, infer
from tilesleuth.code777.solver.reasons import reason_text
from tilesleuth.code777.tiles import code_of, rack_name, spell, tile_name
from tilesleuth.study.puzzles import make_puzzle
from tilesleuth.study.puzzles.puzzle import GRADES


def allowed(event, racks, rules, among=RACKS):
    return {rack for rack in among if fits(event, [rack, *racks[1:]], 0, rules)}


def test_a_conclusion_is_true_of_exactly_the_racks_that_fit_the_answer():
    forms = set()
    for event, racks, rules in some_answers(20):
        clause = conclusion_text(infer(event, [None, *racks[1:]], 0, rules))
        assert racks_that_fit(clause, RACKS) == allowed(event, racks, rules), (clause, event, racks)
        forms.add(form_of(clause))
    assert forms == set(MEANINGS)


@pytest.mark.parametrize("rules", rule_sets("code777"))
def test_the_coach_says_what_each_answer_proves_and_rules_out(rules):
    checked = 0
    for game in some_positions("code777", rules, share=0.1):
        view = game.view(0)
        if game.over:
            continue
        findings = {finding.reason.at: finding for finding in code777.explain(view).findings()}
        stock, racks = view.unseen_tiles(), [()] * len(view.racks)
        left = {rack for rack in RACKS if Counter(rack) <= stock}
        name = (lambda rack: rack) if view.rules.name == "colours" else code_of
        start = max(at for at, e in enumerate(view.events) if isinstance(e, Dealt) and e.rack == 0)
        for at, event in enumerate(view.events):
            if isinstance(event, Dealt):
                racks[event.rack] = event.tiles
            elif at > start and isinstance(event, Answered | Staked | code777.Called):
                before, left = left, allowed(event, racks, view.rules, left)
                assert (at in findings) == (isinstance(event, Answered) and left != before)
                if at in findings:
                    reason, ruled_out = findings.pop(at)
                    assert racks_that_fit(reason_text(reason).split(" shows that ")[1], before) == left
                    assert set(ruled_out) == set(map(name, before)) - set(map(name, left))
                    checked += 1
        assert not findings
    assert checked


def test_the_parts_of_a_reason_share_out_the_colourings_of_a_code():
    view = make_puzzle("code777", "hard", 4242).view
    explanation, checked = code777.explain(view), 0
    for code in code777.CODES:
        if (reason := explanation.why_not(code)) and reason.parts:
            named = [rack for part in reason.parts for rack in part.racks]
            assert sorted(named) == sorted(rack for rack in RACKS if code_of(rack) == code)
            for part in reason.parts:
                assert part.racks
                if part.event:
                    assert not allowed(part.event, view.racks, view.rules, part.racks)
                    checked += 1
                else:
                    assert not any(Counter(rack) <= view.unseen_tiles() for rack in part.racks)
    assert checked


def codes(racks):
    return {spell(code_of(rack)) for rack in racks}


def listed_under(lines, heading):
    """The racks that are indented under a line."""
    names = {"  " + ", ".join(map(tile_name, rack)): rack for rack in RACKS}
    rest = lines[lines.index(heading) + 1 :]
    return {
        names[line] for line in rest[: next((i for i, line in enumerate(rest) if line not in names), None)]
    }


def check_share(line, event, shared, rules):
    """The sentence on what the racks that both players see add to the answer."""
    tiles, number = [tile for rack in shared for tile in rack], int(re.search(r"\d", line)[0])
    if sides := re.fullmatch(r"Those racks hold (\d) of the (.+) and (\d) of the (.+)\.", line):
        assert (count(sides[2], tiles), count(sides[4], tiles)) == (number, int(sides[3]))
        return
    assert number == card(event.card, rules).answer(shared)
    if ": " in line:
        counts = [count(name, tiles) for name in items(line.split(": ")[1].rstrip("."))]
        assert len(counts) == number
        assert max(counts) == 0 if " lack " in line else min(counts) >= (3 if "three times" in line else 1)


@pytest.mark.parametrize("grade", GRADES)
def test_every_sentence_of_a_worked_solution_follows_from_what_it_cites(grade):
    for seed in 4242, *range(6):
        puzzle = make_puzzle("code777", grade, seed)
        view, (first, *stages) = puzzle.view, puzzle.solution()
        left = {rack for rack in RACKS if Counter(rack) <= view.unseen_tiles()}
        assert first.lines[-1] == f"They can make {len(codes(left))} codes."
        by_step = {"1": left}
        for number, (_, lines, facts) in enumerate(stages, 2):
            event = view.events[facts["at"]]
            shared = [rack for seat, rack in enumerate(view.racks) if seat not in (0, event.answerer)]
            assert re.findall(r"\((.+?)\)", lines[1]) == list(map(rack_name, shared))
            check_share(lines[2], event, shared, view.rules)
            clause, out = re.fullmatch(r"So (.+?)(?:, which rules out (.+))?\.", lines[3]).groups()
            own = by_step[str(number)] = racks_that_fit(clause, RACKS)
            assert own == allowed(event, view.racks, view.rules)
            before, left = left, left & own
            assert not out or set(items(out)) == codes(before) - codes(left)
            for line in (line for line in lines[4:] if not line.startswith("  ")):
                if cited := re.fullmatch(r"With steps? (.+), that means (.+)\.", line):
                    racks = own.intersection(*map(by_step.get, items(cited[1])))
                    assert racks_that_fit(cited[2], racks) == racks, line
                elif line.endswith(":"):
                    assert listed_under(lines, line) == (before - left if "do not fit" in line else left)
                elif len(codes(left)) == 1:
                    assert line == f"So your code is {min(codes(left))}."
                else:
                    assert line == f"That leaves {len(codes(left))} codes."
        assert codes(left) == {puzzle.answer()}


def test_a_last_step_says_what_its_answer_proves():
    last = make_puzzle("code777", "hard", 4242).solution()[-1]
    assert (
        "So you hold at least as many brown tiles as black tiles, which rules out 2 3 6 and 3 6 7."
        in last.lines
    )
