"""Swiss pairing for tables of two to five. It does no I/O.

The table sizes and the bye follow from the number of players. Who sits where is then found by a tabu search that swaps
two players at a time. It first has as few repeat meetings as it can find, and then tables that are close in points.
"""

import math
import random
from collections.abc import Iterable, Sequence
from itertools import permutations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

MOVERS = 16
"""How many players are tried against all the others in one step."""
PATIENCE = 400
"""The search ends after so many steps, and one for each player, that find nothing better."""
MOST_STEPS = 3000


class Entrant(NamedTuple):
    number: int
    points: float = 0.0
    games: int = 0
    byes: int = 0


class Pairing(NamedTuple):
    tables: list[list[int]]
    """The entrants' numbers. The table with the leaders comes first."""
    bye: int | None


def table_sizes(players: int, most: int) -> list[int]:
    """As few tables as will seat everyone, differing by at most one. With tables of two, one can be left over."""
    count = players // 2 if most == 2 else math.ceil(players / most)
    seated = min(players, count * most)
    return [seated // count + (table < seated % count) for table in range(count)]


def pair(
    entrants: Sequence[Entrant], earlier: Iterable[Sequence[int]], most: int, rng: random.Random
) -> Pairing:
    """Seat two or more entrants at tables of at most so many. ``earlier`` has the tables of the earlier rounds."""
    ranked = sorted(rng.sample(list(entrants), len(entrants)), key=lambda one: -one.points)
    sizes, bye = table_sizes(len(ranked), most), None
    if sum(sizes) < len(ranked):
        # Someone who has only just come should not have to sit out.
        bye = min(reversed(ranked), key=lambda one: (one.byes, one.games == 0, one.points))
        ranked.remove(bye)
    index = {one.number: place for place, one in enumerate(ranked)}
    met = np.zeros((len(ranked), len(ranked)))
    for table in earlier:
        for one, other in permutations([index[number] for number in table if number in index], 2):
            met[one, other] += 1
    seating = _Seating(np.array([one.points for one in ranked], float), met, sizes)
    table_of = _search(seating, rng)
    tables = sorted(np.flatnonzero(table_of == table).tolist() for table in range(len(sizes)))
    return Pairing([[ranked[one].number for one in table] for table in tables], bye.number if bye else None)


class _Seating:
    """Players at tables, at first in their order. Its cost is the repeat meetings, and far below them the spread.

    The spread is the sum of each player's squared distance from the mean points at their table.
    """

    def __init__(self, points: NDArray[np.float64], met: NDArray[np.float64], sizes: list[int]) -> None:
        self.table_of = np.repeat(np.arange(len(sizes)), sizes)
        self._points, self._met, self._sizes = points, met, np.array(sizes)
        self._sums = np.bincount(self.table_of, points)
        self._met_at = met @ np.eye(len(sizes))[self.table_of]
        """How often each player has met those who are now at each table."""
        self.repeat_cost = 1 + float(points @ points)
        """More than any spread can be."""

    def repeats(self) -> NDArray[np.float64]:
        """How often each player has met the others at their own table."""
        return self._met_at[np.arange(len(self.table_of)), self.table_of]

    def changes(self, movers: NDArray[np.intp]) -> NDArray[np.float64]:
        """What swapping each of some players with each player would add to the cost."""
        own, here, there = self.repeats(), self.table_of[movers, None], self.table_of[None, :]
        repeats = self._met_at[movers][:, self.table_of] + self._met_at[:, here[:, 0]].T
        repeats -= 2 * self._met[movers] + own[movers, None] + own
        gain = self._points - self._points[movers, None]
        spread = -gain * (2 * self._sums[here] + gain) / self._sizes[here]
        spread += gain * (2 * self._sums[there] - gain) / self._sizes[there]
        return np.where(here == there, np.inf, self.repeat_cost * repeats + spread)

    def swap(self, one: int, other: int) -> None:
        here, there = self.table_of[one], self.table_of[other]
        for table, leaver, comer in (here, one, other), (there, other, one):
            self.table_of[comer] = table
            self._met_at[:, table] += self._met[comer] - self._met[leaver]
            self._sums[table] += self._points[comer] - self._points[leaver]


def _search(seating: _Seating, rng: random.Random) -> NDArray[np.intp]:
    """The table of each player, in the best seating that is found. Costs are counted from that of the first one."""
    best, players = seating.table_of.copy(), len(seating.table_of)
    if not seating.repeats().any() or not best.any():
        return best
    noise = np.random.default_rng(rng.getrandbits(64))
    rests_until = np.zeros(players)
    cost = lowest = 0.0
    last_gain = 0
    for step in range(MOST_STEPS):
        if step > last_gain + PATIENCE + players:
            break
        # Those who would meet again move first, and a player who has just moved rests, so that no swap is undone.
        urgency = (seating.repeats() > 0) + noise.random(players) - 2 * (rests_until > step)
        movers = np.argsort(-urgency)[:MOVERS]
        changes = seating.changes(movers)
        is_resting = (rests_until[movers, None] > step) | (rests_until > step)
        is_barred = is_resting & (cost + changes > lowest - 1e-6)
        choices = changes + 1e-7 * noise.random(changes.shape) + is_barred * (1000 * seating.repeat_cost)
        if step % 10 == 9 and players <= 64:  # Otherwise it could go round among seatings that are all alike.
            choices = np.where(np.isfinite(changes), noise.random(changes.shape), np.inf)
        row, other = np.unravel_index(np.argmin(choices), choices.shape)
        seating.swap(int(movers[row]), int(other))
        cost += changes[row, other]
        rests_until[[movers[row], other]] = step + 1 + noise.integers(1, 4, 2)
        if cost < lowest - 1e-6:
            best, lowest, last_gain = seating.table_of.copy(), cost, step
    return best
