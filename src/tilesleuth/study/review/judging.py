"""Judging one choice by the winning chances that it lost.

A move is compared with the *sound* ones: those that the adviser often plays, and any guess or call that is certain.
Those are never faulted, and no other is ever named as better. So a review agrees with the hints, and with itself.
"""

from collections.abc import Mapping
from math import hypot
from typing import NamedTuple

from tilesleuth import code777, davinci
from tilesleuth.core.analysis import MoveValue
from tilesleuth.core.events import Move
from tilesleuth.davinci.engine.tells import onlooker_odds
from tilesleuth.games import GAMES, GameView
from tilesleuth.study.adviser import CERTAIN, hit_chances, is_attempt, usual_moves
from tilesleuth.study.review.decision import Choice, Decision, Verdict

FIRST_LOOK, SECOND_LOOK = 0.2, 0.5
"""The shares of a review's effort that a decision's two analyses get."""
RIVALS = 3
"""How many of the adviser's favourites a move is compared with."""
SUSPECT_LOSS = 0.02
"""A move that seems to lose more than this gets a second look."""
LEAST_LOSS = 0.03
"""A loss up to this is no fault, however small its margin."""
LIKELIER = 0.1
"""A fault is blamed on its odds if the better move's are this much higher."""
COST_BY_ODDS = 0.1
"""Stands in for the loss of a fault that has no analysis."""


class _Comparison(NamedTuple):
    own: MoveValue[Move]
    best: MoveValue[Move]

    @property
    def loss(self) -> float:
        return max(0.0, self.best.win - self.own.win)

    @property
    def margin(self) -> float:
        return hypot(self.best.margin, self.own.margin)

    @property
    def is_fault(self) -> bool:
        return self.loss > max(LEAST_LOSS, self.margin)


def judge(choice: Choice, effort: float) -> Decision:
    """Judge a choice. With an ``effort`` of 0, or for a free call outside a round, only the exact odds count."""
    at, view, move, hit = choice
    is_due = is_attempt(move) or view.phase in ("guess", "call")
    chances = hit_chances(view) if is_due else {}
    found = _compare(view, move, chances, effort) if effort and move in view.legal_moves else None
    if found:
        best, is_fault, cost = found.best.move if found.loss else move, found.is_fault, found.loss
    else:
        best, cost = _better_by_odds(move, chances), COST_BY_ODDS
        is_fault = best != move
    verdict = (
        _kind_of_fault(move, best, chances) if is_fault else "bluff" if _is_bluff(view, move) else "fine"
    )
    chance, best_chance = _odds_of(view, move, chances)
    return Decision(
        at=at,
        move=str(move),
        best=str(best),
        verdict=verdict,
        estimate=chances.get(best, 0.0) < CERTAIN,
        chance=chance,
        best_chance=best_chance,
        hit=hit,
        cost=cost if is_fault else 0.0,
        win=found.own.win if found else None,
        loss=found.loss if found else None,
        margin=found.margin if found else None,
    )


def _compare(view: GameView, move: Move, chances: Mapping[Move, float], effort: float) -> _Comparison:
    def look(moves: list[Move], share: float, seed: int) -> dict[Move, MoveValue[Move]]:
        found = GAMES[view.rules.GAME].analyse(view, moves, effort=max(1, round(share * effort)), seed=seed)
        return {value.move: value for value in found.moves}

    usual, certain = list(usual_moves(view)), [each for each in chances if chances[each] > CERTAIN]
    if move in usual or move in certain:
        own = look([move], FIRST_LOOK / 2, 0)[move]
        return _Comparison(own, own)
    rivals = [*certain[:1], *usual[:RIVALS]]
    values = look([move, *rivals], FIRST_LOOK, 0)
    # A certain move is the easiest to learn from, so it has the benefit of the doubt.
    best = max(rivals, key=lambda rival: values[rival].win + (rival in certain) * values[rival].margin)
    if values[best].win - values[move].win > SUSPECT_LOSS:
        # The best of several estimates is too high on average, so the verdict rests on other samples.
        values = look([move, best], SECOND_LOOK, 1)
    return _Comparison(values[move], values[best])


def _better_by_odds(move: Move, chances: Mapping[Move, float]) -> Move:
    """A certain move if there is one, a pass in place of a call that cannot be right, and else the move itself."""
    likeliest = max(chances, key=chances.__getitem__, default=move)
    if chances.get(likeliest, 0.0) > CERTAIN > chances.get(move, 0.0):
        return likeliest
    return code777.Pass() if isinstance(move, code777.Call) and move not in chances else move


def _kind_of_fault(move: Move, best: Move, chances: Mapping[Move, float]) -> Verdict:
    if is_attempt(move) and move not in chances:
        return "impossible"
    if chances.get(best, 0.0) > CERTAIN:
        return "missed_certain"
    if isinstance(move, code777.Call) and isinstance(best, code777.Pass):
        return "too_early"
    if is_attempt(move) and chances.get(best, 0.0) - chances[move] >= LIKELIER:
        return "long_shot"
    return "costly_penalty" if isinstance(move, davinci.Reveal) else "slip"


def _is_bluff(view: GameView, move: Move) -> bool:
    """Whether a guess names a hidden tile of the guesser's own."""
    if not (
        isinstance(view, davinci.View) and isinstance(view.seat, int) and isinstance(move, davinci.Guess)
    ):
        return False
    own = [*view.hands[view.seat], *(slot.tile for slot in view.rows[view.seat] if not slot.face_up)]
    return davinci.Tile(view.rows[move.target][move.index].colour, move.value) in own


def _odds_of(view: GameView, move: Move, chances: Mapping[Move, float]) -> tuple[float | None, float | None]:
    """A decision's ``chance`` and ``best_chance``."""
    if isinstance(view, davinci.View) and isinstance(move, davinci.Reveal):
        known = onlooker_odds(view)
        return known[move.index], max(known.values())
    return chances.get(move, 0.0) if is_attempt(move) else None, max(chances.values(), default=None)
