"""Many games of Code 777 in compiled code, with the observations and actions of `Encoding`."""

import numpy as np

from tilesleuth.code777.engine import rules as c
from tilesleuth.code777.engine.cards import CardTables, card_tables
from tilesleuth.code777.engine.rules import advance, answers_with, begin, caller, choose, racks_in, to_move
from tilesleuth.code777.rules import CARD_LIMIT
from tilesleuth.code777.tiles import RACKS
from tilesleuth.code777.view import Phase
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice
from tilesleuth.envs.arrays import Array, Step, copy, fill, place_of, settle, unpack
from tilesleuth.envs.code777.blocks import DUMMY, DUMMY_GOT, KINDS, NOTED, WON_ON, WON_WITH, Actions, Observed
from tilesleuth.envs.code777.fits import WORDS, RackSets, rack_sets, spread
from tilesleuth.envs.code777.observer import PHASES
from tilesleuth.envs.encoding import AnyEncoding

CARDS, ANSWERS, CALLS = range(3)
"""The lines of ``log``, with an entry for each card. Each seat has one of calls, then each one of deals."""
FIRST, LAST_POINT, OPENING, POINTS = 0, 1, 2, 7
"""The entries of ``notes``. OPENING has one for each rack, and POINTS is laid out as in an observation."""
POINTS_EACH = c.TARGET * NOTED
CALL_PHASE, REFRESH_PHASE = PHASES[Phase.CALL], PHASES[Phase.REFRESH]


class Games:
    def __init__(self, encoding: AnyEncoding, size: int) -> None:
        players = encoding.players
        self._constants = (
            Observed(**encoding.observations.starts),
            Actions(**encoding.actions.starts),
            card_tables(c.RULES),
            rack_sets(),
        )
        self._state = (
            np.zeros((size, c.SIZE), np.int64),
            np.zeros((size, players, WORDS), np.int64),
            np.zeros((size, players, KINDS + 1), np.uint8),
            np.zeros((size, POINTS + players * POINTS_EACH), np.uint8),
            np.zeros((size, CALLS + 2 * players, CARD_LIMIT * encoding.history), np.uint8),
        )

    def run(self, start: int, stop: int, dice: Dice, actions: Array, step: Step) -> None:
        _run(start, stop, dice, actions, step, *self._constants, *self._state, np.zeros(len(RACKS), np.int64))


@bare_kernel
def _run(
    start: int, stop: int, dice: Dice, actions: Array, step: Step, at: Observed, act: Actions,
    cards: CardTables, sets: RackSets, games: Array, all_fits: Array, all_lost: Array, all_notes: Array, logs: Array,
    scratch: Array,
) -> None:  # fmt: skip
    """``lost`` has, for each seat, the tiles that went out of play unseen by it, and then how many racks."""
    players = all_fits.shape[1]
    for index in range(start, stop):
        game, fits, lost, notes, log = (
            games[index],
            all_fits[index],
            all_lost[index],
            all_notes[index],
            logs[index],
        )
        action = actions[index]
        if action >= 0:
            choose(game, action if action < act.refresh else players + action - act.refresh)
            if game[c.PHASE] > c.OVER:
                _run_on(game, cards, sets, dice[index], fits, lost, notes, log, scratch)
        over = action >= 0 and game[c.PHASE] == c.OVER
        settle(step, index, over, game[c.WINNER])
        if over or action < 0:
            begin(game, cards, dice[index], players)
            lost[:], notes[:], log[:] = 0, 0, 0
            notes[FIRST] = game[c.READER]
            _run_on(game, cards, sets, dice[index], fits, lost, notes, log, scratch)
        seat = step.seat[index] = to_move(game)
        out, mask = step.observation[index], step.mask[index]
        fill(out[: at.cards], 0)
        spread(fits[seat], out[at.fits :])
        _write_position(game, cards.kinds, lost[seat], notes[FIRST], seat, at, out)
        if at.opening < at.odds:
            _write_past(game, notes, log, seat, at, out)
        fill(mask[: act.refresh], game[c.PHASE] == c.CALL)
        fill(mask[act.refresh :], game[c.PHASE] == c.REFRESH)


@bare_kernel
def _run_on(
    game: Array, cards: CardTables, sets: RackSets, dice: Dice, fits: Array, lost: Array, notes: Array, log: Array,
    scratch: Array,
) -> None:  # fmt: skip
    """Go on to the next choice, and note what the seats see on the way."""
    players, shown = game[c.PLAYERS], False
    while game[c.PHASE] > c.OVER:
        event, seat, detail = advance(game, cards, dice)
        card = game[c.CARDS_READ] - 1 if log.shape[1] else -1
        if event == c.DEALT:
            got = game[c.HELD + seat] + 1
            if detail < 0:
                notes[OPENING + seat] = got
            elif seat >= players:
                notes[notes[LAST_POINT] + DUMMY], notes[notes[LAST_POINT] + DUMMY_GOT] = seat, got
            else:
                if card >= 0:
                    log[CALLS + players + seat, card] = got
                if not shown:
                    lost[seat, KINDS] += 1
                    for tile in range(3):
                        lost[seat, cards.kinds[detail, tile]] += 1
            _fit_deal(game, cards.kinds, sets.within, fits, lost, seat)
        elif event == c.ANSWERED:
            if card >= 0:
                log[CARDS, card], log[ANSWERS, card] = game[c.CARD], game[c.ANSWER] + 1
            _fit_answer(game, cards, sets, fits, scratch)
        elif event == c.SHUFFLED:
            lost[:] = 0
        elif event != c.NOTHING:
            shown = event == c.CALLED_RIGHT
            if card >= 0:
                log[CALLS + seat, card] = detail + 1
            if shown:
                point = notes[LAST_POINT] = POINTS + seat * POINTS_EACH + (game[c.SCORES + seat] - 1) * NOTED
                notes[point + WON_ON], notes[point + WON_WITH] = game[c.CARDS_READ], game[c.HELD + seat] + 1


