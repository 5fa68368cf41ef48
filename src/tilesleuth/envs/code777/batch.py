"""Many games of Code 777 in compiled code, with the observations and actions of `Encoding`.

In the kernels, ``at`` says where each block of an observation starts, and ``act`` where each kind of action does.
"""

from typing import Annotated

import numpy as np

from tilesleuth.code777.engine.cards import (
    MAX_HOLDERS,
    MAX_PLAYERS,
    NO_RACK,
    RACK_SIZE,
    CardTables,
    card_tables,
)
from tilesleuth.code777.engine.rules import (
    ANSWERED,
    CALL,
    CALLED_RIGHT,
    CARD_COUNT,
    DEALT,
    NOTHING,
    OVER,
    REFRESH,
    RULES,
    SHUFFLED,
    TARGET,
    GameState,
    advance,
    caller,
    deal,
    is_automatic,
    new_states,
    play,
    to_move,
)
from tilesleuth.code777.rules import CARD_LIMIT
from tilesleuth.code777.tiles import RACKS
from tilesleuth.code777.view import Phase
from tilesleuth.core.arrays import Int16, Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice
from tilesleuth.envs.arrays import SKIP, Array, Step, copy, fill, place_of, settle, unpack
from tilesleuth.envs.code777.blocks import DUMMY, DUMMY_GOT, KINDS, NOTED, WON_ON, WON_WITH, Actions, Observed
from tilesleuth.envs.code777.fits import (
    RackSets,
    SeatKnowledge,
    narrow_by_answer,
    narrow_by_deal,
    rack_sets,
    write_set,
)
from tilesleuth.envs.code777.observer import PHASES
from tilesleuth.envs.encoding import AnyEncoding

LOG_CARDS, LOG_ANSWERS, LOG_CALLS = range(3)
"""The rows of a game's ``log``, which has a column for each card read, or none if observations have no history.

From `LOG_CALLS` on there is a row of calls for each seat, and then a row of racks dealt for each seat. As in an
observation, answers, calls and racks are counted from 1, and 0 means none.
"""
CALL_PHASE, REFRESH_PHASE = PHASES[Phase.CALL], PHASES[Phase.REFRESH]


class Past(Record):
    """What an observation shows of a game's past, apart from the log. Racks are counted from 1."""

    first: Int16
    """The seat that read first."""
    last_scorer: Int16
    opening: Annotated[Ints, (np.uint8, MAX_HOLDERS)]
    """The first rack of each holder."""
    points: Annotated[Ints, (np.uint8, (MAX_PLAYERS, TARGET * NOTED))]
    """For each seat, its part of the observation's block ``points``."""


class Games:
    """The Code 777 games of a `Batch`."""

    def __init__(self, encoding: AnyEncoding, size: int) -> None:
        players = encoding.players
        self._layout = Observed(**encoding.observations.starts), Actions(**encoding.actions.starts)
        self._lookups = card_tables(RULES), rack_sets()
        self.states = new_states(players, size)
        self.knowledge = np.zeros((size, players), SeatKnowledge.dtype)
        self.pasts = Past.zeros(size)
        self.logs = np.zeros((size, LOG_CALLS + 2 * players, CARD_LIMIT * encoding.history), np.uint8)

    def run(self, start: int, stop: int, dice: Dice, actions: Array, step: Step) -> None:
        scratch = np.zeros(len(RACKS), np.int64)
        _run(
            start, stop, dice, actions, step, *self._layout, *self._lookups,
            self.states, self.knowledge, self.pasts, self.logs, scratch,
        )  # fmt: skip


@bare_kernel
def _run(
    start: int, stop: int, dice: Dice, actions: Array, step: Step, at: Observed, act: Actions,
    cards: CardTables, sets: RackSets, states: Records[GameState], knowledge: Array, pasts: Records[Past],
    logs: Array, scratch: Array,
) -> None:  # fmt: skip
    for game in range(start, stop):
        state, seats, past, log, action = (
            states[game],
            knowledge[game],
            pasts[game],
            logs[game],
            actions[game],
        )
        if action == SKIP:
            continue
        if action >= 0:
            play(state, action if action < act.refresh else state.players + action - act.refresh)
            if is_automatic(state):
                _advance_to_choice(state, cards, sets, dice[game], seats, past, log, scratch)
        over = action >= 0 and state.phase == OVER
        settle(step, game, over, state.winner)
        if over or action < 0:
            deal(state, cards, dice[game])
            _forget_lost(seats)
            past.first, past.points[:], log[:] = state.reader, 0, 0
            _advance_to_choice(state, cards, sets, dice[game], seats, past, log, scratch)
        seat = step.seat[game] = to_move(state)
        out, mask = step.observation[game], step.mask[game]
        fill(out[: at.cards], 0)
        write_set(seats[seat].fits, out[at.fits :])
        _write_state(state, cards.kinds, seats[seat], past.first, seat, at, out)
        if at.opening < at.odds:  # the observation has a history
            _write_past(state, past, log, seat, at, out)
        fill(mask[: act.refresh], state.phase == CALL)
        fill(mask[act.refresh :], state.phase == REFRESH)


