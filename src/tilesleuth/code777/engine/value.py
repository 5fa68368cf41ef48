"""The value network: each seat's winning chances in a game in which the racks and all the beliefs are known."""

from math import exp
from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.cards import MAX_PLAYERS
from tilesleuth.code777.engine.features import (
    Knowledge,
    Position,
    Standing,
    Truth,
    knowledge_features,
    position_features,
    standing_features,
    truth_features,
)
from tilesleuth.code777.engine.networks import INPUTS, VALUE, Networks, evaluate
from tilesleuth.code777.engine.rack_sets import ClueTables
from tilesleuth.code777.engine.table import ASK, REFRESH, STAKE, Table
from tilesleuth.core.arrays import Floats, Record, Records
from tilesleuth.core.compiled import kernel


class Moment(NamedTuple):
    is_stake: float
    is_ask: float
    is_refresh: float
    has_free_calls: float


_SHARED = len(Position._fields) + len(Moment._fields)
_PER_SEAT = len(Standing._fields) + len(Knowledge._fields) + len(Truth._fields) + 1
_OWN, _LEADER, _MEAN = (_SHARED + part * _PER_SEAT for part in range(3))
"""Where the inputs have the features of the seat, of its strongest opponent, and of its opponents on average."""


class Evaluation(Record):
    """Each seat's winning chances, and what they were judged by."""

    weakness: Annotated[Floats, (np.float64, MAX_PLAYERS)]
    """How far below ``master`` each seat plays, from 0 to 1. The caller sets it, and only training needs to."""
    chances: Annotated[Floats, (np.float64, MAX_PLAYERS)]
    inputs: Annotated[Floats, (np.float32, (MAX_PLAYERS, INPUTS))]


@kernel
def evaluate_position(
    table: Table, beliefs: Records[Belief], clues: ClueTables, networks: Networks, evaluation: Evaluation
) -> None:
    """Write into ``evaluation`` the chances at a table that waits for a move."""
    phase, inputs, progress = table.phase, evaluation.inputs, np.zeros(MAX_PLAYERS)
    moment = Moment(
        1.0 * (phase == STAKE), 1.0 * (phase == ASK), 1.0 * (phase == REFRESH), 1.0 * table.has_free_calls
    )
    shared = position_features(table)[:] + moment[:]
    for seat in range(table.players):
        if table.is_in[seat]:
            knowledge = knowledge_features(beliefs[seat], clues)
            truth = truth_features(beliefs[seat], clues, table.racks[seat], knowledge.best)
            own = standing_features(table, seat)[:] + knowledge[:] + truth[:] + (evaluation.weakness[seat],)
            for at, value in enumerate(shared + own):
                inputs[seat, at] = value
            progress[seat] = table.scores[seat] + truth.chance
    total = 0.0
    for seat in range(MAX_PLAYERS):
        evaluation.chances[seat] = 0.0
        if not table.is_in[seat]:
            continue
        leader = seat
        for at in range(_PER_SEAT):
            inputs[seat, _MEAN + at] = 0.0
        for other in range(table.players):
            if other != seat and table.is_in[other]:
                leader = other if leader == seat or progress[other] > progress[leader] else leader
                for at in range(_PER_SEAT):
                    inputs[seat, _MEAN + at] += inputs[other, _OWN + at] / (table.seats_in - 1)
        for at in range(_PER_SEAT):
            inputs[seat, _LEADER + at] = inputs[leader, _OWN + at]
        evaluation.chances[seat] = exp(evaluate(networks, VALUE, inputs[seat]))
        total += evaluation.chances[seat]
    for seat in range(MAX_PLAYERS):
        evaluation.chances[seat] /= total
