"""Turns the events of a view into the records that `opponents` takes. `cards` says how things are numbered."""

from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.engine.cards import MAX_PLAYERS, NO_RACK
from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Resigned, Shuffled, Staked
from tilesleuth.code777.solver.belief import RACK_INDEX
from tilesleuth.code777.view import View
from tilesleuth.core.arrays import Ints, Record, Records

DEALT, SHUFFLED, ANSWERED, STAKED, CALLED_RIGHT, CALLED_WRONG = range(6)
"""The kinds of `PastEvent`."""
PASSED, UNKNOWN = -1, -2
"""What stands in for a call where a seat made none, and where its choice is secret or it had none."""


class PastEvent(Record):
    """One event, as we saw it. Its kind says which of the other fields count."""

    kind: int
    holder: int
    """Who was dealt to, read the card, staked or called."""
    rack: int
    """The rack that was dealt, or `NO_RACK` if it was ours."""
    age: int
    """For a deal to ourselves, how many racks we have been dealt since."""
    number: int
    """The card that was answered, or the number that was staked on."""
    answer: int
    """The card's answer. For a stake, 1 if it was right and 0 if not."""
    subjects: int
    """A bit for each holder that the card was about."""
    choices: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """For each seat, the call that it made after the answer, or `PASSED` or `UNKNOWN`."""


class History(NamedTuple):
    events: Records[PastEvent]
    since: int
    """Where in ``events`` our present rack was dealt. The opponents' choices from there on are evidence about it."""


def encode(view: View) -> History:
    """The history of a player's view."""
    rules, racks, calls = view.rules, len(view.racks), view.rules.possible_calls
    age = sum(type(event) is Dealt and event.rack == view.seat for event in view.events)
    choices, since = [PASSED] * MAX_PLAYERS, 0  # the choices after the latest answer
    records: list[tuple[object, ...]] = []
    silence = [PASSED] * MAX_PLAYERS  # what it means for each seat that no call of its is heard
    is_settled = True  # whether the next turn has begun, so that the choices are known to have counted
    for event in view.events:
        if type(event) is Answered:
            question, choices, is_settled = card(event.card, rules), silence.copy(), False
            answer = question.answers.index(event.answer)
            subjects = sum(1 << holder for holder in question.subjects(racks, event.seat, event.answerer))
            records.append(
                _fields(
                    ANSWERED, event.seat, number=event.card, answer=answer, subjects=subjects, choices=choices
                )
            )
        elif type(event) is Dealt:
            if event.rack == view.seat:
                age, since = age - 1, len(records)
            records.append(
                _fields(DEALT, event.rack, rack=RACK_INDEX[event.tiles] if event.tiles else NO_RACK, age=age)
            )
        elif type(event) is Called:
            if choices[event.seat] == PASSED:
                choices[event.seat] = calls.index(event.call.code)
            records.append(_fields(CALLED_RIGHT if event.right else CALLED_WRONG, event.seat))
        elif type(event) is Resigned:
            silence[event.seat] = UNKNOWN
            if not is_settled and choices[event.seat] == PASSED:  # or it sealed a call, which was dropped
                choices[event.seat] = UNKNOWN
        elif type(event) is Drew:
            is_settled = True
        elif type(event) is Staked:
            is_settled = True
            records.append(_fields(STAKED, event.seat, number=event.number, answer=event.right))
        elif type(event) is Shuffled:
            records.append(_fields(SHUFFLED))
    choices[:] = [UNKNOWN] * MAX_PLAYERS  # the present round is secret
    return History(np.array(records, PastEvent.dtype), since)


def _fields(
    kind: int,
    holder: int = 0,
    rack: int = NO_RACK,
    age: int = 0,
    number: int = 0,
    answer: int = 0,
    subjects: int = 0,
    choices: list[int] | int = UNKNOWN,
) -> tuple[object, ...]:
    """The fields of a `PastEvent`, in order."""
    return kind, holder, rack, age, number, answer, subjects, choices
