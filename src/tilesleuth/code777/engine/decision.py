"""Chooses between calling and passing: read the opponents, then weigh calling now against waiting."""

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.engine.cards import NO_RACK, card_tables
from tilesleuth.code777.engine.opponents import read_opponents
from tilesleuth.code777.engine.race import HORIZON, Futures, Rival, win_chance_by_waiting, win_chances
from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.solver.belief import RACK_INDEX
from tilesleuth.code777.solver.clues import rack_start
from tilesleuth.code777.solver.odds import belief_of
from tilesleuth.code777.view import View

HOPELESS = 0.12
"""If the best call has less than this chance by neutral odds, we pass without reading the opponents."""
PASS_BELOW, CALL_FROM = 0.35, 0.6
"""The race is only a model, so it decides only between these chances, or when someone needs just one point."""
STUCK_AFTER = 40
"""After this many events on one rack the cards have little more to tell, so no chance is too low to consider."""

PACE = {2: 32.0, 3: 22.0, 4: 20.0, 5: 19.0}
"""Our pace in the race, by the number of players. It is tuned, and is about twice the time that a point really
takes: looking ahead leaves out what later deals and calls will tell us, and what a call tells the others."""
RIVALS_FACTOR = 1.2
"""The rivals' pace, as a multiple of ours."""
COLOURS_FACTOR, STAKES_FACTOR = 1.2, 0.6
"""A point takes longer if colours must be named, and less long if there are stakes."""
TIME_PER_BIT = 0.2
"""The part of its pace that a rival needs for each bit that it is missing."""


def _still_in(view: View) -> list[int]:
    return [seat for seat in range(view.players) if seat not in view.resigned]


def _our_pace(view: View) -> float:
    colours = COLOURS_FACTOR if view.rules.name == "colours" else 1
    return PACE[len(_still_in(view))] * colours * (STAKES_FACTOR if view.rules.tokens else 1)


def _sample_futures(view: View, samples: int, rng: np.random.Generator) -> Futures:
    """Shuffle the rest of the deck and a new deck after it, and pick any answerers that are chosen at random."""
    decks = [rng.permuted(np.tile(deck, (samples, 1)), axis=1) for deck in (view.deck, view.rules.cards)]
    numbers = np.hstack(decks)[:, :HORIZON]
    seats = np.array(_still_in(view))
    turns = np.tile(seats.searchsorted(view.reader, "right") + np.arange(HORIZON), (samples, 1))
    readers = answerers = seats[turns % len(seats)]
    if view.rules.answerer == "chosen":
        answerers = seats[(turns + rng.integers(1, len(seats), turns.shape)) % len(seats)]
    personal = np.isin(numbers, [number for number in view.rules.cards if card(number, view.rules).personal])
    subjects = np.where(personal, 1 << readers, (1 << len(view.racks)) - 1 - (1 << answerers))
    return Futures(np.ascontiguousarray(numbers, np.int64), np.ascontiguousarray(subjects, np.int64))


def choose_move(view: View, effort: int, seed: int) -> Move:
    """A call or a pass, for a seat that is due to make one.

    ``effort`` orders of the coming cards are sampled, and at least 16. The same arguments always give the same move.
    """
    belief, cards = belief_of(view), card_tables(view.rules)
    stuck = len(view.events) - rack_start(view) >= STUCK_AFTER
    if np.bincount(cards.right_call, belief.odds()).max() < HOPELESS and not stuck:
        return PASS
    seat, rng = belief.seat, np.random.default_rng(seed)
    reading = read_opponents(view, effort, rng)
    call_odds = np.bincount(cards.right_call[reading.racks], reading.odds)
    call, chance = Call(view.rules.possible_calls[int(call_odds.argmax())]), call_odds.max()

    pace, needed = _our_pace(view), [view.rules.target - score for score in view.scores]
    their_pace = RIVALS_FACTOR * pace
    rivals = [
        Rival(needed[other], their_pace * TIME_PER_BIT * (1 + bits) if bits > 0.05 else 0.0)
        for other, bits in enumerate(reading.odds @ reading.missing_bits)
        if other != seat and other not in view.resigned
    ]
    if chance >= CALL_FROM and min(needed[other] for other in _still_in(view)) > 1:
        return call
    if chance < PASS_BELOW and all(rival.points_needed > 1 for rival in rivals) and not stuck:
        return PASS

    wins = win_chances(needed[seat], pace, rivals, their_pace)
    racks = np.array([RACK_INDEX[rack] if rack else NO_RACK for rack in view.racks])
    futures = _sample_futures(view, max(16, effort), rng)
    by_waiting = win_chance_by_waiting(cards, racks, seat, reading.racks, reading.odds, futures, wins)
    by_calling = chance * wins.if_right[0] + (1 - chance) * wins.if_wrong[0]
    return PASS if by_calling < by_waiting - 1e-12 else call
