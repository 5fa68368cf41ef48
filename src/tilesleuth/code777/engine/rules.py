"""The ``standard`` rules again, compiled, for batches of games. Tests play them beside the plain rules.

A game is one `GameState`, and `cards` says how things are numbered in it. After `deal` and after each `play`, call
`advance` until the game no longer `is_automatic`. Nothing here checks that a move is legal.
"""

from itertools import permutations
from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.code777.engine.cards import (
    KIND_COUNT,
    MAX_HOLDERS,
    MAX_PLAYERS,
    NO_RACK,
    RACK_SIZE,
    CardTables,
    answers,
)
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.code777.tiles import CODES, RACKS
from tilesleuth.core.arrays import Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice, roll

RULES = Rules()
"""The options that are compiled in."""
TARGET, RESHUFFLE, CARD_COUNT = RULES.target, RULES.reshuffle, len(RULES.cards)
FULL_DECK = (1 << CARD_COUNT) - 1

PASS = len(CODES)
"""The choice to make no call."""
NO_SEAT = -1

CALL, REFRESH, OVER, DEAL, DRAW, RESOLVE, REPLACE = range(7)
"""The phases. Those after `OVER` need no player."""
NOTHING, DEALT, SHUFFLED, ANSWERED, CALLED_WRONG, CALLED_RIGHT = range(6)
"""The kinds of `Event`."""


class GameState(Record):
    """All of one game, hidden or not."""

    players: int
    holders: int
    """How many racks are on the table, the dummies' included."""
    phase: int
    reader: int
    """The seat on turn."""
    callers_done: int
    """How many seats have sealed their choice in this round, or in phase `RESOLVE`, have had it resolved."""
    due: int
    """The holder that is dealt to next."""
    dummy_due: bool
    """Whether a dummy gets a new rack after that, as it does after a right call."""
    card: int
    """The card of this turn."""
    answer: Annotated[Ints, (np.int64, (1,))]
    """Its answer, as an array of one so that `answers` can write it."""
    cards_read: int
    deck: int
    """Bit ``card - 1`` is set for each card that is still to come."""
    pile_size: int
    winner: int
    """`NO_SEAT` until someone has won, and in a game that has reached the card limit."""
    racks: Annotated[Ints, (np.int64, MAX_HOLDERS)]
    scores: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    seals: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """Each seat's latest call, or `PASS`."""
    pile: Annotated[Ints, (np.int64, KIND_COUNT)]
    """How many tiles of each kind are left to deal."""
    out: Annotated[Ints, (np.int64, KIND_COUNT)]
    """How many tiles of each kind have gone out of play since the last shuffle."""


class Event(NamedTuple):
    """What one step of `advance` did."""

    kind: int
    holder: int
    """Who was dealt to, or who called."""
    detail: int
    """For a deal, the rack that was replaced, or `NO_RACK` in the opening. For a call, what was called."""


_RACK_OF_KINDS = np.zeros((KIND_COUNT,) * RACK_SIZE, np.uint8)
for _index, _rack in enumerate(RACKS):
    for _kinds in permutations(map(KINDS.index, _rack)):
        _RACK_OF_KINDS[_kinds] = _index


def new_states(players: int, size: int) -> Records[GameState]:
    """States for ``size`` games that are not yet dealt."""
    states = GameState.zeros(size)
    states["players"].fill(players)
    states["holders"].fill(RULES.racks(players))
    return states


@bare_kernel
def is_automatic(state: GameState) -> bool:
    """Whether the next step is for `advance` to take."""
    return state.phase > OVER


@bare_kernel
def caller(state: GameState, position: int) -> int:
    """The seat at a position in the order of calls, which goes counter-clockwise and ends with the reader."""
    seat = state.reader - 1 - position
    return seat + state.players * (seat < 0)


@bare_kernel
def to_move(state: GameState) -> int:
    return caller(state, state.callers_done) if state.phase == CALL else state.reader


@bare_kernel
def deal(state: GameState, cards: CardTables, dice: Dice) -> None:
    """Start a new game, with a random first reader. The racks then come one by one from `advance`."""
    state.phase, state.reader, state.winner, state.deck = DEAL, roll(dice, state.players), NO_SEAT, FULL_DECK
    state.callers_done = state.due = state.cards_read = state.pile_size = 0
    state.dummy_due = False
    for seat in range(MAX_PLAYERS):
        state.scores[seat] = state.seals[seat] = 0
    for kind in range(KIND_COUNT):
        state.pile[kind], state.out[kind] = cards.supply[kind], 0
        state.pile_size += cards.supply[kind]


