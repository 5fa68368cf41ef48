"""Keeps track, in compiled games, of the racks that fit all that a seat has seen: the observation's block ``fits``.

A set of racks is an array of `WORDS` integers here, with a bit for each rack.
"""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.engine.cards import KIND_COUNT, RACK_SIZE, CardTables
from tilesleuth.code777.engine.rules import RULES, GameState, answers_with
from tilesleuth.code777.solver.clues import by_tally
from tilesleuth.code777.tiles import RACKS
from tilesleuth.core.arrays import Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.envs.arrays import Array, fill, unpack
from tilesleuth.envs.code777.observer import WITHIN

WORD_BITS = 64
RACK_COUNT = len(RACKS)
WORDS = -(-RACK_COUNT // WORD_BITS)


class SeatKnowledge(Record):
    """What one seat knows that the others need not."""

    fits: Annotated[Ints, (np.int64, WORDS)]
    """The set of racks that it may hold."""
    lost_tiles: Annotated[Ints, (np.uint8, KIND_COUNT)]
    """How many tiles of each kind it has lost to wrong calls, and so not seen, since the last shuffle."""
    lost_racks: Annotated[int, np.uint8]


class RackSets(NamedTuple):
    """The sets of racks that kernels look up."""

    within: Array
    """``within[kind, count]`` is the set of racks that have at most so many tiles of a kind."""
    alike: Array
    """Sets of racks that a card cannot tell apart. A card's sets run from ``starts[card]`` up to the next card's."""
    examples: Array
    """One rack from each of those sets."""
    starts: Array


def _words(sets: Iterable[int]) -> Array:
    """Convert sets from the single integers that `clues` uses."""
    return np.array(
        [np.frombuffer(racks.to_bytes(WORDS * WORD_BITS // 8, "little"), "<i8") for racks in sets], np.int64
    )


@cache
def rack_sets() -> RackSets:
    by_card = [[], *(list(by_tally(card(number, RULES)).values()) for number in RULES.cards)]
    alike = [racks for sets in by_card for racks in sets]
    return RackSets(
        within=np.array([_words(sets) for sets in WITHIN]),
        alike=_words(alike),
        examples=np.array([racks.bit_length() - 1 for racks in alike]),
        starts=np.cumsum([0, *map(len, by_card)]),
    )


@bare_kernel
def write_set(racks: Array, out: Array) -> None:
    """Write a set into a cleared array, as an entry of 0 or 1 for each rack."""
    for word in range(WORDS):
        unpack(racks[word], min(WORD_BITS, RACK_COUNT - WORD_BITS * word), out[WORD_BITS * word :])


@bare_kernel
def narrow_by_deal(
    state: GameState, kinds: Array, within: Array, seats: Records[SeatKnowledge], holder: int
) -> None:
    """Update each seat's set after a deal to ``holder``. A seat that was dealt to starts again from all racks."""
    new = kinds[state.racks[holder]]
    dealt_seats = min(state.players, holder + 1) if state.cards_read == 0 else state.players
    for seat in range(dealt_seats):
        own, known = kinds[state.racks[seat]], seats[seat]
        if seat == holder:
            fill(known.fits, -1)
            for kind in range(KIND_COUNT):
                _narrow_by_supply(state, within, known, own, kind)
        else:
            for tile in range(RACK_SIZE):
                _narrow_by_supply(state, within, known, own, new[tile])


@bare_kernel
def _narrow_by_supply(state: GameState, within: Array, known: SeatKnowledge, own: Array, kind: int) -> None:
    """A seat can hold no more tiles of a kind than it has not seen. ``own`` has the kinds on its rack."""
    unseen = state.pile[kind] + known.lost_tiles[kind]
    for tile in range(RACK_SIZE):
        unseen += own[tile] == kind
    fits, allowed = known.fits, within[kind, unseen]
    for word in range(WORDS):
        fits[word] &= allowed[word]


@bare_kernel
def narrow_by_answer(
    state: GameState, cards: CardTables, sets: RackSets, seats: Records[SeatKnowledge], scratch: Array
) -> None:
    """Take out of each seat's set the racks that would have got another answer. ``scratch`` has room for all racks."""
    first, last = sets.starts[state.card], sets.starts[state.card + 1]
    for seat in range(state.players):
        if seat != state.reader:
            fits = seats[seat].fits
            answers_with(state, cards, seat, sets.examples[first:last], scratch)
            for i in range(last - first):
                all_if_wrong, alike = -int(scratch[i] != state.answer[0]), sets.alike[first + i]
                for word in range(WORDS):
                    fits[word] &= ~(alike[word] & all_if_wrong)
