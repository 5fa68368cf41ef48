"""When to call: a race against the other players, played ahead over the cards that are still to come."""

from functools import cache

import numpy as np

from tilesleuth.code777.engine.cards import CardTables, answers
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel

HORIZON = 10
NERVES = np.array([0.3, 0.4, 0.48, 0.6, 0.7, 0.85, 0.999])
"""Plans for waiting: call once the best code is this likely, or else at the horizon."""
SPAN = 160


@cache
def _duration(mean: float, shape: float) -> Floats:
    """The chance that something takes each number of cards."""
    cards = np.arange(SPAN) * shape / mean
    chances: Floats = cards ** (shape - 1) * np.exp(-cards)
    chances /= chances.sum()
    return chances


@cache
def _points(count: int, mean: float) -> Floats:
    """The same for scoring some points, each from a fresh rack."""
    if not count:
        return np.eye(1, SPAN).ravel()
    return np.convolve(_points(count - 1, mean), _duration(mean, 3.0))[:SPAN]


def stakes(need: int, our_pace: float, rivals: list[tuple[int, float]], their_pace: float) -> Floats:
    """Our chance of winning after a wrong and after a right call, made now or up to `HORIZON` cards later.

    Each rival is the points that they need, and the cards that their next one should take.
    """
    still_open = np.ones(SPAN)
    for points, cards in rivals:
        present_rack = _duration(max(0.5, round(cards, 1)), 2.0)
        finish = np.convolve(present_rack, _points(points - 1, their_pace))[:SPAN]
        still_open *= np.maximum(0, 1 - finish.cumsum() + finish / 2)
    later = np.pad(still_open, (0, HORIZON))
    return np.array([np.correlate(later, _points(points, our_pace)) for points in (need, need - 1)])


@kernel
def worth_of_waiting(
    cards: CardTables, racks: Ints, seat: int, options: Ints, odds: Floats, futures: Ints, values: Floats
) -> float:
    """The best plan's chance of winning. ``futures[sample, step]`` is a card and the racks that it is about."""
    size, worth = len(options), np.zeros(len(NERVES))
    said, calls = np.empty(size, np.int64), np.zeros(cards.call.max() + 1)
    for future in futures:
        group = np.zeros(size, np.int64)  # options that the answers so far have not told apart
        settled = np.zeros(size, np.int64)  # how many of the plans have called for each option
        for step in range(1, HORIZON + 1):
            number, subjects = future[step - 1, 0], future[step - 1, 1]
            if subjects >> seat & 1:
                answers(cards, number, racks, subjects, seat, options, said)
                group = group * 8 + said
            order, first = np.argsort(group), 0
            while first < size:
                last, mass, best = first, 0.0, 0.0
                while last < size and group[order[last]] == group[order[first]]:
                    mass += odds[order[last]]
                    calls[cards.call[options[order[last]]]] += odds[order[last]]
                    best = max(best, calls[cards.call[options[order[last]]]])
                    last += 1
                plan = settled[order[first]]
                while plan < len(NERVES) and (step == HORIZON or best >= NERVES[plan] * mass):
                    worth[plan] += best * values[1, step] + (mass - best) * values[0, step]
                    plan += 1
                for index in range(first, last):
                    settled[order[index]], calls[cards.call[options[order[index]]]] = plan, 0.0
                first = last
            if settled.min() == len(NERVES):
                break
    return float(worth.max() / len(futures))
