"""Reading the other players. They see our rack, so what they know depends on it, and so do their calls.

For each rack that we might hold, we work out what each of them then knew of their own, and ask how
likely it was that they called or kept silent as they did, for a few kinds of player.
"""

from math import exp, log2

import numpy as np

from tilesleuth.code777.engine.cards import CardTables, answers
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel

DEAL, SHUFFLE, ANSWER, STAKE, SHOWN = range(5)
KIND, WHO, WHAT, SAID, SUBJECTS, CHOICES = range(6)
"""The columns of ``history``. For a deal, WHAT is the rack's index, or -1 - n for our own n-th last.
For an answer it is the card, and five columns from CHOICES hold what each seat then did."""
PASSED, UNKNOWN = -1, -2

THRESHOLDS = np.array([1.0, 0.35, 0.47, 0.6, 0.75, -1.0])
"""The kinds of player: one who waits for certainty, some who call at a risk, and one whom we cannot read."""
SLIP = 0.02


@kernel
def _ways(kinds: Ints, rack: int, left: Ints) -> float:
    first, second, third = kinds[rack, 0], kinds[rack, 1], kinds[rack, 2]
    twice, thrice = int(second == first), int(third == first) + int(third == second)
    ways = max(0, left[first]) * max(0, left[second] - twice) * max(0, left[third] - thrice)
    return float(ways / ((1 + twice) * (1 + thrice)))


@kernel
def _weigh_choice(odds: Floats, choice: int, chances: Floats) -> None:
    """``odds`` are those of the player's calls."""
    best, sharp = odds.max(), 0.0
    if choice != PASSED:
        for chance in odds:
            sharp += (chance / best) ** 8
    for kind in range(len(chances)):
        if THRESHOLDS[kind] < 0:
            chances[kind] *= 0.92 if choice == PASSED else 0.08 * (0.9 * odds[choice] + 0.002)
            continue
        calls = (
            1.0 * (best > 1 - 1e-9)
            if THRESHOLDS[kind] == 1
            else 1 / (1 + exp((THRESHOLDS[kind] - best) / 0.035))
        )
        calls = SLIP / 4 + (1 - SLIP) * calls
        chances[kind] *= (
            1 - calls if choice == PASSED else calls * (0.99 * (odds[choice] / best) ** 8 / sharp + 0.001)
        )


@kernel
def _follow(cards: CardTables, history: Ints, seat: int, ours: Ints, since: int, chances: Floats) -> float:
    """Go through the game as ``seat`` saw it, if our racks were ``ours``, and weigh its choices from ``since`` on.

    Gives how many bits it still lacks about its own call.
    """
    kinds, call = cards.kinds, cards.call
    racks, out, ceiling = np.full(5, -1), np.zeros(len(cards.supply), np.int64), cards.supply.copy()
    options, size, said = np.arange(len(kinds)), len(kinds), np.empty(len(kinds), np.int64)
    odds, left, shown = np.zeros(call.max() + 1), cards.supply.copy(), -1
    start = 0  # what the seat heard before the rack that it held at ``since`` no longer matters
    for line in range(since):
        start = line if history[line, KIND] == DEAL and history[line, WHO] == seat else start
    for line in range(len(history) + 1):
        kind, who, what = (
            (ANSWER, -1, 0)
            if line == len(history)
            else (history[line, KIND], history[line, WHO], history[line, WHAT])
        )
        if kind == DEAL:
            old = shown if who == seat else racks[who]
            for tile in range(3 if old >= 0 else 0):
                out[kinds[old, tile]] += 1
            racks[who] = what if what >= 0 else ours[min(-1 - what, len(ours) - 1)]
            if who == seat:
                size, shown = len(options), -1
                options[:], ceiling[:] = np.arange(size), cards.supply
            continue
        if kind == SHOWN and who == seat:
            shown = racks[who]
        if line < start and kind != SHUFFLE:
            continue
        if who >= 0 and (
            (kind == ANSWER and history[line, SUBJECTS] >> seat & 1) or (kind == STAKE and who == seat)
        ):
            if kind == ANSWER:
                answers(cards, what, racks, history[line, SUBJECTS], seat, options[:size], said)
            kept = 0
            for option in range(size):
                would_say = said[option] if kind == ANSWER else cards.numbers[options[option]] >> what & 1
                if would_say == history[line, SAID]:
                    options[kept] = options[option]
                    kept += 1
            size = kept
        choice = history[line, CHOICES + seat] if kind == ANSWER and since <= line < len(history) else UNKNOWN
        if kind == SHUFFLE or choice != UNKNOWN or line == len(history):
            for tile in range(len(left)):
                left[tile] = cards.supply[tile] - out[tile]
            for rack in range(len(racks)):
                for tile in range(3 if racks[rack] >= 0 and rack != seat else 0):
                    left[kinds[racks[rack], tile]] -= 1
            for tile in range(len(left)):
                left[tile] = min(left[tile], ceiling[tile])
            if kind == SHUFFLE:
                ceiling[:], out[:] = left, 0
                continue
            odds[:], total = 0.0, 0.0
            for option in range(size):
                ways = _ways(kinds, options[option], left)
                odds[call[options[option]]] += ways
                total += ways
            if not total:  # the racks that we are taken to have lost do not fit
                chances *= 1e-6
                return 3.0
            odds /= total
            if choice != UNKNOWN:
                _weigh_choice(odds, choice, chances)
    return -log2(odds.max())


@kernel
def read_minds(
    cards: CardTables, history: Ints, seat: int, since: int, options: Ints, earlier: Ints, priors: Floats
) -> tuple[Floats, Floats]:
    """How well each option for our rack explains the others, and the bits that each of them then lacks.

    Each line of ``earlier`` is a sample of our racks, newest first; its first entry is filled in here.
    """
    fit, lacking = np.zeros(len(options)), np.zeros((len(options), len(priors)))
    for option in range(len(options)):
        for ours in earlier:
            ours[0], weight, bits = options[option], 1.0, np.zeros(len(priors))
            for other in range(len(priors)):
                if other != seat:
                    chances = priors[other].copy()
                    bits[other] = _follow(cards, history, other, ours, since, chances)
                    weight *= chances.sum()
            fit[option] += weight
            lacking[option] += weight * bits
        lacking[option] /= fit[option] + 1e-300
    return fit, lacking
