"""The cards and racks as arrays for compiled code. They are read off the cards, so no rule is repeated."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tilesleuth.code777.cards import CARDS, card
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.code777.tiles import CODES, RACKS, SUPPLY, code_of
from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import bare_kernel

PARTS = 7
ZERO = 15
"""Where a total of 0 stands in ``judged``."""


class CardTables(NamedTuple):
    tally: Ints
    """``tally[card, rack, part]``"""
    judged: Ints
    """An answer's index in its card's answers is the sum of ``judged[card, part, ZERO + total]``."""
    parts: Ints
    """How many parts each card's tally has."""
    kinds: Ints
    """Each rack's three kinds of tile."""
    numbers: Ints
    """A bit for each number that a rack holds."""
    call: Ints
    """The index of the call that is right for each rack."""
    supply: Ints


@cache
def card_tables(rules: Rules) -> CardTables:
    tally = np.zeros((len(CARDS) + 1, len(RACKS), PARTS), np.int64)
    judged, parts = (
        np.zeros((len(CARDS) + 1, PARTS, 2 * ZERO + 1), np.int64),
        np.zeros(len(CARDS) + 1, np.int64),
    )
    for number in CARDS:
        question = card(number, rules)
        size = parts[number] = len(question.tallies[RACKS[0]])
        tally[number, :, :size] = [question.tallies[rack] for rack in RACKS]
        for part in range(size):
            for total in range(-ZERO, ZERO + 1):
                answer = question.judge(tuple(total * (other == part) for other in range(size)))
                judged[number, part, ZERO + total] = (
                    answer if isinstance(answer, int) else question.answers.index(answer)
                )
        judged[number, 1:size] -= judged[number, 0, ZERO]  # each part but the first adds only its own effect
    calls = range(len(RACKS)) if rules.name == "colours" else [CODES.index(code_of(rack)) for rack in RACKS]
    kinds = [[KINDS.index(tile) for tile in rack] for rack in RACKS]
    numbers = [sum(1 << number for number in set(code_of(rack))) for rack in RACKS]
    return CardTables(tally, judged, parts, *map(np.array, (kinds, numbers, calls, list(SUPPLY.values()))))


@bare_kernel
def answers(
    cards: CardTables, number: int, racks: Ints, subjects: int, own: int, options: Ints, out: Ints
) -> None:
    """A card's answer about the racks with a bit in ``subjects``, for each of the options for rack ``own``."""
    tally, judged = cards.tally[number], cards.judged[number]
    out[: len(options)] = 0
    for part in range(cards.parts[number]):
        total = ZERO
        for rack in range(len(racks)):
            if subjects >> rack & 1 and rack != own:
                total += tally[racks[rack], part]
        for option in range(len(options)):
            out[option] += judged[part, total + tally[options[option], part]]
