"""Code 777 puzzles: name your code from the racks and the answers, with no answer to spare."""

import random
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import NamedTuple

from tilesleuth.code777 import CODES, Answered, Call, Dealt, Drew, Rules, View, card, odds
from tilesleuth.code777.cards import answer_text
from tilesleuth.code777.notation import parse_call
from tilesleuth.code777.referee import REFEREE
from tilesleuth.code777.solver.clues import codes_of, outcomes, racks_from
from tilesleuth.code777.solver.walkthrough import AnswerStep, step_lines, stock_lines, walk_through
from tilesleuth.code777.state import State
from tilesleuth.code777.tiles import RACKS, SUPPLY_TEXT, Code, Rack, rack_name, spell, unseen
from tilesleuth.code777.wire.inferences import inference_json, tiles_json
from tilesleuth.core.errors import NotationError
from tilesleuth.core.seats import label
from tilesleuth.core.text import words
from tilesleuth.study.puzzles.puzzle import Puzzle, Stage
from tilesleuth.study.puzzles.wire import Code777Stage

PLAYERS = 4
RULES = Rules(answerer="chosen")  # so that no turn goes to the solver, whose answer would tell them nothing
ANSWERS = {"easy": range(2, 4), "medium": range(4, 6), "hard": range(6, 24)}
"""How many answers must be put together."""


class _Question(NamedTuple):
    card: int
    answerer: int
    allows: int
    """The solver's racks that fit the answer, as a set of bits over `RACKS`."""


def _codes_left(in_play: int, questions: Sequence[_Question]) -> list[Code]:
    return codes_of(reduce(and_, (question.allows for question in questions), in_play))


class Code777Puzzle(Puzzle[View]):
    @staticmethod
    def attempt(grade: str, rng: random.Random) -> View | None:
        """Ask every card, then drop each answer that the others make needless."""
        tiles = rng.sample(list(unseen(()).elements()), 3 * PLAYERS)
        racks = [tuple(sorted(tiles[3 * seat : 3 * seat + 3])) for seat in range(PLAYERS)]
        in_play, own = racks_from(unseen(racks[1:])), 1 << RACKS.index(racks[0])
        questions = []
        for number in rng.sample(RULES.cards, len(RULES.cards)):
            answerer = rng.randrange(1, PLAYERS)
            groups = outcomes(card(number, RULES), racks, 0, 0, answerer).values()
            questions.append(_Question(number, answerer, next(group for group in groups if group & own)))
        if len(_codes_left(in_play, questions)) > 1:
            return None
        # Drop the vague answers first for an easy one, and the telling ones for a hard one.
        if grade != "medium":
            questions.sort(
                key=lambda question: (question.allows & in_play).bit_count(), reverse=grade == "easy"
            )
        for question in questions.copy():
            if len(_codes_left(in_play, [other for other in questions if other is not question])) == 1:
                questions.remove(question)
        if len(questions) not in ANSWERS[grade]:
            return None
        view = _ask(racks, rng.sample(questions, len(questions)))
        return view if view and len(odds(view).codes) == 1 else None

    def task(self) -> str:
        return "Name the three numbers on your rack, from low to high, with spaces between."

    def situation(self) -> str:
        racks = [f"{label(seat)}: {rack_name(rack)}" for seat, rack in enumerate(self.view.racks) if rack]
        answers = [self._answer_line(event) for event in self.view.events if isinstance(event, Answered)]
        rules = (
            f"{SUPPLY_TEXT} Four players each have a rack of three of them, and the rest are set aside unseen. "
            "Everyone sees every rack but their own. You are P1, and you see:"
        )
        asked = (
            "Each answer below is true of the three racks that its speaker sees, yours included. Identical tiles have "
            "the same number and colour. Consecutive numbers do not wrap around from 7 to 1."
        )
        return "\n".join([rules, "", *racks, "", asked, "", *answers])

    @staticmethod
    def _answer_line(event: Answered) -> str:
        question = card(event.card, RULES)
        asked = f'Card {event.card}: {label(event.answerer)} is asked "{question.question}"'
        return f"{asked} Answer: {answer_text(question, event.answer)}."

    def answer(self) -> str:
        return spell(next(iter(odds(self.view).codes)))

    def read_answer(self, text: str) -> str:
        if (call := parse_call(words(text))).rack:
            raise NotationError("give three numbers and no colours, like 3 5 7")
        return spell(call.code)

    def entries(self) -> list[str]:
        return [str(Call(code)) for code in CODES]

    def solution(self) -> list[Stage]:
        """The first stage uses the tiles in sight. Each later one uses the answer that leaves the fewest racks."""
        stock = self.view.unseen_tiles()
        facts: Code777Stage = {
            "unseen": {str(tile): count for tile, count in stock.items() if count},
            "codes": list(map(spell, codes_of(racks_from(stock)))),
        }
        first = Stage("Strike out the tiles that you see.", stock_lines(self.view), facts)
        return [first, *map(self._answer_stage, walk_through(self.view))]

    def _answer_stage(self, step: AnswerStep) -> Stage:
        event = step.event
        facts: Code777Stage = {
            "at": step.at,
            "without": card(event.card, RULES).answer(tiles for _, tiles in step.inference.shared),
            "inference": inference_json(step.inference),
            "corollaries": [
                {
                    "using": None if using is None else using + 1,
                    "holds": list(map(str, holds)),
                    "lacks": tiles_json(lacks),
                }
                for using, holds, lacks in step.corollaries
            ],
            "struck": list(map(tiles_json, step.struck)),
            "ruled_out": list(map(spell, step.ruled_out)),
            "racks": list(map(tiles_json, step.racks)),
            "codes": list(map(spell, step.codes)),
        }
        hint = f"What does {label(event.answerer)}'s answer to card {event.card} say about your rack?"
        return Stage(hint, [self._answer_line(event), *step_lines(step)], facts)


def _ask(racks: list[Rack], questions: list[_Question]) -> View | None:
    """The solver's view of a game in which these cards come up, if turn order allows that."""
    state = State(RULES, PLAYERS, 0, 0)
    state.follow(Dealt(seat, rack, dummy=False) for seat, rack in enumerate(racks))
    for turn in range(len(questions)):
        reader = turn % PLAYERS
        if not (question := next((q for q in questions if q.answerer != reader), None)):
            return None
        questions.remove(question)
        number, answerer, _ = question
        said = card(number, RULES).answer(racks[:answerer] + racks[answerer + 1 :])
        for event in Drew(reader, number), Answered(reader, answerer, number, said):
            REFEREE.apply_line(state, event)
    return state.view(0)