@bare_kernel
def _forget_lost(seats: Records[SeatKnowledge]) -> None:
    for seat in range(len(seats)):
        seats[seat].lost_racks = 0
        fill(seats[seat].lost_tiles, 0)


@bare_kernel
def _advance_to_choice(
    state: GameState, cards: CardTables, sets: RackSets, dice: Dice, seats: Records[SeatKnowledge], past: Past,
    log: Array, scratch: Array,
) -> None:  # fmt: skip
    """Go on to the next choice or the end of the game, and note what the seats see on the way."""
    players, called_right = state.players, False
    while is_automatic(state):
        kind, holder, detail = advance(state, cards, dice)
        column = state.cards_read - 1 if log.shape[1] else -1
        if kind == DEALT:
            got = state.racks[holder] + 1
            if detail == NO_RACK:
                past.opening[holder] = got
            elif holder >= players:
                point = past.points[past.last_scorer, (state.scores[past.last_scorer] - 1) * NOTED :]
                point[DUMMY], point[DUMMY_GOT] = holder, got
            else:
                if column >= 0:
                    log[LOG_CALLS + players + holder, column] = got
                if not called_right:  # a wrong call does not show the rack to its owner
                    seats[holder].lost_racks += 1
                    for tile in range(RACK_SIZE):
                        seats[holder].lost_tiles[cards.kinds[detail, tile]] += 1
            narrow_by_deal(state, cards.kinds, sets.within, seats, holder)
        elif kind == ANSWERED:
            if column >= 0:
                log[LOG_CARDS, column], log[LOG_ANSWERS, column] = state.card, state.answer[0] + 1
            narrow_by_answer(state, cards, sets, seats, scratch)
        elif kind == SHUFFLED:
            _forget_lost(seats)
        elif kind != NOTHING:
            called_right = kind == CALLED_RIGHT
            if column >= 0:
                log[LOG_CALLS + holder, column] = detail + 1
            if called_right:
                past.last_scorer = holder
                point = past.points[holder, (state.scores[holder] - 1) * NOTED :]
                point[WON_ON], point[WON_WITH] = state.cards_read, state.racks[holder] + 1


@bare_kernel
def _place(holder: int, viewer: int, players: int) -> int:
    """A holder as an observation numbers it: the seats counted from the viewer, then the dummies."""
    return place_of(holder, viewer, players) if holder < players else holder


@bare_kernel
def _write_state(
    state: GameState, kinds: Array, known: SeatKnowledge, first: int, viewer: int, at: Observed, out: Array
) -> None:
    """Write the present position into a cleared observation."""
    players = state.players
    for holder in range(state.holders):
        if holder != viewer:
            start = at.racks + (_place(holder, viewer, players) - 1) * KINDS
            for tile in range(RACK_SIZE):
                out[start + kinds[state.racks[holder], tile]] += 1
    for kind in range(KINDS):
        out[at.out + kind] = state.out[kind] - known.lost_tiles[kind]
    unpack(state.deck, CARD_COUNT, out[at.deck :])
    out[at.lost], out[at.pile], out[at.cards_read] = known.lost_racks, state.pile_size, state.cards_read
    out[at.first + place_of(first, viewer, players)] = 1
    out[at.reader + place_of(state.reader, viewer, players)] = 1
    out[at.card + state.card - 1] = out[at.answer + state.answer[0]] = 1
    calling = state.phase == CALL
    out[at.phase + (CALL_PHASE if calling else REFRESH_PHASE)] = 1
    for position in range(players):
        seat = caller(state, position)
        out[at.scores + place_of(seat, viewer, players)] = state.scores[seat]
        if (position < state.callers_done) == calling:  # it is sealed already, or not yet resolved
            out[at.sealed + place_of(seat, viewer, players)] = 1
            if seat == viewer:
                out[at.own_seal] = state.seals[viewer] + 1


@bare_kernel
def _write_past(state: GameState, past: Past, log: Array, viewer: int, at: Observed, out: Array) -> None:
    """Write the history into an observation, without the racks that were dealt to the viewer."""
    players = state.players
    copy(log[LOG_CARDS], out[at.cards :])
    copy(log[LOG_ANSWERS], out[at.answers :])
    for holder in range(state.holders):
        place = _place(holder, viewer, players)
        if place:
            out[at.opening + place - 1] = past.opening[holder]
        if holder < players:
            if state.scores[holder]:
                copy(past.points[holder], out[at.points + place * TARGET * NOTED :])
            copy(log[LOG_CALLS + holder], out[at.calls + place * CARD_LIMIT :])
            if place:
                copy(log[LOG_CALLS + players + holder], out[at.dealt + (place - 1) * CARD_LIMIT :])
