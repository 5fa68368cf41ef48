"""Reading the opponents. They see our rack, so what they know depends on it, and so do their choices.

For each rack that we might hold, we keep what each of them then knows of their own. Each call, pass and stake
weights that rack by how likely they were to make it, as any of the `styles`, and tells us about their style too.
"""

from math import exp, log

import numpy as np

from tilesleuth.code777.engine.belief import AMOUNTS, Belief, gather_calls, highest
from tilesleuth.code777.engine.cards import KIND_COUNT, NO_RACK, RACK_SIZE
from tilesleuth.code777.engine.rack_sets import (
    AT_MOST,
    COUNTS,
    EVERY_RACK,
    KINDS_IN,
    NEEDS,
    NUMBER_SLOTS,
    RACK_COUNT,
    WORDS,
    ClueTables,
    count_bits,
    list_members,
    question_about,
)
from tilesleuth.code777.engine.styles import (
    ALIKE,
    CALL_RATES,
    DRIFT,
    MASTER,
    POWERS,
    SHARES,
    SHARPNESS,
    SLIP,
    STAKE_CARE,
    STAKE_SENSE,
    STEPS,
    STYLES,
)
from tilesleuth.code777.engine.table import Step
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import bare_kernel, kernel

FAR_FROM_CALLING = 56
"""A player who may still hold more racks than this has no good call, so we do not work out its odds."""
BLIND_CALL = 100
"""With more racks than this, we do not read which call it makes."""
_POOR_BEST, _POOR_TRUTH = 0.14, 0.05
"""The usual `Belief.their_best` and `Belief.their_truth` where they are not worked out."""
_SURPRISE = 0.002
"""A player of the style `MASTER` calls, and passes, at least this often."""
_PER_SHARE = 1 / SHARES

_NUMBER_OF = np.array([tile.number for tile in KINDS])
_NEW_NUMBERS = _NUMBER_OF[KINDS_IN] * (np.diff(_NUMBER_OF[KINDS_IN], prepend=0) > 0)
"""The number of each tile of a rack, or 0 where that number has been listed already."""
_WORTH_STEPS = 4096
_chances = np.linspace(1e-9, 1 - 1e-9, _WORTH_STEPS + 1)
_STAKE_WORTH = 0.2 * _chances - _chances * np.log2(_chances) - (1 - _chances) * np.log2(1 - _chances)
"""By its chance, what a stake is worth to a player who cares: the bits that it tells, and a little for the mark."""
_CAREFUL_SLOPE, _SENSIBLE_SLOPE = 600.0, 8.0
"""How quickly a stake becomes less likely as its worth falls short of the best."""


@bare_kernel
def likeliest_rack(belief: Belief) -> int:
    return int(belief.candidates[highest(belief.odds, belief.count)])


@bare_kernel
def _ways_to_pick(count: float, wanted: int) -> float:
    ways = 1.0
    for picked in range(wanted):
        ways *= max(0.0, count - picked) / (picked + 1)
    return ways


@bare_kernel
def _count_for(belief: Belief, seat: int, kind: int, ours: int) -> float:
    """How many tiles of a kind a seat's stock has. Whatever we guess of lost racks, it has those that we see."""
    return float(max(belief.their_stock[seat, kind] - ours, COUNTS[belief.racks[seat], kind]))


@kernel
def update_ways(belief: Belief, seat: int) -> None:
    """Bring a seat's ``their_ways`` and ``their_drawable`` up to date."""
    for kind in range(KIND_COUNT):
        for ours in range(AMOUNTS):
            count, most = _count_for(belief, seat, kind, ours), 0
            for theirs in range(AMOUNTS):
                ways = belief.their_carried[seat, kind, ours, theirs] * _ways_to_pick(count, theirs)
                belief.their_ways[seat, kind, ours, theirs] = ways
                most = theirs if ways > 0 else most
            for word in range(WORDS):
                belief.their_drawable[seat, kind, ours, word] = AT_MOST[kind, most, word]
    # Our rack only makes a stock smaller. So each set takes in the limits of all kinds, and a few sets will do.
    for word in range(WORDS):
        drawable = -1
        for kind in range(KIND_COUNT):
            drawable &= belief.their_drawable[seat, kind, 0, word]
        for kind in range(KIND_COUNT):
            for ours in range(AMOUNTS):
                belief.their_drawable[seat, kind, ours, word] &= drawable


