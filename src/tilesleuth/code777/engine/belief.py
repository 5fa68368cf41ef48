"""What one seat has worked out so far. `own_rack` and `opponents` keep it up to date, from the steps that it sees."""

from typing import Annotated

import numpy as np

from tilesleuth.code777.engine.cards import KIND_COUNT, MAX_HOLDERS, MAX_PLAYERS, RACK_SIZE
from tilesleuth.code777.engine.rack_sets import RACK_COUNT, WORDS, ClueTables
from tilesleuth.code777.engine.styles import CURVE_TERMS, STYLES
from tilesleuth.core.arrays import Floats, Ints, Record
from tilesleuth.core.compiled import bare_kernel

MAX_STOCKS = 24
AMOUNTS = RACK_SIZE + 1
"""A rack has from 0 to `RACK_SIZE` tiles of a kind."""


class Belief(Record):
    """One seat's knowledge. "We" are that seat, and "they" the others. It never holds our own rack unless shown."""

    seat: int
    players: int
    racks: Annotated[Ints, (np.int64, MAX_HOLDERS)]
    """The other racks. Our own entry is free for a supposition."""
    has_rack: bool
    shown: Annotated[Ints, (np.int8, MAX_HOLDERS)]
    """Whether a right call has shown each holder its rack."""
    waited: int
    """How many cards have been answered since we got our rack."""
    lost: int
    """How many racks we have lost unseen since the last shuffle."""
    work: int
    """How many racks have been weighed so far. It stands for the time taken, and is the same on every machine."""

    # Our own rack, which is the job of `own_rack`.
    possible: Annotated[Ints, (np.int64, WORDS)]
    count: int
    candidates: Annotated[Ints, (np.int64, RACK_COUNT)]
    """The first `count` are the members of `possible`."""
    odds: Annotated[Floats, (np.float64, RACK_COUNT)]
    """The probability of each of `candidates`, in the same order."""
    prior: Annotated[Floats, (np.float64, RACK_COUNT)]
    """By rack, the chance of drawing it from our stock."""
    evidence: Annotated[Floats, (np.float64, RACK_COUNT)]
    """By rack, the weight of the others' choices and of what we saw before the last shuffle."""
    stock_count: int
    stocks: Annotated[Ints, (np.int8, (MAX_STOCKS, KIND_COUNT))]
    """What our rack and the pile may be together. The first is all that we have not seen, lost tiles included."""
    stock_weights: Annotated[Floats, (np.float64, MAX_STOCKS)]

    # What they know, which is the job of `opponents`. The first index is their seat, and a rack is one of ours.
    is_read: Annotated[Ints, (np.int8, MAX_PLAYERS)]
    """Whether we follow that seat: it is another player who is still in, and we read players at all."""
    has_called: Annotated[Ints, (np.int8, MAX_PLAYERS)]
    their_calls: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """The latest call of each."""
    is_assessed: bool
    """Whether `their_ways`, `their_best` and `their_truth` are those that they choose by in this round."""
    is_round_read: bool
    """Whether they chose in this round while they saw our present rack."""
    their_possible: Annotated[Ints, (np.int64, (MAX_PLAYERS, RACK_COUNT, WORDS))]
    """The set of racks that fit their clues."""
    their_stock: Annotated[Floats, (np.float64, (MAX_PLAYERS, KIND_COUNT))]
    """How many tiles of each kind their stock and our rack have. Lost racks count by their odds."""
    their_carried: Annotated[Floats, (np.float64, (MAX_PLAYERS, KIND_COUNT, AMOUNTS, AMOUNTS))]
    """The factor of `their_ways` that comes from before the last shuffle."""
    their_ways: Annotated[Floats, (np.float64, (MAX_PLAYERS, KIND_COUNT, AMOUNTS, AMOUNTS))]
    """``[seat, kind, ours, theirs]`` is their weight for holding so many of a kind, if we hold so many."""
    their_drawable: Annotated[Ints, (np.int64, (MAX_PLAYERS, KIND_COUNT, AMOUNTS, WORDS))]
    """``[seat, kind, ours]`` is the set of racks that have any such weight."""
    their_best: Annotated[Floats, (np.float32, (MAX_PLAYERS, RACK_COUNT))]
    """The chance that they give their likeliest call."""
    their_truth: Annotated[Floats, (np.float32, (MAX_PLAYERS, RACK_COUNT))]
    """The chance that they give the call that is right."""
    their_curve: Annotated[Floats, (np.float64, (MAX_PLAYERS, CURVE_TERMS))]
    """The weight of each term in the log odds that ``master`` would call in their place, on the latest card."""
    their_master_rate: Annotated[Floats, (np.float32, (MAX_PLAYERS, RACK_COUNT))]
    """How often it would call, by that curve."""
    their_styles: Annotated[Floats, (np.float32, (MAX_PLAYERS, RACK_COUNT, STYLES))]
    """The probability of each style of play, by that seat's own choices."""
    their_stakes: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """A bit for each number that they have staked on their rack."""

    # Room to work in.
    some_racks: Annotated[Ints, (np.int64, WORDS)]
    listed: Annotated[Ints, (np.int64, RACK_COUNT)]
    listed_odds: Annotated[Floats, (np.float64, RACK_COUNT)]
    calls: Annotated[Ints, (np.int64, RACK_COUNT)]
    call_odds: Annotated[Floats, (np.float64, RACK_COUNT)]
    sums: Annotated[Floats, (np.float64, RACK_COUNT)]
    """All zero between uses."""
    style_odds: Annotated[Floats, (np.float32, STYLES)]
    likelihoods: Annotated[Floats, (np.float32, STYLES)]


@bare_kernel
def gather_calls(belief: Belief, clues: ClueTables, racks: Ints, odds: Floats, size: int) -> int:
    """Add up the odds of some racks by call, into `Belief.calls` and `Belief.call_odds`. Returns their number."""
    count = 0
    for i in range(size):
        call = belief.calls[count] = clues.right_call[racks[i]]
        count += belief.sums[call] == 0 and odds[i] > 0
        belief.sums[call] += odds[i]
    for i in range(count):
        belief.call_odds[i], belief.sums[belief.calls[i]] = belief.sums[belief.calls[i]], 0.0
    return count


@bare_kernel
def highest(values: Floats, count: int) -> int:
    """The index of the highest of the first ``count`` values."""
    best = 0
    for i in range(count):
        best = i if values[i] > values[best] else best
    return best
