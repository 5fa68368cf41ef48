"""How a `Belief` follows a game. It is given each step, and never looks at the rack that is dealt to its own seat."""

import numpy as np

from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.cards import KIND_COUNT, MAX_HOLDERS, MAX_PLAYERS, NO_RACK
from tilesleuth.code777.engine.features import public_features
from tilesleuth.code777.engine.networks import Networks
from tilesleuth.code777.engine.opponents import (
    add_their_clue,
    assess_opponents,
    forget_their_clues,
    lose_our_rack,
    lose_their_rack,
    read_call,
    read_pass,
    read_stake,
    restock_theirs,
    take_from_stock,
)
from tilesleuth.code777.engine.own_rack import (
    forget_clues,
    replace_rack,
    restock,
    restrict,
    take_seen,
    update_odds,
)
from tilesleuth.code777.engine.rack_sets import (
    COUNTS,
    RACK_COUNT,
    TILES,
    WORD_BITS,
    WORDS,
    ClueTables,
    question_about,
)
from tilesleuth.code777.engine.styles import CURVE_TERMS, SHARES, STYLES
from tilesleuth.code777.engine.table import (
    ANSWERED,
    CALLED,
    CLOSED,
    DEALT,
    RESIGNED,
    SHUFFLED,
    STAKED,
    Step,
    Table,
)
from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import bare_kernel, kernel


@kernel
def _unseen(belief: Belief) -> Ints:
    """How many tiles of each kind are on none of the other racks."""
    unseen = np.zeros(KIND_COUNT, np.int64)
    for kind in range(KIND_COUNT):
        unseen[kind] = TILES[kind]
        for holder in range(MAX_HOLDERS):
            unseen[kind] -= COUNTS[belief.racks[holder], kind] if belief.racks[holder] != NO_RACK else 0
    return unseen


@kernel
def start_belief(belief: Belief, table: Table, seat: int, reads: bool) -> None:
    """Start a belief that knows only the other racks: before the deal, or at the start of a turn.

    Unless it ``reads`` the others, its odds are the neutral ones.
    """
    belief.seat, belief.players, belief.has_rack = seat, table.players, table.pile_size < TILES.sum()
    belief.is_assessed = belief.is_round_read = False
    for holder in range(MAX_HOLDERS):
        belief.racks[holder], belief.shown[holder] = NO_RACK if holder == seat else table.racks[holder], False
    unseen = _unseen(belief)
    belief.count = 0
    restock(belief, unseen)
    forget_clues(belief)
    update_odds(belief)
    for other in range(MAX_PLAYERS):
        belief.is_read[other], belief.has_called[other] = (
            reads and other != seat and table.is_in[other],
            False,
        )
        if belief.is_read[other]:
            forget_their_clues(belief, other)
            belief.their_stakes[other] = table.staked[other]
            for term in range(CURVE_TERMS):
                belief.their_curve[other, term] = 0.0
            for kind in range(KIND_COUNT):
                belief.their_stock[other, kind] = (
                    unseen[kind] + belief.has_rack * COUNTS[belief.racks[other], kind]
                )
            for rack in range(RACK_COUNT):
                for each in range(STYLES):
                    belief.their_styles[other, rack, each] = SHARES[each]


@bare_kernel
def _see_deal(belief: Belief, clues: ClueTables, step: Step, has_free_calls: bool) -> None:
    holder = step.holder
    for other in range(belief.players):
        if not belief.is_read[other]:
            continue
        if other == holder:
            if belief.shown[other]:
                take_from_stock(belief, other, belief.racks[other], 1.0)
            elif belief.has_called[other]:
                lose_their_rack(belief, clues, other, belief.their_calls[other])
            forget_their_clues(belief, other)
        elif holder != belief.seat:
            take_from_stock(belief, other, step.detail, 1.0)
        elif belief.has_rack:
            lose_our_rack(belief, other)
    if holder == belief.seat:
        replace_rack(belief)
        belief.is_assessed = belief.is_round_read = False
    else:
        belief.racks[holder] = step.detail
        take_seen(belief, step.detail)
    belief.shown[holder] = False
    if has_free_calls:  # everyone chooses again, with the new tiles in sight
        belief.is_assessed, belief.is_round_read = False, True
        for other in range(belief.players):
            belief.has_called[other] = False


@bare_kernel
def _see_call(belief: Belief, clues: ClueTables, step: Step) -> None:
    seat = step.holder
    assess_opponents(belief, clues)  # before any deal changes what they know
    belief.has_called[seat], belief.shown[seat] = True, step.result == 1
    belief.their_calls[seat] = step.detail
    if seat == belief.seat:
        for word in range(WORDS):
            if step.result:
                belief.possible[word] = (word == step.shown // WORD_BITS) << step.shown % WORD_BITS
            else:
                belief.possible[word] &= ~clues.named[step.detail, word]
    elif belief.is_read[seat] and belief.is_round_read:
        read_call(belief, clues, seat, step.detail)


@bare_kernel
def _see_result(belief: Belief, clues: ClueTables, step: Step) -> None:
    """Take in an answer or a stake."""
    is_card = step.kind == ANSWERED
    subjects = step.subjects if is_card else 1 << step.holder
    if subjects >> belief.seat & 1:
        question = (
            question_about(clues, step.detail, belief.racks, subjects, belief.seat)
            if is_card
            else step.detail
        )
        restrict(belief, clues.fitting[question, step.result])
        update_odds(belief)
    for other in range(belief.players):
        if belief.is_read[other] and subjects >> other & 1:
            if not is_card:
                read_stake(belief, other, step.detail)
            add_their_clue(belief, clues, other, step, is_card)
    belief.waited += is_card
    belief.is_assessed, belief.is_round_read = False, is_card


@kernel
def _update_curves(belief: Belief, table: Table, networks: Networks) -> None:
    for other in range(table.players):
        if belief.is_read[other]:
            features = public_features(table, other)
            for term in range(CURVE_TERMS):
                belief.their_curve[other, term] = 0.0
                for at, value in enumerate(features):
                    belief.their_curve[other, term] += value * networks.curve[at, term]


@kernel
def observe(belief: Belief, table: Table, clues: ClueTables, networks: Networks, step: Step) -> None:
    """Take in a step that the table has just taken. Only the public part of the table is looked at."""
    if step.kind > RESIGNED:
        return
    if step.kind == DEALT:
        _see_deal(belief, clues, step, table.has_free_calls)
    elif step.kind == ANSWERED or step.kind == STAKED:
        _see_result(belief, clues, step)
        _update_curves(belief, table, networks)
    elif step.kind == CALLED:
        _see_call(belief, clues, step)
    elif step.kind == CLOSED:
        for other in range(belief.players):
            if belief.is_read[other] and belief.is_round_read and not belief.has_called[other]:
                assess_opponents(belief, clues)
                read_pass(belief, other)
            belief.has_called[other] = False
        belief.is_assessed = belief.is_round_read = False
    elif step.kind == SHUFFLED:
        unseen = _unseen(belief)
        restock(belief, unseen)
        for other in range(belief.players):
            if belief.is_read[other]:
                restock_theirs(belief, other, unseen)
    else:
        belief.is_read[step.holder] = False
    update_odds(belief)