@kernel
def their_odds(belief: Belief, seat: int, rack: int, limit: int) -> int:
    """Write into ``belief.listed`` and ``belief.listed_odds`` what a seat believes of its rack, if ours is ``rack``.

    Returns how many racks it may hold, or 0 without the work if they are more than ``limit``.
    """
    size = 0
    for word in range(WORDS):
        racks = belief.their_possible[seat, rack, word]
        for tile in range(RACK_SIZE):
            racks &= belief.their_drawable[seat, KINDS_IN[rack, tile], NEEDS[rack, tile], word]
        belief.some_racks[word] = racks
        size += count_bits(racks)
    belief.work += 8
    if size > limit:
        return 0
    belief.work += list_members(belief.some_racks, belief.listed)
    total = 1e-300
    for i in range(size):
        theirs, weight = belief.listed[i], 1.0
        for tile in range(RACK_SIZE):
            kind = KINDS_IN[theirs, tile]
            weight *= belief.their_ways[seat, kind, COUNTS[rack, kind], NEEDS[theirs, tile]]
        belief.listed_odds[i] = weight
        total += weight
    for i in range(size):
        belief.listed_odds[i] *= 1 / total
    return size


@bare_kernel
def curve_terms(best: float) -> tuple[float, float, float]:
    """What the log odds of ``master``'s calling depend on, when its best call has this chance by neutral odds."""
    return 1.0, log(best) + 1, best**8


@bare_kernel
def _master_rate(belief: Belief, seat: int, best: float) -> float:
    log_odds = 0.0
    for term, value in enumerate(curve_terms(best)):
        log_odds += belief.their_curve[seat, term] * value
    return _SURPRISE + (1 - 2 * _SURPRISE) / (1 + exp(-log_odds))


@kernel
def assess_opponents(belief: Belief, clues: ClueTables) -> None:
    """Work out how near each opponent is to calling, for each rack that we may hold, unless that is known."""
    if belief.is_assessed:
        return
    belief.is_assessed = True
    for seat in range(belief.players):
        if not belief.is_read[seat]:
            continue
        update_ways(belief, seat)
        right_call, poor_rate = clues.right_call[belief.racks[seat]], _master_rate(belief, seat, _POOR_BEST)
        for i in range(belief.count):
            rack, best, truth = belief.candidates[i], _POOR_BEST, _POOR_TRUTH
            size = their_odds(belief, seat, rack, FAR_FROM_CALLING)
            if size:
                best = truth = 0.0
                for at in range(gather_calls(belief, clues, belief.listed, belief.listed_odds, size)):
                    best = max(best, belief.call_odds[at])
                    truth = belief.call_odds[at] if belief.calls[at] == right_call else truth
            belief.their_best[seat, rack], belief.their_truth[seat, rack] = best, truth
            belief.their_master_rate[seat, rack] = _master_rate(belief, seat, best) if size else poor_rate


@bare_kernel
def call_rate(belief: Belief, seat: int, rack: int, style: int) -> float:
    """How often a seat calls now, if it is of this style and we hold this rack."""
    if style == MASTER:
        return belief.their_master_rate[seat, rack]  # type: ignore[no-any-return]
    return CALL_RATES[int(STEPS * belief.their_best[seat, rack] + 1e-3), style]  # type: ignore[no-any-return]


@bare_kernel
def find_type_odds(belief: Belief, seat: int, rack: int) -> None:
    """Write into `Belief.style_odds` the chance of each style for a seat, by the choices of all the opponents."""
    for each in range(STYLES):
        belief.style_odds[each] = ALIKE
    for other in range(belief.players):
        if other != seat and belief.is_read[other]:
            for each in range(STYLES):
                belief.style_odds[each] *= belief.their_styles[other, rack, each] * _PER_SHARE[each]
    total = np.float32(0)
    for each in range(STYLES):
        belief.style_odds[each] = (belief.style_odds[each] + np.float32(1 - ALIKE)) * belief.their_styles[
            seat, rack, each
        ]
        total += belief.style_odds[each]
    scale = np.float32(1) / total
    for each in range(STYLES):
        belief.style_odds[each] *= scale


