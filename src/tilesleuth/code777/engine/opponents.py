"""Reading the opponents. They see our rack, so what they know depends on it, and so do their calls.

For each rack that we might hold, we work out what each of them then knew of their own, and ask how likely it was
that they called or passed as they did, for a few types of player.
"""

from math import exp, log2
from typing import NamedTuple

import numpy as np

from tilesleuth.code777.engine.cards import (
    KIND_COUNT,
    MAX_HOLDERS,
    NO_RACK,
    RACK_SIZE,
    CardTables,
    answers,
    card_tables,
)
from tilesleuth.code777.engine.encoding import (
    ANSWERED,
    CALLED_RIGHT,
    DEALT,
    PASSED,
    SHUFFLED,
    STAKED,
    UNKNOWN,
    History,
    encode,
)
from tilesleuth.code777.events import Called
from tilesleuth.code777.solver.belief import Belief
from tilesleuth.code777.solver.odds import belief_of
from tilesleuth.code777.view import View
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel

UNREADABLE = -1.0

# Each of these arrays has an entry for each type of player: one who waits for certainty, four who call at a risk,
# and one whom we cannot read.
THRESHOLDS = np.array([1.0, 0.35, 0.47, 0.6, 0.75, UNREADABLE])
"""The player calls once its best call has about this chance."""
DEFAULT_PRIOR = np.array([0.4, 0.08, 0.25, 0.12, 0.08, 0.07])
"""The shares of the types among players who have not called yet."""
RIGHT_CALL_FACTOR = np.array([1.4, 1, 1, 1, 1, 1])
"""Each right call multiplies those shares by this."""
WRONG_CALL_PRIOR = np.array([0.0, 0.15, 0.4, 0.2, 0.1, 0.15])
"""A wrong call replaces them by this."""

SLIP = 0.02
"""How often a player acts against its type."""
SHARPNESS = 8
"""A player who calls picks each call in proportion to this power of its chance."""


class Reading(NamedTuple):
    """What the opponents' choices say about our rack."""

    racks: Ints
    """The racks that we may hold."""
    odds: Floats
    """The probability of each of them."""
    missing_bits: Floats
    """``missing_bits[i, seat]`` is -log2 of the chance of that seat's best call, if we hold ``racks[i]``."""