@bare_kernel
def _fit_deal(game: Array, kinds: Array, within: Array, fits: Array, lost: Array, rack: int) -> None:
    """No seat holds more tiles of a kind than it fails to see elsewhere."""
    new = kinds[game[c.HELD + rack]]
    for seat in range(min(game[c.PLAYERS], rack + 1) if game[c.CARDS_READ] == 0 else game[c.PLAYERS]):
        own, fit, unseen = kinds[game[c.HELD + seat]], fits[seat], lost[seat]
        if seat == rack:
            fill(fit, -1)
            for kind in range(KINDS):
                _limit(fit, within[kind], game[c.IN_PILE + kind] + unseen[kind], own, kind)
        else:
            for tile in range(3):
                kind = new[tile]
                _limit(fit, within[kind], game[c.IN_PILE + kind] + unseen[kind], own, kind)


@bare_kernel
def _limit(fits: Array, within: Array, elsewhere: int, own: Array, kind: int) -> None:
    allowed = within[elsewhere + (own[0] == kind) + (own[1] == kind) + (own[2] == kind)]
    fits[0], fits[1], fits[2], fits[3] = (
        fits[0] & allowed[0], fits[1] & allowed[1], fits[2] & allowed[2], fits[3] & allowed[3]
    )  # fmt: skip


@bare_kernel
def _fit_answer(game: Array, cards: CardTables, sets: RackSets, fits: Array, answers: Array) -> None:
    first, last = sets.starts[game[c.CARD]], sets.starts[game[c.CARD] + 1]
    for seat in range(game[c.PLAYERS]):
        if seat != game[c.READER]:
            answers_with(game, cards, seat, sets.examples[first:last], answers)
            for option in range(last - first):
                wrong, alike = -int(answers[option] != game[c.ANSWER]), sets.alike[first + option]
                for word in range(WORDS):
                    fits[seat, word] &= ~(alike[word] & wrong)


@bare_kernel
def _place(rack: int, seat: int, players: int) -> int:
    return place_of(rack, seat, players) if rack < players else rack


@bare_kernel
def _write_position(
    game: Array, kinds: Array, lost: Array, first: int, seat: int, at: Observed, out: Array
) -> None:
    players = game[c.PLAYERS]
    for rack in range(racks_in(game)):
        if rack != seat:
            start = at.racks + (_place(rack, seat, players) - 1) * KINDS
            for tile in range(3):
                out[start + kinds[game[c.HELD + rack], tile]] += 1
    for kind in range(KINDS):
        out[at.out + kind] = game[c.OUT + kind] - lost[kind]
    unpack(game[c.DECK], c.CARDS, out[at.deck :])
    out[at.lost], out[at.pile], out[at.cards_read] = lost[KINDS], game[c.PILE], game[c.CARDS_READ]
    out[at.first + place_of(first, seat, players)] = 1
    out[at.reader + place_of(game[c.READER], seat, players)] = 1
    out[at.card + game[c.CARD] - 1] = out[at.answer + game[c.ANSWER]] = 1
    calling = game[c.PHASE] == c.CALL
    out[at.phase + (CALL_PHASE if calling else REFRESH_PHASE)] = 1
    for position in range(players):
        other = caller(game, position)
        out[at.scores + place_of(other, seat, players)] = game[c.SCORES + other]
        if (position < game[c.CALLER]) == calling:  # it is sealed already, or not yet resolved
            out[at.sealed + place_of(other, seat, players)] = 1
            if other == seat:
                out[at.own_seal] = game[c.SEALS + seat] + 1


@bare_kernel
def _write_past(game: Array, notes: Array, log: Array, seat: int, at: Observed, out: Array) -> None:
    players = game[c.PLAYERS]
    copy(log[CARDS], out[at.cards :])
    copy(log[ANSWERS], out[at.answers :])
    for rack in range(racks_in(game)):
        place = _place(rack, seat, players)
        if place:
            out[at.opening + place - 1] = notes[OPENING + rack]
        if rack < players:
            if game[c.SCORES + rack]:
                copy(
                    notes[POINTS + rack * POINTS_EACH :][:POINTS_EACH], out[at.points + place * POINTS_EACH :]
                )
            copy(log[CALLS + rack], out[at.calls + place * CARD_LIMIT :])
            if place:
                copy(log[CALLS + players + rack], out[at.dealt + (place - 1) * CARD_LIMIT :])
