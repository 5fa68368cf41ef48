"""The rules for every option, compiled, for playing positions on. Tests play them beside the plain rules.

A game is a `Table` that takes in `Step`s, as a ``State`` takes in events. `cards` says how things are numbered. A
table that follows a seat's view has `NO_RACK` for that seat's rack, and its ``pile`` and ``out`` mean nothing.
Nothing here checks that a move is legal, and there is no limit on the number of cards.
"""

from itertools import permutations
from typing import Annotated

import numpy as np

from tilesleuth.code777.engine.cards import KIND_COUNT, MAX_HOLDERS, MAX_PLAYERS, NO_RACK, RACK_SIZE
from tilesleuth.code777.engine.rack_sets import KINDS_IN, NUMBER_SLOTS, TILES, ClueTables, question_about
from tilesleuth.code777.rules import Rules
from tilesleuth.core.arrays import Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.core.dice import Dice, roll

PASS, UNDECIDED = -1, -2
"""The move that makes no call or stake, and what stands in for a choice that is not made or not known."""
NO_SEAT = -1

STAKE, ASK, CALL, REFRESH, OVER, DEAL, DRAW, ANSWER, RESOLVE, REPLACE = range(10)
"""The phases. Those before `OVER` wait for a move."""
DEALT, SHUFFLED, STAKED, ANSWERED, CALLED, CLOSED, RESIGNED, DECLINED, DREW, SEALED, CHOSE_DUMMY = range(11)
"""The kinds of `Step`. `CLOSED` ends a round of calls. Those after `RESIGNED` tell nobody about a rack."""

CARD_DICE, TILE_DICE, MOVE_DICE = range(3)
"""A game has a generator for each of these, so that two lines of play from one position get the same cards."""
DICE = 3

_EVERY_NUMBER = (1 << NUMBER_SLOTS) - 2
_RACK_OF_KINDS = np.zeros((KIND_COUNT,) * RACK_SIZE, np.uint8)
for _rack, _kinds in enumerate(KINDS_IN):
    for _order in permutations(_kinds):
        _RACK_OF_KINDS[_order] = _rack


class Step(Record):
    """One thing that happens. Its kind says which of the other fields count."""

    kind: int
    holder: int
    """Who is dealt to, stakes, seals, calls or resigns, or the dummy that is chosen."""
    detail: int
    """The rack that is dealt, the number that is staked on, the card, or the call."""
    result: int
    """A card's answer. For a stake or a call, 1 if it is right and 0 if not."""
    subjects: int
    """For an answer, a bit for each holder that the card is about."""
    shown: int
    """The rack that a right call shows."""


class Table(Record):
    """A game's options and its position."""

    players: int
    holders: int
    target: int
    reshuffle: int
    full_deck: int
    names_colours: bool
    has_free_calls: bool
    chooses_answerer: bool
    has_stakes: bool

    phase: int
    interrupted: int
    """With free calls, the phase that the latest call interrupted."""
    reader: int
    card: int
    deck: int
    """A bit for each card that is still to come."""
    cards_read: int
    last_caller: int
    due: int
    """The holder that is dealt to next."""
    is_dummy_due: bool
    """Whether a dummy gets a new rack after that."""
    winner: int
    seats_in: int
    """How many seats have not resigned."""
    is_in: Annotated[Ints, (np.int8, MAX_PLAYERS)]
    order: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """The seats in the order in which this turn's calls are resolved, those that have resigned among them."""
    scores: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    tokens: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    marks: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    staked: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """For each seat, a bit for each number that it has staked on its rack."""
    pile_size: int
    out_size: int

    # No player may look at the rest.
    seals: Annotated[Ints, (np.int64, MAX_PLAYERS)]
    """Each seat's call that is not yet resolved, or `PASS` or `UNDECIDED`."""
    racks: Annotated[Ints, (np.int64, MAX_HOLDERS)]
    pile: Annotated[Ints, (np.int64, KIND_COUNT)]
    """How many tiles of each kind are left to deal."""
    out: Annotated[Ints, (np.int64, KIND_COUNT)]
    """How many tiles of each kind have gone out of play since the last shuffle."""