def read_opponents(view: View, effort: int, rng: np.random.Generator) -> Reading:
    """The odds of our rack, given the opponents' calls and passes since it was dealt.

    ``effort // 8`` samples are taken of the racks that we have lost unseen. With an effort of 0 no choice is read,
    and the odds are the neutral ones.
    """
    belief, history = belief_of(view), encode(view)
    neutral = belief.odds()
    racks = np.flatnonzero(neutral)
    if not effort:
        history = history._replace(since=len(history.events))
    samples = _sample_own_racks(belief, max(1, effort // 8), rng)
    likelihood, missing_bits = _weigh_racks(
        card_tables(view.rules), history, belief.seat, racks, samples, _type_priors(view)
    )
    odds = neutral[racks] * (0.99 * likelihood / (likelihood @ neutral[racks] + 1e-300) + 0.01)
    return Reading(racks, odds / odds.sum(), missing_bits)


def _type_priors(view: View) -> Floats:
    """``priors[seat, type]`` is the weight of each type of player, by whether the seat's calls were right."""
    priors = np.tile(DEFAULT_PRIOR, (view.players, 1))
    for event in view.events:
        if type(event) is Called:
            priors[event.seat] = priors[event.seat] * RIGHT_CALL_FACTOR if event.right else WRONG_CALL_PRIOR
    return priors


def _sample_own_racks(belief: Belief, samples: int, rng: np.random.Generator) -> Ints:
    """``racks[sample, age]`` is a rack that we may have held ``age`` deals ago. Age 0 is left to be filled in."""
    unsure = any(odds.max() < 1 for odds in belief.earlier)
    racks = np.zeros((samples if unsure else 1, 1 + len(belief.earlier)), np.int64)
    for age, odds in enumerate(belief.earlier, 1):
        running = odds.cumsum()
        racks[:, age] = (running / running[-1]).searchsorted(rng.random(len(racks)), "right")
    return racks


@kernel
def _ways(kinds: Ints, rack: int, stock: Ints) -> float:
    """In how many ways a rack can be picked from a stock that has so many tiles of each kind."""
    first, second, third = kinds[rack, 0], kinds[rack, 1], kinds[rack, 2]
    twice, thrice = int(second == first), int(third == first) + int(third == second)
    ways = max(0, stock[first]) * max(0, stock[second] - twice) * max(0, stock[third] - thrice)
    return float(ways / ((1 + twice) * (1 + thrice)))


@kernel
def _weigh_choice(odds: Floats, choice: int, weights: Floats) -> None:
    """Multiply the weight of each type of player by the chance of a call or pass, given its odds of each call."""
    best, total = odds.max(), 0.0
    if choice != PASSED:
        for chance in odds:
            total += (chance / best) ** SHARPNESS
    for player_type in range(len(weights)):
        threshold = THRESHOLDS[player_type]
        if threshold == UNREADABLE:
            weights[player_type] *= 0.92 if choice == PASSED else 0.08 * (0.9 * odds[choice] + 0.002)
            continue
        calls = 1.0 * (best > 1 - 1e-9) if threshold == 1 else 1 / (1 + exp((threshold - best) / 0.035))
        calls = SLIP / 4 + (1 - SLIP) * calls
        if choice == PASSED:
            weights[player_type] *= 1 - calls
        else:
            weights[player_type] *= calls * (0.99 * (odds[choice] / best) ** SHARPNESS / total + 0.001)


@kernel
def _replay_as(cards: CardTables, history: History, seat: int, ours: Ints, weights: Floats) -> float:
    """Go through the game as an opponent saw it, supposing that our racks were ``ours``, newest first.

    Multiplies the weight of each type of player by the chance of that seat's choices from ``history.since`` on.
    Returns -log2 of the chance of its best call now.
    """
    events, kinds, right_call = history.events, cards.kinds, cards.right_call
    racks = np.full(MAX_HOLDERS, NO_RACK)
    shown = NO_RACK  # the seat's own rack, once a right call has shown it
    seen_out = np.zeros(
        KIND_COUNT, np.int64
    )  # the tiles that it has seen go out of play since the last shuffle
    ceiling = (
        cards.supply.copy()
    )  # the most of each kind that its rack can hold, by what it saw before a shuffle
    stock, odds = cards.supply.copy(), np.zeros(right_call.max() + 1)
    possible, size = np.arange(len(kinds)), len(kinds)  # the first ``size`` are the racks that it may hold
    would_answer = np.empty(len(kinds), np.int64)

    start = 0  # what the seat heard before the rack that it held at ``since`` no longer matters
    for i in range(history.since):
        start = i if events[i].kind == DEALT and events[i].holder == seat else start

    for i in range(len(events) + 1):  # one more round gives the odds after the last event
        choice, shuffled = UNKNOWN, False
        if i < len(events):
            event = events[i]
            is_own, shuffled = event.holder == seat, event.kind == SHUFFLED
            if event.kind == DEALT:
                old = shown if is_own else racks[event.holder]
                for tile in range(RACK_SIZE if old != NO_RACK else 0):
                    seen_out[kinds[old, tile]] += 1
                racks[event.holder] = (
                    event.rack if event.rack != NO_RACK else ours[min(event.age, len(ours) - 1)]
                )
                if is_own:
                    size, shown = len(possible), NO_RACK
                    possible[:], ceiling[:] = np.arange(size), cards.supply
                continue
            if event.kind == CALLED_RIGHT and is_own:
                shown = racks[seat]
            if i < start and not shuffled:
                continue
            is_answer = event.kind == ANSWERED
            if (is_answer and event.subjects >> seat & 1) or (event.kind == STAKED and is_own):
                if is_answer:
                    answers(cards, event.number, racks, event.subjects, seat, possible[:size], would_answer)
                kept = 0
                for j in range(size):
                    answer = would_answer[j] if is_answer else cards.numbers[possible[j]] >> event.number & 1
                    if answer == event.answer:
                        possible[kept] = possible[j]
                        kept += 1
                size = kept
            if is_answer and i >= history.since:
                choice = event.choices[seat]
            if choice == UNKNOWN and not shuffled:
                continue

        for kind in range(KIND_COUNT):
            stock[kind] = cards.supply[kind] - seen_out[kind]
        for holder in range(MAX_HOLDERS):
            for tile in range(RACK_SIZE if racks[holder] != NO_RACK and holder != seat else 0):
                stock[kinds[racks[holder], tile]] -= 1
        for kind in range(KIND_COUNT):
            stock[kind] = min(stock[kind], ceiling[kind])
        if shuffled:
            ceiling[:], seen_out[:] = stock, 0
            continue
        odds[:], total = 0.0, 0.0
        for j in range(size):
            ways = _ways(kinds, possible[j], stock)
            odds[right_call[possible[j]]] += ways
            total += ways
        if not total:  # the racks that we are supposed to have lost do not fit
            weights *= 1e-6
            return 3.0
        odds /= total
        if choice != UNKNOWN:
            _weigh_choice(odds, choice, weights)
    return -log2(odds.max())


@kernel
def _weigh_racks(
    cards: CardTables, history: History, seat: int, racks: Ints, samples: Ints, priors: Floats
) -> tuple[Floats, Floats]:
    """For each rack that we may hold, the likelihood of the opponents' choices, and `Reading.missing_bits`.

    ``samples`` is from `_sample_own_racks`, and ``priors`` from `_type_priors`.
    """
    players = len(priors)
    likelihood, missing_bits = np.zeros(len(racks)), np.zeros((len(racks), players))
    for i in range(len(racks)):
        for ours in samples:
            ours[0], weight, bits = racks[i], 1.0, np.zeros(players)
            for other in range(players):
                if other != seat:
                    weights = priors[other].copy()
                    bits[other] = _replay_as(cards, history, other, ours, weights)
                    weight *= weights.sum()
            likelihood[i] += weight
            missing_bits[i] += weight * bits
        missing_bits[i] /= likelihood[i] + 1e-300
    return likelihood, missing_bits
