"""The game as a race for points: our chance of winning if we call now, and if we wait for more cards.

Time is counted in cards. A *pace* is the mean number of cards that a point takes from a fresh rack.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from tilesleuth.code777.engine.cards import MAX_ANSWERS, CardTables, answers
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel

HORIZON = 10
"""How many cards are played ahead."""
CALL_THRESHOLDS = np.array([0.3, 0.4, 0.48, 0.6, 0.7, 0.85, 0.999])
"""Each is a plan for waiting: call once the best call has this chance, or else at the horizon."""
MAX_CARDS = 160
"""Distributions of time are cut off here."""


class Rival(NamedTuple):
    points_needed: int
    cards_to_next: float
    """How many cards its next point is expected to take."""


class WinChances(NamedTuple):
    """Our chance of winning the game after a call. Each array has an entry for waiting 0 to `HORIZON` cards first."""

    if_wrong: Floats
    if_right: Floats


class Futures(NamedTuple):
    """Samples of the next `HORIZON` cards. Both arrays are indexed by ``[sample, step]``."""

    cards: Ints
    subjects: Ints
    """A bit for each holder that the card will be about."""


@cache
def _duration(mean: float, shape: float) -> Floats:
    """The chance that something takes each number of cards, by a gamma distribution."""
    cards = np.arange(MAX_CARDS) * shape / mean
    chances: Floats = cards ** (shape - 1) * np.exp(-cards)
    chances /= chances.sum()
    return chances


@cache
def _time_to_score(points: int, pace: float) -> Floats:
    """The chance that some points, each from a fresh rack, take each number of cards."""
    if not points:
        return np.eye(1, MAX_CARDS).ravel()
    return np.convolve(_time_to_score(points - 1, pace), _duration(pace, 3.0))[:MAX_CARDS]


def win_chances(points_needed: int, our_pace: float, rivals: list[Rival], their_pace: float) -> WinChances:
    """The chances that we score the points that we need before any rival does. A tie counts as a half."""
    still_open = np.ones(MAX_CARDS)
    for rival in rivals:
        next_point = _duration(max(0.5, round(rival.cards_to_next, 1)), 2.0)
        finish = np.convolve(next_point, _time_to_score(rival.points_needed - 1, their_pace))[:MAX_CARDS]
        still_open *= np.maximum(0, 1 - finish.cumsum() + finish / 2)
    later = np.pad(still_open, (0, HORIZON))
    return WinChances(
        if_wrong=np.correlate(later, _time_to_score(points_needed, our_pace)),
        if_right=np.correlate(later, _time_to_score(points_needed - 1, our_pace)),
    )


@kernel
def win_chance_by_waiting(
    cards: CardTables,
    racks: Ints,
    seat: int,
    candidates: Ints,
    odds: Floats,
    futures: Futures,
    wins: WinChances,
) -> float:
    """Our chance of winning under the best of the plans in `CALL_THRESHOLDS`, as a mean over the futures.

    ``racks`` has each holder's rack. ``candidates`` are the racks that ``seat`` may hold, with these ``odds``.
    """
    size, plans = len(candidates), len(CALL_THRESHOLDS)
    plan_wins, call_odds = np.zeros(plans), np.zeros(cards.right_call.max() + 1)
    would_answer = np.empty(size, np.int64)
    for sample in range(len(futures.cards)):
        group = np.zeros(size, np.int64)  # equal for candidates that the answers so far have not told apart
        called = np.zeros(size, np.int64)  # for each candidate, how many of the plans have called
        for waited in range(1, HORIZON + 1):
            number, subjects = futures.cards[sample, waited - 1], futures.subjects[sample, waited - 1]
            if subjects >> seat & 1:
                answers(cards, number, racks, subjects, seat, candidates, would_answer)
                group = group * MAX_ANSWERS + would_answer
            order, first = np.argsort(group), 0
            while first < size:  # one group, which is ``order[first:last]``
                last, mass, best = first, 0.0, 0.0
                while last < size and group[order[last]] == group[order[first]]:
                    call = cards.right_call[candidates[order[last]]]
                    mass += odds[order[last]]
                    call_odds[call] += odds[order[last]]
                    best = max(best, call_odds[call])
                    last += 1
                plan = called[order[first]]
                while plan < plans and (waited == HORIZON or best >= CALL_THRESHOLDS[plan] * mass):
                    plan_wins[plan] += best * wins.if_right[waited] + (mass - best) * wins.if_wrong[waited]
                    plan += 1
                for i in range(first, last):
                    called[order[i]], call_odds[cards.right_call[candidates[order[i]]]] = plan, 0.0
                first = last
            if called.min() == plans:
                break
    return float(plan_wins.max() / len(futures.cards))