def new_table(rules: Rules, players: int, first: int) -> Records[Table]:
    """An array of one table, before the deal."""
    tables = Table.zeros(1)
    deck = sum(1 << card for card in rules.cards)
    for field, value in {
        "players": players,
        "holders": rules.racks(players),
        "target": rules.target,
        "reshuffle": rules.reshuffle,
        "full_deck": deck,
        "names_colours": rules.name == "colours",
        "has_free_calls": rules.calls == "free",
        "chooses_answerer": rules.answerer == "chosen",
        "has_stakes": rules.tokens > 0,
        "phase": DEAL,
        "reader": first,
        "deck": deck,
        "winner": NO_SEAT,
        "seats_in": players,
        "is_in": np.arange(MAX_PLAYERS) < players,
        "tokens": rules.tokens,
        "pile_size": TILES.sum(),
        "racks": NO_RACK,
        "pile": TILES,
    }.items():
        tables[field][0] = value
    return tables


@bare_kernel
def subjects_of(table: Table, clues: ClueTables, card: int, reader: int, answerer: int) -> int:
    """A bit for each holder that a card is about."""
    return 1 << reader if clues.is_personal[card] else (1 << table.holders) - 1 - (1 << answerer)


@bare_kernel
def next_in(table: Table, seat: int) -> int:
    """The first seat that has not resigned, going round from this one."""
    while not table.is_in[seat % table.players]:
        seat += 1
    return seat % table.players


@bare_kernel
def to_move(table: Table) -> int:
    """The first seat that has a move to make, or `NO_SEAT` if every choice of the round is sealed."""
    if table.phase != CALL:
        return table.reader
    for position in range(table.players):
        if table.seals[table.order[position]] == UNDECIDED:
            return int(table.order[position])
    return NO_SEAT


@kernel
def _prepare_round(table: Table, last: int) -> None:
    """Clear the seals, and order the seats: by marks where they count, then counter-clockwise up to ``last``."""
    for position in range(table.players):
        seat, at = (last - 1 - position) % table.players, position
        while at and not table.has_free_calls and table.marks[table.order[at - 1]] < table.marks[seat]:
            table.order[at] = table.order[at - 1]
            at -= 1
        table.order[at], table.seals[seat] = seat, UNDECIDED if table.is_in[seat] else PASS


@kernel
def _begin_turn(table: Table, seat: int) -> None:
    seat = table.reader = next_in(table, seat)
    table.phase = STAKE if table.tokens[seat] and table.staked[seat] != _EVERY_NUMBER else DRAW
    _prepare_round(table, seat)


@bare_kernel
def _dealt(table: Table, holder: int, rack: int) -> None:
    old, table.racks[holder] = table.racks[holder], rack
    table.pile_size -= RACK_SIZE
    for tile in range(RACK_SIZE):
        table.pile[KINDS_IN[rack, tile]] -= rack != NO_RACK
        table.out[KINDS_IN[old, tile]] += old != NO_RACK
    if table.phase == DEAL:
        if table.pile_size + RACK_SIZE * table.holders == TILES.sum():
            _begin_turn(table, table.reader)
        return
    table.out_size += RACK_SIZE
    table.staked[holder] = 0
    if table.is_dummy_due:
        table.is_dummy_due, table.due = False, table.players
        table.phase = REFRESH if table.holders - table.players > 1 else REPLACE
    elif not table.has_free_calls:
        table.phase = RESOLVE
    elif table.interrupted == CALL:
        table.phase = CALL
        _prepare_round(table, table.last_caller)
    elif table.is_in[table.reader]:
        table.phase = table.interrupted
    else:
        _begin_turn(table, table.reader)


@bare_kernel
def _called(table: Table, seat: int, is_right: int) -> None:
    for position in range(table.players):  # whoever comes earlier has had their chance
        table.seals[table.order[position]] = PASS
        if table.order[position] == seat:
            break
    table.interrupted = CALL if table.phase == RESOLVE else table.phase
    table.last_caller, table.due, table.phase = seat, seat, REPLACE
    table.scores[seat] += is_right
    table.is_dummy_due = is_right == 1 and table.holders > table.players
    if table.scores[seat] == table.target:
        table.winner, table.phase = seat, OVER


@bare_kernel
def _resigned(table: Table, seat: int) -> None:
    table.is_in[seat], table.seals[seat] = False, PASS
    table.seats_in -= 1
    if table.seats_in == 1:
        table.winner, table.phase = next_in(table, seat), OVER
    elif seat == table.reader and (table.phase == STAKE or table.phase == DRAW or table.phase == ASK):
        _begin_turn(table, seat)


