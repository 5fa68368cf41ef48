"""Turns a view's events into the steps of a `Table`, and moves into numbers and back."""

from functools import cache
from typing import Any

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.engine import table
from tilesleuth.code777.engine.cards import NO_RACK
from tilesleuth.code777.engine.table import Step
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Resigned, Sealed, Shuffled, Staked
from tilesleuth.code777.moves import PASS, Ask, Call, Move, Refresh, Stake
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.belief import RACK_INDEX
from tilesleuth.code777.view import Phase, View
from tilesleuth.core.arrays import Records


@cache
def _call_numbers(name: str) -> dict[Call, int]:
    calls = Rules.parse(f"name={name}").possible_calls
    return {Call(calls[number]): number for number in range(len(calls))}


def move_number(move: Move, rules: Rules) -> int:
    match move:
        case Call():
            return _call_numbers(rules.name)[move]
        case Stake(number) | Ask(number) | Refresh(number):
            return number
    return table.PASS


def numbered_move(number: int, view: View) -> Move:
    """The inverse of `move_number`, in the view's phase."""
    if number == table.PASS:
        return PASS
    if view.phase is Phase.CALL:
        return view.legal_moves[number]
    return (
        Stake(number)
        if view.phase is Phase.STAKE
        else Ask(number)
        if view.phase is Phase.ASK
        else Refresh(number)
    )


def _step(
    kind: int, holder: int = 0, detail: int = 0, result: int = 0, subjects: int = 0, shown: int = NO_RACK
) -> tuple[int, ...]:
    """The fields of a `Step`, in order."""
    return kind, holder, detail, result, subjects, shown


def encode(view: View) -> Records[Step]:
    """The steps that lead to a player's view of an open game, with those that its events only imply."""
    rules, steps, is_round_open = view.rules, [], False
    for event in view.events:
        if is_round_open and type(event) in (Staked, Drew, Answered):
            steps.append(_step(table.CLOSED))
            is_round_open = False
        if type(event) is Answered:
            question, is_round_open = card(event.card, rules), True
            if event.answerer == event.seat:
                steps.append(_step(table.DREW, event.seat, event.card))
            subjects = sum(
                1 << rack for rack in question.subjects(len(view.racks), event.seat, event.answerer)
            )
            answer = question.answers.index(event.answer)
            steps.append(_step(table.ANSWERED, event.seat, event.card, answer, subjects))
        elif type(event) is Dealt:
            steps.append(_step(table.DEALT, event.rack, RACK_INDEX[event.tiles] if event.tiles else NO_RACK))
        elif type(event) is Called:
            call, shown = move_number(event.call, rules), RACK_INDEX[event.tiles] if event.tiles else NO_RACK
            steps.append(_step(table.CALLED, event.seat, call, event.right, shown=shown))
        elif type(event) is Drew:
            steps.append(_step(table.DREW, event.seat, event.card))
        elif type(event) is Staked:
            steps.append(_step(table.STAKED, event.seat, event.number, event.right))
        elif type(event) is Shuffled:
            steps.append(_step(table.SHUFFLED))
        elif type(event) is Resigned:
            steps.append(_step(table.RESIGNED, event.seat))
    if is_round_open and view.phase in (Phase.STAKE, Phase.CARD):
        steps.append(_step(table.CLOSED))
    if view.phase is Phase.CARD:
        steps.append(_step(table.DECLINED))
    for seal in view.pending:
        assert isinstance(seal, Sealed)
        if seal.choice or rules.calls == "free":  # A free call is never sealed, so such a seal is a pass.
            steps.append(_step(table.SEALED, seal.seat, move_number(seal.choice or PASS, rules)))
    encoded: Any = np.array(steps, np.int64).reshape(-1).view(Step.dtype)
    return encoded  # type: ignore[no-any-return]
