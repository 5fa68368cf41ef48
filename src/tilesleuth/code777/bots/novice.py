"""A beginner at Code 777."""

from collections import Counter, defaultdict
from functools import reduce
from operator import and_

from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.solver.clues import ALL_RACKS, clues, members
from tilesleuth.code777.tiles import Code, Rack, code_of, ways
from tilesleuth.code777.view import View
from tilesleuth.core.bots import SeededBot, check_has_move, evenly

ALWAYS_RECALLED = 3
"""This many of the latest clues are always in mind."""
RECALL = 0.6
"""The chance of thinking of each older clue."""
FEWEST_CLUES = 6
"""It never calls with fewer clues than this."""
PATIENCE = 30
"""After this many clues on one rack, any likeliest code will do."""


class Novice(SeededBot[View, Move]):
    """Slow to call, and forgetful of older answers, but never wrong about what it does recall."""

    def decide(self, view: View) -> Move:
        if not isinstance(view.legal_moves[0], Call):
            return self.any_move(view)
        heard = clues(view)
        if len(heard) < FEWEST_CLUES:
            return PASS
        possible = ALL_RACKS
        for age, clue in enumerate(reversed(heard)):
            if age < ALWAYS_RECALLED or self.rng.random() < RECALL:
                possible &= clue.allows
        return _call_or_pass(view, possible, len(heard))

    def probabilities(self, view: View) -> dict[Move, float]:
        check_has_move(view)
        if not isinstance(view.legal_moves[0], Call):
            return evenly(view.legal_moves)
        heard = [clue.allows for clue in clues(view)]
        if len(heard) < FEWEST_CLUES:
            return {PASS: 1.0}
        chances: defaultdict[Move, float] = defaultdict(float)
        for possible, chance in _recollections(heard).items():
            chances[_call_or_pass(view, possible, len(heard))] += chance
        return dict(chances)


def _recollections(heard: list[int]) -> dict[int, float]:
    """The chance of each set of racks that may look possible, given the set that each clue allows, oldest first."""
    chances = {reduce(and_, heard[-ALWAYS_RECALLED:]): 1.0}
    for allows in heard[:-ALWAYS_RECALLED]:
        after: defaultdict[int, float] = defaultdict(float)
        for possible, chance in chances.items():
            after[possible & allows] += chance * RECALL
            after[possible] += chance * (1 - RECALL)
        chances = after
    return chances


def _call_or_pass(view: View, possible: int, clue_count: int) -> Move:
    """Call the likeliest code in a set of racks, if it is likely enough after this many clues."""
    stock = view.unseen_tiles()
    weights: Counter[Code | Rack] = Counter()
    for rack in members(possible):
        weights[rack if view.rules.name == "colours" else code_of(rack)] += ways(rack, stock)
    for code, weight in weights.most_common(1):
        if weight >= min(0.9, 1.3 * (1 - clue_count / PATIENCE)) * weights.total():
            return Call(code)
    return PASS
