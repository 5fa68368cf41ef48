"""``master``'s choice in a view: go through the game as its seat saw it, then ask the policy."""

from typing import NamedTuple

import numpy as np

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.encoding import encode, numbered_move
from tilesleuth.code777.engine.networks import Networks, shipped_networks
from tilesleuth.code777.engine.observation import observe, start_belief
from tilesleuth.code777.engine.own_rack import update_odds
from tilesleuth.code777.engine.policy import (
    ANY_CALL,
    MASTER_TUNING,
    Options,
    Tuning,
    weigh_calls,
    weigh_options,
)
from tilesleuth.code777.engine.rack_sets import ClueTables, as_sets, clue_tables
from tilesleuth.code777.engine.table import ASK, CALL, DRAW, STAKE, Step, Table, apply, new_table
from tilesleuth.code777.moves import Call, Move
from tilesleuth.code777.solver.odds import belief_of
from tilesleuth.code777.view import View
from tilesleuth.core.arrays import Records
from tilesleuth.core.compiled import kernel

MEMORY = 400
"""A belief follows only this many of the latest steps, which bounds the time. A usual game has about 120."""


class Replay(NamedTuple):
    """A view, as compiled code has it."""

    steps: Records[Step]
    table: Table
    belief: Belief


@kernel
def replay(
    table: Table,
    beliefs: Records[Belief],
    clues: ClueTables,
    networks: Networks,
    steps: Records[Step],
    seat: int,
    reads: bool,
) -> None:
    """Bring a new table through some steps. ``beliefs`` are started, and follow them for the seats from ``seat`` on."""
    is_following = False
    for i in range(len(steps) + 1):
        is_between_calls = i == 0 or table.phase in (STAKE, DRAW, ASK, CALL)
        if not is_following and i >= len(steps) - MEMORY and is_between_calls:
            is_following = True
            for each in range(len(beliefs)):
                start_belief(beliefs[each], table, seat + each, reads)
        if i < len(steps):
            apply(table, steps[i])
            for each in range(len(beliefs) if is_following else 0):
                observe(beliefs[each], table, clues, networks, steps[i])


def replay_view(view: View, reads: bool = True) -> Replay:
    """Go through a player's view of an open game. Raises `ContradictionError` if no deal explains it."""
    exact = belief_of(view)
    possible = as_sets(exact.odds() > 0)
    steps, table, beliefs = encode(view), new_table(view.rules, view.players, view.first)[0], Belief.zeros(1)
    replay(table, beliefs, clue_tables(view.rules), shipped_networks(), steps, exact.seat, reads)
    beliefs[0].possible[:] &= possible  # Its own odds leave a trace on some racks that cannot be.
    update_odds(beliefs[0])
    return Replay(steps, table, beliefs[0])


def call_chances(view: View, known: Replay) -> dict[Call, float]:
    """The chance of each call that can be right, after reading the opponents. The likeliest come first."""
    belief, calls = known.belief, view.rules.possible_calls
    right_calls = clue_tables(view.rules).right_call[belief.candidates[: belief.count]]
    odds = np.bincount(right_calls, belief.odds[: belief.count])
    return {Call(calls[at]): float(odds[at]) for at in np.argsort(-odds, kind="stable") if odds[at]}


def move_probabilities(
    view: View, known: Replay, networks: Networks | None = None, tuning: Tuning = MASTER_TUNING
) -> dict[Move, float]:
    """How often ``master`` picks each move, for a seat that has one to make. Other ``networks`` make another player."""
    clues, belief, options = clue_tables(view.rules), known.belief, Options.zeros(1)[0]
    networks = shipped_networks() if networks is None else networks
    weigh_options(known.table, belief, clues, networks, tuning, options)
    chances = dict(zip(options.moves[: options.count].tolist(), options.chances.tolist(), strict=False))
    calling, count = chances.pop(ANY_CALL, 0.0), weigh_calls(belief, clues, tuning)
    if calling:
        chances.update(
            zip(belief.calls[:count].tolist(), (calling * belief.call_odds).tolist(), strict=False)
        )
    return {numbered_move(number, view): chance for number, chance in chances.items() if chance}