@kernel
def apply(table: Table, step: Step) -> None:
    """Take in a step that is known to be legal."""
    kind, holder = step.kind, step.holder
    if kind == SEALED:
        table.seals[holder] = step.detail
        if table.has_free_calls and step.detail != PASS:
            table.phase = RESOLVE
    elif kind == DREW:
        table.card, table.deck = step.detail, table.deck ^ 1 << step.detail or table.full_deck
        table.cards_read += 1
        table.phase = ASK if table.chooses_answerer else ANSWER
    elif kind == ANSWERED:
        table.phase = CALL
        _prepare_round(table, table.reader)
    elif kind == CLOSED:
        _begin_turn(table, table.reader + 1)
    elif kind == CALLED:
        _called(table, holder, step.result)
    elif kind == DEALT:
        _dealt(table, holder, step.detail)
    elif kind == SHUFFLED:
        table.pile_size, table.out_size = table.pile_size + table.out_size, 0
        for tile in range(KIND_COUNT):
            table.pile[tile], table.out[tile] = table.pile[tile] + table.out[tile], 0
    elif kind == STAKED:
        table.staked[holder] |= 1 << step.detail
        table.marks[holder] += 1 if step.result else -1
        table.tokens[holder] -= 1 - step.result
        table.phase = DRAW
        _prepare_round(table, holder)
    elif kind == DECLINED:
        table.phase = DRAW
    elif kind == CHOSE_DUMMY:
        table.due, table.phase = holder, REPLACE
    else:
        _resigned(table, holder)
    if to_move(table) == NO_SEAT:
        table.phase = RESOLVE


@bare_kernel
def _random_rack(table: Table, dice: Dice) -> int:
    """Three random tiles of the pile, which is left as it is."""
    first, second = roll(dice, table.pile_size), roll(dice, table.pile_size - 1)
    third = roll(dice, table.pile_size - 2)
    second += second >= first
    third += third >= min(first, second)
    third += third >= max(first, second)
    passed = first_kind = second_kind = third_kind = 0
    for kind in range(KIND_COUNT):
        passed += table.pile[kind]
        first_kind += first >= passed
        second_kind += second >= passed
        third_kind += third >= passed
    return int(_RACK_OF_KINDS[first_kind, second_kind, third_kind])


@kernel
def next_step(table: Table, clues: ClueTables, dice: Dice, seat: int, move: int, step: Step) -> None:
    """Write into ``step`` what happens next. ``seat`` and ``move`` count only in a phase that waits for a move.

    A move is `PASS`, a number to stake on, a seat to ask, a call, or a dummy's holder. ``dice`` has `DICE` generators.
    """
    phase = table.phase
    if phase == CALL:
        step.kind, step.holder, step.detail = SEALED, seat, move
    elif phase == DRAW:
        step.kind, step.detail = DREW, 0
        while not table.deck >> step.detail & 1:
            step.detail = roll(dice[CARD_DICE], 32)
    elif phase in (ASK, ANSWER):
        answerer = move if phase == ASK else table.reader
        step.kind, step.detail = ANSWERED, table.card
        step.subjects = subjects_of(table, clues, table.card, table.reader, answerer)
        holder = table.reader if phase == ASK else (table.reader + 1) % table.holders
        question = question_about(clues, table.card, table.racks, step.subjects, holder)
        step.result = clues.answer[question, table.racks[holder]]
    elif phase == STAKE:
        step.kind, step.holder, step.detail = DECLINED if move == PASS else STAKED, seat, move
        step.result = clues.answer[max(0, move), table.racks[seat]]
    elif phase == REFRESH:
        step.kind, step.holder = CHOSE_DUMMY, move
    elif phase == RESOLVE:
        step.kind = CLOSED
        for position in range(table.players):
            caller = table.order[position]
            if table.seals[caller] >= 0:
                step.kind, step.holder, step.detail = CALLED, caller, table.seals[caller]
                step.result = step.detail == clues.right_call[table.racks[caller]]
                step.shown = table.racks[caller] if step.result else NO_RACK
                break
    elif phase == REPLACE and table.pile_size <= table.reshuffle:
        step.kind = SHUFFLED
    else:
        step.kind, step.holder = (
            DEALT,
            table.due if phase == REPLACE else int(table.racks[: table.holders].argmin()),
        )
        step.detail = _random_rack(table, dice[TILE_DICE])
