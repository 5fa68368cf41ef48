"""Imagined games. Each seat has a `Belief` of its own, so it plays by what it could know and nothing more."""

from typing import NamedTuple

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.networks import Networks
from tilesleuth.code777.engine.observation import observe
from tilesleuth.code777.engine.policy import Options, Tuning, pick_move, weigh_options
from tilesleuth.code777.engine.rack_sets import ClueTables
from tilesleuth.code777.engine.table import (
    CALL,
    MOVE_DICE,
    OVER,
    UNDECIDED,
    Step,
    Table,
    apply,
    next_step,
    to_move,
)
from tilesleuth.code777.engine.value import Evaluation, evaluate_position
from tilesleuth.core.arrays import Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.core.dice import Dice


class Workspace(NamedTuple):
    """The records that a game works in."""

    step: Step
    options: Options
    evaluation: Evaluation


def new_workspace() -> Workspace:
    return Workspace(Step.zeros(1)[0], Options.zeros(1)[0], Evaluation.zeros(1)[0])


@bare_kernel
def play(
    table: Table,
    beliefs: Records[Belief],
    clues: ClueTables,
    networks: Networks,
    dice: Dice,
    seat: int,
    move: int,
    step: Step,
) -> None:
    """Make a move, if the table waits for one, and go on until it waits again or the game is over."""
    while True:
        next_step(table, clues, dice, seat, move, step)
        apply(table, step)
        for observer in range(table.players):
            if table.is_in[observer] and table.phase != OVER:
                observe(beliefs[observer], table, clues, networks, step)
        if table.phase <= OVER:
            return


@kernel
def play_out(
    table: Table,
    beliefs: Records[Belief],
    clues: ClueTables,
    networks: Networks,
    tuning: Tuning,
    dice: Dice,
    seat: int,
    move: int,
    cards: int,
    workspace: Workspace,
) -> float:
    """A seat's chance of winning at the end of one playout, in which every seat plays by the policy.

    The seat first makes ``move``, unless that is `UNDECIDED`. The playout stops when ``cards`` more cards have been
    drawn, and the value network then judges it. A game that ends before that counts as 1 or 0.
    """
    step, options, evaluation = workspace
    last_card, mover = table.cards_read + cards, seat
    while table.phase != OVER:
        if move == UNDECIDED and table.phase < OVER:
            mover = to_move(table)
            weigh_options(table, beliefs[mover], clues, networks, tuning, options)
            move = pick_move(options, beliefs[mover], clues, tuning, dice[MOVE_DICE])
        play(table, beliefs, clues, networks, dice, mover, move, step)
        move = UNDECIDED
        if table.cards_read >= last_card and table.phase == CALL:
            evaluate_position(table, beliefs, clues, networks, evaluation)
            return float(evaluation.chances[seat])
    return 1.0 * (table.winner == seat)
