"""Why a value is ruled out, and why one is certain, as data that any language can put into words."""

from __future__ import annotations

from dataclasses import dataclass

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.davinci.solver.budget import Budget
from tilesleuth.davinci.solver.deduction import Deduction
from tilesleuth.davinci.solver.odds import Odds, odds
from tilesleuth.davinci.solver.reasons import Fact, Reason, Spot, Step, groundwork
from tilesleuth.davinci.view import View


@dataclass(frozen=True)
class Explanation:
    odds: Odds
    steps: tuple[Step, ...]
    """One for every value that is ruled out. Each rests only on what is in sight and on earlier steps."""

    def why_not(self, owner: int, index: int | None, value: int) -> Reason | None:
        """The simplest reason against a value, or ``None`` if it is possible."""
        reasons = {step.value: step.reason for step in self.against(self._spot(owner, index))}
        if value not in reasons and value not in self.odds[owner, index]:
            raise TilesleuthError(f"no tile of this set has the value {value!r}")
        return reasons.get(value)

    def against(self, spot: Spot) -> list[Step]:
        """The steps that rule out values of one tile."""
        return [step for step in self.steps if step.spot == spot]

    def chain(self, owner: int, index: int | None) -> list[Step]:
        """What narrows a tile down to its possible values, so for a certain tile, what forces it.

        It leaves out the steps of depth 0 about other tiles, which a player sees without reasoning.
        """
        spot = self._spot(owner, index)
        needed = groundwork(self.against(spot), self.steps)
        return [step for step in needed if step.depth or step.spot == spot]

    def _spot(self, owner: int, index: int | None) -> Spot:
        for tile in self.odds:
            if (tile.owner, tile.at) == (owner, index):
                return Spot(owner, index, tile.colour)
        raise TilesleuthError(f"seat {owner!r} has no tile at index {index!r} that is hidden from this view")


def explain(view: View) -> Explanation:
    """The odds, with a reason for everything that they rule out.

    The search for reasons has a budget. Values that have no reason when it ends get the catch-all, ``no_deal``.
    """
    return explain_within(view, Budget())


def explain_within(view: View, budget: Budget) -> Explanation:
    """Only suppositions stop when the budget ends. Other rounds are few, since each rules out a value for good."""
    exact = odds(view)
    possible = {Spot(tile.owner, tile.at, tile.colour): set(tile.odds) for tile in exact}
    deduction = Deduction.start(view, list(possible), budget)
    while excess := [
        (spot, v) for spot, left in deduction.left.items() for v in sorted(left - possible[spot])
    ]:
        if deduction.advance():
            continue
        if refutation := _shortest_refutation(deduction, excess, budget):
            deduction.accept([refutation])
        else:  # One catch-all may open arguments against the rest, if there is work left to find them.
            unexplained, depth = excess if budget.exhausted else excess[:1], 1 + deduction.depth
            deduction.accept(Step(spot, value, Reason("no_deal"), depth) for spot, value in unexplained)
    return Explanation(exact, tuple(deduction.steps))


def _shortest_refutation(deduction: Deduction, excess: list[Fact], budget: Budget) -> Step | None:
    """When the budget runs low it takes the first that it finds, so that the rest explains more values."""
    found = []
    for spot, value in excess:
        if step := deduction.refute(spot, value):
            found.append(step)
        if found and budget.running_low:
            break
    return min(found, key=lambda step: len(step.reason.steps), default=None)