@bare_kernel
def _weigh(belief: Belief, seat: int, rack: int) -> None:
    """Take in a choice that each style makes with ``belief.likelihoods``, if we hold this rack."""
    find_type_odds(belief, seat, rack)
    total = chance = np.float32(0)
    for each in range(STYLES):
        chance += belief.likelihoods[each] * belief.style_odds[each]
        belief.likelihoods[each] *= belief.their_styles[seat, rack, each]
        total += belief.likelihoods[each]
    belief.evidence[rack] *= chance
    scale = np.float32(1 - DRIFT) / total
    for each in range(STYLES):
        belief.their_styles[seat, rack, each] = (
            scale * belief.likelihoods[each] + np.float32(DRIFT) * SHARES[each]
        )


@kernel
def read_pass(belief: Belief, seat: int) -> None:
    for i in range(belief.count):
        rack = belief.candidates[i]
        for each in range(STYLES):
            belief.likelihoods[each] = 1 - call_rate(belief, seat, rack, each)
        _weigh(belief, seat, rack)


@kernel
def read_call(belief: Belief, clues: ClueTables, seat: int, call: int) -> None:
    is_blind = not their_odds(belief, seat, likeliest_rack(belief), BLIND_CALL)
    picked, totals = np.ones(len(POWERS)), np.ones(len(POWERS))
    for i in range(belief.count):
        rack = belief.candidates[i]
        if not is_blind:
            size = their_odds(belief, seat, rack, RACK_COUNT)
            count = gather_calls(belief, clues, belief.listed, belief.listed_odds, size)
            best = belief.call_odds[highest(belief.call_odds, count)]
            picked[0] = 1 / (clues.right_call[RACK_COUNT - 1] + 1)  # The power 0 picks impossible calls too.
            for power in range(1, len(POWERS)):
                picked[power], totals[power] = 0.0, 1e-300
            for at in range(count):
                ratio = belief.call_odds[at] / best
                for power, weight in enumerate((ratio, ratio**2, ratio**4, ratio**16), 1):
                    totals[power] += weight
                    picked[power] += weight * (belief.calls[at] == call)
        for each in range(STYLES):
            chance = picked[SHARPNESS[each]] / totals[SHARPNESS[each]]
            belief.likelihoods[each] = call_rate(belief, seat, rack, each) * (chance + SLIP)
        _weigh(belief, seat, rack)


@kernel
def read_stake(belief: Belief, seat: int, number: int) -> None:
    update_ways(belief, seat)
    worths = np.zeros(NUMBER_SLOTS)
    for i in range(belief.count):
        rack = belief.candidates[i]
        for other in range(NUMBER_SLOTS):
            worths[other] = 0.0
        for at in range(their_odds(belief, seat, rack, RACK_COUNT)):
            for tile in range(RACK_SIZE):
                worths[_NEW_NUMBERS[belief.listed[at], tile]] += belief.listed_odds[at]
        best = careful = sensible = choices = 0.0
        for other in range(1, NUMBER_SLOTS):
            worths[other] = _STAKE_WORTH[int(_WORTH_STEPS * worths[other] + 0.5)]
            best = best if belief.their_stakes[seat] >> other & 1 else max(best, worths[other])
        for other in range(1, NUMBER_SLOTS):
            if not belief.their_stakes[seat] >> other & 1:
                careful += exp(_CAREFUL_SLOPE * max(-0.1, worths[other] - best))
                sensible += exp(_SENSIBLE_SLOPE * (worths[other] - best))
                choices += 1
        careful = exp(_CAREFUL_SLOPE * max(-0.1, worths[number] - best)) / careful
        sensible = exp(_SENSIBLE_SLOPE * (worths[number] - best)) / sensible
        for each in range(STYLES):
            care, sense = STAKE_CARE[each], STAKE_SENSE[each]
            belief.likelihoods[each] = care * careful + sense * sensible + (1 - care - sense) / choices
        _weigh(belief, seat, rack)
    belief.their_stakes[seat] |= 1 << number


