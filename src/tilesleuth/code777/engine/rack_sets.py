"""Sets of racks for compiled code, and the tables that say which racks fit an answer, a stake or a call.

A set is an array of `WORDS` integers, with a bit for each rack. A *question* is something that is asked about one
rack: whether it holds a number, or a card together with what the other racks add to its answer.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from tilesleuth.code777.cards import CARDS
from tilesleuth.code777.engine.cards import (
    MAX_ANSWERS,
    MAX_HOLDERS,
    MAX_PARTS,
    MAX_TOTAL,
    RACK_SIZE,
    CardTables,
    card_tables,
)
from tilesleuth.code777.rules import Rules
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.code777.tiles import NUMBERS, RACKS, SUPPLY, code_of
from tilesleuth.core.arrays import Ints, Record
from tilesleuth.core.compiled import bare_kernel

RACK_COUNT = len(RACKS)
WORDS, WORD_BITS = 4, 63
"""The sign bits are not used."""
CARD_SLOTS = max(CARDS) + 1
NUMBER_SLOTS = max(NUMBERS) + 1
"""Each question below this is whether the rack holds that number."""
MAX_QUESTIONS = 17_000


def as_sets(is_member: NDArray[np.bool_]) -> Ints:
    """Pack the last axis of an array, which has an entry for each rack, into a set."""
    *shape, _ = is_member.shape
    bits = np.zeros((*shape, WORDS, 64), bool)
    for word in range(WORDS):
        part = is_member[..., word * WORD_BITS : (word + 1) * WORD_BITS]
        bits[..., word, : part.shape[-1]] = part
    return np.packbits(bits, axis=-1, bitorder="little").view("<i8")[..., 0].astype(np.int64)


TILES = np.array(list(SUPPLY.values()))
"""How many tiles there are of each kind."""
KINDS_IN = np.array([[KINDS.index(tile) for tile in rack] for rack in RACKS])
"""``KINDS_IN[rack]`` has the kind of each of its tiles. Equal ones stand together."""
COUNTS = np.array([[rack.count(tile) for tile in KINDS] for rack in RACKS])
"""``COUNTS[rack, kind]`` is how many tiles of a kind it has."""
NEEDS = np.array(
    [[rack.count(tile) * (tile not in rack[:at]) for at, tile in enumerate(rack)] for rack in RACKS]
)
"""How many a rack has of each of its `KINDS_IN`, or 0 where that kind has been listed already."""
EVERY_RACK = as_sets(np.ones(RACK_COUNT, bool))
AT_MOST = as_sets(COUNTS.T[:, None] <= np.arange(RACK_SIZE + 1)[:, None])
"""``AT_MOST[kind, count]`` is the set of racks that have no more tiles of that kind."""


class ClueTables(Record):
    """What kernels look up about questions and calls, under one set of rules."""

    right_call: Annotated[Ints, (np.int64, RACK_COUNT)]
    """For each rack, the call that is right."""
    named: Annotated[Ints, (np.int64, (RACK_COUNT, WORDS))]
    """For each call, the set of racks for which it is right."""
    is_personal: Annotated[Ints, (np.int8, CARD_SLOTS)]
    parts: Annotated[Ints, (np.int64, CARD_SLOTS)]
    tally: Annotated[Ints, (np.int8, (CARD_SLOTS, RACK_COUNT, MAX_PARTS))]
    question_terms: Annotated[Ints, (np.int32, (CARD_SLOTS, MAX_PARTS, 2 * MAX_TOTAL + 1))]
    """A card's question is the sum over its parts of ``question_terms[card, part, MAX_TOTAL + the others' total]``."""
    answer: Annotated[Ints, (np.int8, (MAX_QUESTIONS, RACK_COUNT))]
    """``answer[question, rack]``"""
    fitting: Annotated[Ints, (np.int64, (MAX_QUESTIONS, MAX_ANSWERS, WORDS))]
    """``fitting[question, answer]`` is the set of racks that give that answer."""


def clue_tables(rules: Rules) -> ClueTables:
    """The tables for these rules. All callers share them, so they must not be changed."""
    return _clues(Rules(card2=rules.card2, name=rules.name))


@cache
def _clues(rules: Rules) -> ClueTables:
    clues, cards = ClueTables.zeros(1)[0], card_tables(rules)
    clues.right_call[:], clues.parts[:], clues.tally[:] = cards.right_call, cards.parts, cards.tally
    clues.named[:] = as_sets(cards.right_call == np.arange(RACK_COUNT)[:, None])
    clues.answer[:NUMBER_SLOTS] = [[n in code_of(rack) for rack in RACKS] for n in range(NUMBER_SLOTS)]
    count = NUMBER_SLOTS
    for number, card in CARDS.items():
        answers: NDArray[Any] = np.zeros((1, RACK_COUNT), np.int8)
        clues.is_personal[number], clues.question_terms[number, 0] = card.personal, count
        for part, totals, cases, terms in _cases(cards, number):
            clues.question_terms[number, part, MAX_TOTAL + totals] += cases * len(answers)
            answers = (terms[:, None] + answers).reshape(-1, RACK_COUNT)
        clues.answer[count : count + len(answers)] = answers
        count += len(answers)
    for answer in range(MAX_ANSWERS):
        clues.fitting[:, answer] = as_sets(clues.answer == answer)
    return clues


def _cases(cards: CardTables, number: int) -> Iterator[tuple[int, Ints, Ints, NDArray[np.int8]]]:
    """For each part of a card, sort the other racks' possible totals into cases that have the same effect.

    Yields the part, those totals, the case of each, and for each case and rack what the part adds to the answer.
    """
    others = MAX_HOLDERS - 2  # all but the rack in question and the answerer's
    for part in range(cards.parts[number]):
        tally = cards.tally[number, :, part]
        totals = np.arange(others * tally.min(), others * tally.max() + 1)
        terms = cards.answer_terms[number, part, MAX_TOTAL + totals[:, None] + tally].astype(np.int8)
        is_new = np.append(True, (terms[1:] != terms[:-1]).any(axis=1))
        yield part, totals, is_new.cumsum() - 1, terms[is_new]


@bare_kernel
def question_about(clues: ClueTables, card: int, racks: Ints, subjects: int, holder: int) -> int:
    """What a card asks about one holder's rack. ``subjects`` has a bit for each holder that the card is about."""
    question = 0
    for part in range(clues.parts[card]):
        total = MAX_TOTAL
        for other in range(MAX_HOLDERS):
            if subjects >> other & 1 and other != holder:
                total += clues.tally[card, racks[other], part]
        question += clues.question_terms[card, part, total]
    return question


@bare_kernel
def count_bits(word: int) -> int:
    bits = np.uint64(word)
    bits -= bits >> np.uint64(1) & np.uint64(0x5555555555555555)
    bits = (bits & np.uint64(0x3333333333333333)) + (bits >> np.uint64(2) & np.uint64(0x3333333333333333))
    bits = bits + (bits >> np.uint64(4)) & np.uint64(0x0F0F0F0F0F0F0F0F)
    return np.int64(bits * np.uint64(0x0101010101010101) >> np.uint64(56))  # type: ignore[return-value]


@bare_kernel
def list_members(racks: Ints, out: Ints) -> int:
    """Write the racks of a set into ``out``, and return how many there are."""
    count = 0
    for word in range(WORDS):
        bits = racks[word]
        while bits:
            out[count] = word * WORD_BITS + count_bits(~bits & bits - 1)
            bits &= bits - 1
            count += 1
    return count