@bare_kernel
def play(state: GameState, choice: int) -> None:
    """Make a legal move for the seat to move: a call or `PASS`, or in phase `REFRESH`, the dummy to deal to."""
    if state.phase == REFRESH:
        state.due, state.phase = choice, REPLACE
        return
    state.seals[to_move(state)] = choice
    state.callers_done += 1
    if state.callers_done == state.players:
        state.callers_done, state.phase = 0, RESOLVE


@bare_kernel
def _take_tile(state: GameState, dice: Dice) -> int:
    """Take a random tile from the pile, and return its kind."""
    left, kind = roll(dice, state.pile_size), 0
    for passed in range(KIND_COUNT):  # without a branch, which the processor would often mispredict
        left -= state.pile[passed]
        kind += left >= 0
    state.pile[kind] -= 1
    state.pile_size -= 1
    return kind


@bare_kernel
def _take_card(state: GameState, dice: Dice) -> int:
    """Take a random card from the deck. Taking the last one makes the deck whole again."""
    while True:
        index = roll(dice, CARD_COUNT)
        if state.deck >> index & 1:
            state.deck = state.deck ^ 1 << index or FULL_DECK
            return index + 1


@bare_kernel
def _deal_rack(state: GameState, kinds: Ints, dice: Dice) -> Event:
    """Deal the rack that is due, or only shuffle if the pile is too small."""
    holder = state.due
    if state.pile_size <= RESHUFFLE:
        for kind in range(KIND_COUNT):
            state.pile[kind] += state.out[kind]
            state.pile_size += state.out[kind]
            state.out[kind] = 0
        return Event(SHUFFLED, 0, 0)
    old = state.racks[holder]
    state.racks[holder] = _RACK_OF_KINDS[
        _take_tile(state, dice), _take_tile(state, dice), _take_tile(state, dice)
    ]
    if state.phase == DEAL:
        state.due += 1
        state.phase = DRAW if state.due == state.holders else DEAL
        return Event(DEALT, holder, NO_RACK)
    for tile in range(RACK_SIZE):
        state.out[kinds[old, tile]] += 1
    state.phase = RESOLVE
    if state.dummy_due:
        state.dummy_due, state.due = False, state.players
        state.phase = REFRESH if state.holders - state.players > 1 else REPLACE
    return Event(DEALT, holder, old)


@bare_kernel
def _resolve(state: GameState, right_call: Ints) -> Event:
    """Open the next seal, or end the turn if none is left."""
    if state.callers_done == state.players:
        state.callers_done, state.reader = 0, (state.reader + 1) % state.players
        state.phase = OVER if state.cards_read >= CARD_LIMIT else DRAW
        return Event(NOTHING, 0, 0)
    seat = caller(state, state.callers_done)
    call = state.seals[seat]
    state.callers_done += 1
    if call == PASS:
        return Event(NOTHING, 0, 0)
    state.due, state.phase = seat, REPLACE
    if call != right_call[state.racks[seat]]:
        return Event(CALLED_WRONG, seat, call)
    state.scores[seat] += 1
    state.dummy_due = state.holders > state.players
    if state.scores[seat] == TARGET:
        state.winner, state.phase = seat, OVER
    return Event(CALLED_RIGHT, seat, call)


@bare_kernel
def answers_with(state: GameState, cards: CardTables, holder: int, candidates: Ints, out: Ints) -> None:
    """Write into ``out`` what this turn's answer would be with each candidate rack at a holder, not the reader."""
    answers(cards, state.card, state.racks[: state.holders], ~(1 << state.reader), holder, candidates, out)


@bare_kernel
def advance(state: GameState, cards: CardTables, dice: Dice) -> Event:
    """Take one step that is no player's choice: a deal, a shuffle, a card with its answer, or a seal's opening."""
    if state.phase == RESOLVE:
        return _resolve(state, cards.right_call)
    if state.phase != DRAW:
        return _deal_rack(state, cards.kinds, dice)
    state.card, state.phase = _take_card(state, dice), CALL
    state.cards_read += 1
    seen = 1 if state.reader == 0 else 0  # any holder but the reader, with its real rack as the one candidate
    answers_with(state, cards, seen, state.racks[seen : seen + 1], state.answer)
    return Event(ANSWERED, 0, 0)
