"""How a seat picks its moves: a network scores each option, and the scores give the chance of each."""

from math import exp
from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.code777.engine.belief import Belief, gather_calls, highest
from tilesleuth.code777.engine.features import (
    Knowledge,
    Position,
    Prospect,
    Standing,
    Threats,
    knowledge_features,
    position_features,
    prospect_features,
    standing_features,
    threat_features,
)
from tilesleuth.code777.engine.networks import INPUTS, Networks, evaluate
from tilesleuth.code777.engine.rack_sets import NUMBER_SLOTS, RACK_COUNT, ClueTables
from tilesleuth.code777.engine.table import ASK, CALL, PASS, STAKE, Table
from tilesleuth.core.arrays import Floats, Ints, Record
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.core.dice import Dice, roll

FEATURE_GROUPS = Position, Standing, Knowledge, Threats, Prospect
"""The inputs of a network that scores moves, in order."""
MAX_OPTIONS = NUMBER_SLOTS
ANY_CALL = RACK_COUNT
"""The option to call. Which call to make is chosen afterwards, by `weigh_calls`."""

_CERTAIN = 0.999
_STUCK_AFTER = 46
"""After this many cards on one rack, each has been heard about twice."""
_SIDES = 1 << 15


class Tuning(NamedTuple):
    """The parts of a policy that are not learned. The defaults are those of ``master``."""

    rarest: float = 0.03
    """An option or a call that would be picked less often than this is never picked."""
    hopeless: float = 0.08
    """With a best call below this chance it passes, unless another player needs only one more point."""
    sharpness: float = 24.0
    """It picks a call in proportion to this power of its chance."""
    must_call: bool = True
    """Whether it always calls when it is certain, or when the cards have nothing more to tell."""


MASTER_TUNING = Tuning()


class Options(Record):
    """The options of one decision."""

    count: int
    picked: int
    """The index of the one that `pick_move` drew."""
    moves: Annotated[Ints, (np.int64, MAX_OPTIONS)]
    chances: Annotated[Floats, (np.float64, MAX_OPTIONS)]
    inputs: Annotated[Floats, (np.float32, (MAX_OPTIONS, INPUTS))]
    """What the network was told about each. `PASS` has the score 0, and no inputs."""


@bare_kernel
def _offer(options: Options, move: int) -> None:
    options.moves[options.count] = move
    options.count += 1


@bare_kernel
def _list_options(table: Table, belief: Belief, tuning: Tuning, best: float, options: Options) -> None:
    options.count = 0
    if table.phase == CALL:
        is_ending = False
        for seat in range(table.players):
            is_ending |= seat != belief.seat and table.is_in[seat] and table.scores[seat] + 1 == table.target
        if not tuning.must_call or (best < _CERTAIN and belief.waited < _STUCK_AFTER):
            _offer(options, PASS)
        if best >= tuning.hopeless or is_ending or not options.count:
            _offer(options, ANY_CALL)
    elif table.phase == STAKE:
        _offer(options, PASS)
        for number in range(1, NUMBER_SLOTS):
            if not table.staked[belief.seat] >> number & 1:
                _offer(options, number)
    elif table.phase == ASK:
        for seat in range(table.players):
            if seat != belief.seat and table.is_in[seat]:
                _offer(options, seat)
    else:
        for dummy in range(table.players, table.holders):
            _offer(options, dummy)


@kernel
def _normalise(weights: Floats, count: int, rarest: float) -> None:
    """Turn weights into chances, without those that are rarer than ``rarest``, unless they are near the highest."""
    total = kept = 0.0
    for i in range(count):
        total += weights[i]
    least = min(rarest * total, weights[highest(weights, count)] / 2)
    for i in range(count):
        weights[i] *= weights[i] >= least
        kept += weights[i]
    for i in range(count):
        weights[i] /= kept


@kernel
def weigh_options(
    table: Table, belief: Belief, clues: ClueTables, networks: Networks, tuning: Tuning, options: Options
) -> None:
    """Write into ``options`` what the belief's seat can do now, and how often it does each. It must have a move."""
    knowledge = knowledge_features(belief, clues)
    _list_options(table, belief, tuning, knowledge.best, options)
    options.chances[0] = 1.0
    if options.count == 1:
        return
    shared = position_features(table)[:] + standing_features(table, belief.seat)[:] + knowledge[:]
    shared_and_threats = shared + threat_features(table, belief, clues)[:]
    for i in range(options.count):
        options.chances[i] = 0.0
        if options.moves[i] != PASS:
            prospect = prospect_features(table, belief, clues, options.moves[i], knowledge.best)
            for at, value in enumerate(shared_and_threats + prospect[:]):
                options.inputs[i, at] = value
            options.chances[i] = evaluate(networks, table.phase, options.inputs[i])
            belief.work += 100
    top = options.chances[highest(options.chances, options.count)]
    for i in range(options.count):
        options.chances[i] = exp(options.chances[i] - top)
    _normalise(options.chances, options.count, tuning.rarest)


@kernel
def weigh_calls(belief: Belief, clues: ClueTables, tuning: Tuning) -> int:
    """Write into `Belief.calls` and `Belief.call_odds` how often each call is the one made. Returns their number."""
    count = gather_calls(belief, clues, belief.candidates, belief.odds, belief.count)
    best = belief.call_odds[highest(belief.call_odds, count)]
    for i in range(count):
        belief.call_odds[i] = (belief.call_odds[i] / best) ** tuning.sharpness
    _normalise(belief.call_odds, count, tuning.rarest)
    return count


@bare_kernel
def _draw(chances: Floats, count: int, dice: Dice) -> int:
    """A random index, by the first ``count`` chances."""
    left, picked = (roll(dice, _SIDES) + 0.5) / _SIDES, 0
    while picked < count - 1 and left >= chances[picked]:
        left -= chances[picked]
        picked += 1
    return picked


@kernel
def pick_move(options: Options, belief: Belief, clues: ClueTables, tuning: Tuning, dice: Dice) -> int:
    """Draw a move, after `weigh_options`. It always uses two random numbers, which keeps two playouts in step."""
    options.picked = _draw(options.chances, options.count, dice)
    if options.moves[options.picked] != ANY_CALL:
        roll(dice, _SIDES)
        return int(options.moves[options.picked])
    return int(belief.calls[_draw(belief.call_odds, weigh_calls(belief, clues, tuning), dice)])