@kernel
def add_their_clue(belief: Belief, clues: ClueTables, seat: int, step: Step, is_card: bool) -> None:
    """A seat learns the result of a card that is about its rack, or else of its own stake."""
    depends_on_us = is_card and step.subjects >> belief.seat & 1
    question = step.detail
    for i in range(belief.count):
        rack = belief.racks[belief.seat] = belief.candidates[i]
        if depends_on_us or (is_card and i == 0):
            question = question_about(clues, step.detail, belief.racks, step.subjects, seat)
        for word in range(WORDS):
            belief.their_possible[seat, rack, word] &= clues.fitting[question, step.result, word]
    belief.racks[belief.seat] = NO_RACK
    belief.work += 2 * belief.count


@kernel
def forget_their_clues(belief: Belief, seat: int) -> None:
    for rack in range(RACK_COUNT):
        for word in range(WORDS):
            belief.their_possible[seat, rack, word] = EVERY_RACK[word]
        belief.their_best[seat, rack], belief.their_truth[seat, rack] = _POOR_BEST, _POOR_TRUTH
    for kind in range(KIND_COUNT):
        for ours in range(AMOUNTS):
            for theirs in range(AMOUNTS):
                belief.their_carried[seat, kind, ours, theirs] = 1.0
    belief.their_stakes[seat] = 0


@bare_kernel
def take_from_stock(belief: Belief, seat: int, rack: int, share: float) -> None:
    for tile in range(RACK_SIZE):
        belief.their_stock[seat, KINDS_IN[rack, tile]] -= share


@kernel
def lose_their_rack(belief: Belief, clues: ClueTables, seat: int, call: int) -> None:
    """A seat has called wrongly. Take out of its stock what it now believes its rack to have been."""
    size, total = their_odds(belief, seat, likeliest_rack(belief), RACK_COUNT), 1e-300
    for i in range(size):
        belief.listed_odds[i] *= clues.right_call[belief.listed[i]] != call
        total += belief.listed_odds[i]
    for i in range(size):
        take_from_stock(belief, seat, belief.listed[i], belief.listed_odds[i] / total)


@kernel
def lose_our_rack(belief: Belief, seat: int) -> None:
    """Our rack goes out of play. What a seat has learned so far is taken to be what our likeliest rack would tell."""
    likeliest = likeliest_rack(belief)
    for each in range(STYLES):
        belief.likelihoods[each] = 0
    for i in range(belief.count):
        take_from_stock(belief, seat, belief.candidates[i], belief.odds[i])
        for each in range(STYLES):
            belief.likelihoods[each] += belief.odds[i] * belief.their_styles[seat, belief.candidates[i], each]
    for rack in range(RACK_COUNT):
        for word in range(WORDS):
            belief.their_possible[seat, rack, word] = belief.their_possible[seat, likeliest, word]
        for each in range(STYLES):
            belief.their_styles[seat, rack, each] = belief.likelihoods[each]
    for kind in range(KIND_COUNT):
        for ours in range(AMOUNTS):
            for theirs in range(AMOUNTS):
                carried = belief.their_carried[seat, kind, COUNTS[likeliest, kind], theirs]
                belief.their_carried[seat, kind, ours, theirs] = carried


@kernel
def restock_theirs(belief: Belief, seat: int, unseen: Ints) -> None:
    """After a shuffle a seat's stock is known: its rack and our ``unseen`` tiles. Its odds stay as they were."""
    update_ways(belief, seat)
    for kind in range(KIND_COUNT):
        belief.their_stock[seat, kind] = unseen[kind] + COUNTS[belief.racks[seat], kind]
        for ours in range(AMOUNTS):
            for theirs in range(AMOUNTS):
                ways = _ways_to_pick(_count_for(belief, seat, kind, ours), theirs)
                carried = belief.their_ways[seat, kind, ours, theirs] / ways if ways > 0 else 0.0
                belief.their_carried[seat, kind, ours, theirs] = carried
