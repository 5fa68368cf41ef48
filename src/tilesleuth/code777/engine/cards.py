"""The cards and the racks as arrays for compiled code. They are read off the cards, so no rule is repeated here.

In compiled code a rack is its index in `RACKS`, a kind of tile its index in `KINDS`, a call its index in the rules'
``possible_calls``, and an answer its index in its card's answers. A *holder* is a place for a rack on the table:
a seat, or after the seats a dummy.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from tilesleuth.code777.cards import CARDS, card
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.code777.tiles import CODES, RACKS, SUPPLY, code_of
from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import bare_kernel

MAX_PLAYERS = max(Rules.PLAYERS)
MAX_HOLDERS = Rules.racks(MAX_PLAYERS)
RACK_SIZE = len(RACKS[0])
KIND_COUNT = len(KINDS)
NO_RACK = -1

MAX_ANSWERS = 8
"""The most answers that a card can have."""
MAX_PARTS = 7
"""The most numbers that a card counts on a rack."""
MAX_TOTAL = MAX_HOLDERS * RACK_SIZE
"""No part of a tally, summed over the racks, is further from 0 than this."""


class CardTables(NamedTuple):
    """What kernels look up about the cards and the racks, under one set of rules. A card is its printed number."""

    tally: Ints
    """``tally[card, rack, part]`` is what a card counts on one rack."""
    answer_terms: Ints
    """A card's answer is the sum over its parts of ``answer_terms[card, part, MAX_TOTAL + total]``."""
    parts: Ints
    """How many parts each card's tally has."""
    kinds: Ints
    """``kinds[rack]`` has the kind of each of its tiles."""
    numbers: Ints
    """For each rack, a bit for each number that it holds."""
    right_call: Ints
    """For each rack, the call that is right."""
    supply: Ints
    """How many tiles there are of each kind."""


@cache
def card_tables(rules: Rules) -> CardTables:
    """The tables for these rules. All callers share them, so they must not be changed."""
    tally = np.zeros((len(CARDS) + 1, len(RACKS), MAX_PARTS), np.int64)
    terms = np.zeros((len(CARDS) + 1, MAX_PARTS, 2 * MAX_TOTAL + 1), np.int64)
    parts = np.zeros(len(CARDS) + 1, np.int64)
    for number in CARDS:
        question = card(number, rules)
        size = parts[number] = len(question.tallies[RACKS[0]])
        tally[number, :, :size] = [question.tallies[rack] for rack in RACKS]
        for part in range(size):
            for total in range(-MAX_TOTAL, MAX_TOTAL + 1):
                answer = question.judge(tuple(total * (other == part) for other in range(size)))
                terms[number, part, MAX_TOTAL + total] = (
                    answer if isinstance(answer, int) else question.answers.index(answer)
                )
        terms[number, 1:size] -= terms[
            number, 0, MAX_TOTAL
        ]  # each part but the first adds only its own effect
    calls = range(len(RACKS)) if rules.name == "colours" else [CODES.index(code_of(rack)) for rack in RACKS]
    return CardTables(
        tally=tally,
        answer_terms=terms,
        parts=parts,
        kinds=np.array([[KINDS.index(tile) for tile in rack] for rack in RACKS]),
        numbers=np.array([sum(1 << number for number in set(code_of(rack))) for rack in RACKS]),
        right_call=np.array(calls),
        supply=np.array(list(SUPPLY.values())),
    )


@bare_kernel
def answers(
    cards: CardTables, number: int, racks: Ints, subjects: int, holder: int, candidates: Ints, out: Ints
) -> None:
    """Write into ``out`` the answer that card ``number`` would get if ``holder`` had each of the candidate racks.

    ``racks`` has each holder's rack. ``subjects`` has a bit for each holder that the card is about, and
    ``holder`` must be one of them.
    """
    tally, terms = cards.tally[number], cards.answer_terms[number]
    out[: len(candidates)] = 0
    for part in range(cards.parts[number]):
        total = MAX_TOTAL
        for other in range(len(racks)):
            if subjects >> other & 1 and other != holder:
                total += tally[racks[other], part]
        for i in range(len(candidates)):
            out[i] += terms[part, total + tally[candidates[i], part]]
