"""A beginner at Code 777."""

from collections import Counter

from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.solver.clues import ALL_RACKS, clues, members
from tilesleuth.code777.tiles import Code, Rack, code_of, ways
from tilesleuth.code777.view import View
from tilesleuth.core.bots import SeededBot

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
        stock = view.unseen_tiles()
        weights: Counter[Code | Rack] = Counter()
        for rack in members(possible):
            weights[rack if view.rules.name == "colours" else code_of(rack)] += ways(rack, stock)
        for code, weight in weights.most_common(1):
            if weight >= min(0.9, 1.3 * (1 - len(heard) / PATIENCE)) * weights.total():
                return Call(code)
        return PASS
