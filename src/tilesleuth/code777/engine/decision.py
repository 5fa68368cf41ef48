"""One choice to call or pass: read the others, then weigh calling now against waiting."""

import numpy as np

from tilesleuth.code777.cards import card
from tilesleuth.code777.engine import opponents
from tilesleuth.code777.engine.cards import card_tables
from tilesleuth.code777.engine.race import HORIZON, stakes, worth_of_waiting
from tilesleuth.code777.events import Answered, Called, Dealt, Shuffled, Staked
from tilesleuth.code777.moves import PASS, Call, Move
from tilesleuth.code777.solver.belief import RACK_INDEX, Belief
from tilesleuth.code777.solver.clues import rack_start
from tilesleuth.code777.solver.odds import belief_of
from tilesleuth.code777.view import View
from tilesleuth.core.arrays import Floats, Ints

HOPELESS = 0.12
"""Below this chance of being right, no reading makes a call worth it, unless the deck has run dry."""
PACE = {2: 32.0, 3: 22.0, 4: 20.0, 5: 19.0}
"""The price of a fresh rack in cards, by the number of players. It is tuned, and about twice the time that a point
takes: looking ahead leaves out what later deals and calls will tell us, and what a call tells the others."""
RIVALS_PACE = 1.2
COLOURS_PACE, STAKES_PACE = 1.2, 0.6
"""Naming colours takes longer, and stakes tell more."""
FLOOR, CEILING = 0.35, 0.6
"""The race is only a model. It decides between these odds, and below them once a rival is about to win."""
CARDS_A_BIT = 0.2
"""The part of a fresh rack's time that each missing bit stands for."""

_UNTESTED = np.array([0.4, 0.08, 0.25, 0.12, 0.08, 0.07])
_RISKY = np.array([0.0, 0.15, 0.4, 0.2, 0.1, 0.15])


def _subjects(view: View, number: int, reader: int, answerer: int) -> int:
    return sum(1 << rack for rack in card(number, view.rules).subjects(len(view.racks), reader, answerer))


def _history(view: View) -> tuple[Ints, int, Floats]:
    """The game as `opponents` reads it, the line of our last deal, and what kind of player each seat seems."""
    calls = view.rules.possible_calls
    deals_left = sum(type(event) is Dealt and event.rack == view.seat for event in view.events)
    lines: list[list[int]] = []
    round_line, since, priors = [0] * (opponents.CHOICES + 5), 0, np.tile(_UNTESTED, (view.players, 1))
    for event in view.events:
        line = [0] * opponents.CHOICES + [opponents.PASSED] * 5
        if type(event) is Answered:
            said = card(event.card, view.rules).answers.index(event.answer)
            line[: opponents.CHOICES] = (
                opponents.ANSWER,
                event.seat,
                event.card,
                said,
                _subjects(view, event.card, event.seat, event.answerer),
            )
            round_line = line
        elif type(event) is Dealt:
            if event.rack == view.seat:
                deals_left, since = deals_left - 1, len(lines)
            line[:3] = opponents.DEAL, event.rack, RACK_INDEX[event.tiles] if event.tiles else -1 - deals_left
        elif type(event) is Called:
            if round_line[opponents.CHOICES + event.seat] == opponents.PASSED:
                round_line[opponents.CHOICES + event.seat] = calls.index(event.call.code)
            priors[event.seat] = priors[event.seat] * [1.4, 1, 1, 1, 1, 1] if event.right else _RISKY
            line[:2] = opponents.SHOWN, event.seat if event.right else -1
        elif type(event) is Staked:
            line[:4] = opponents.STAKE, event.seat, event.number, event.right
        elif type(event) is Shuffled:
            line[0] = opponents.SHUFFLE
        else:
            continue
        lines.append(line)
    round_line[opponents.CHOICES :] = [opponents.UNKNOWN] * 5  # the present round is secret
    return np.array(lines), since, priors


def _earlier_racks(belief: Belief, samples: int, rng: np.random.Generator) -> Ints:
    unsure = any(odds.max() < 1 for odds in belief.earlier)
    racks = np.zeros((samples if unsure else 1, 1 + len(belief.earlier)), np.int64)
    for age, odds in enumerate(belief.earlier, 1):
        running = odds.cumsum()
        racks[:, age] = (running / running[-1]).searchsorted(rng.random(len(racks)), "right")
    return racks


def _futures(view: View, samples: int, rng: np.random.Generator) -> Ints:
    """Orders in which the next cards may come, each card with the racks that it will be about."""
    decks = [rng.permuted(np.tile(deck, (samples, 1)), axis=1) for deck in (view.deck, view.rules.cards)]
    numbers = np.hstack(decks)[:, :HORIZON]
    readers = answerers = np.tile((view.reader + 1 + np.arange(HORIZON)) % view.players, (samples, 1))
    if view.rules.answerer == "chosen":
        answerers = (readers + rng.integers(1, view.players, readers.shape)) % view.players
    personal = np.isin(numbers, [number for number in view.rules.cards if card(number, view.rules).personal])
    subjects = np.where(personal, 1 << readers, (1 << len(view.racks)) - 1 - (1 << answerers))
    return np.stack([numbers, subjects], axis=-1)


def read_others(view: View, effort: int, rng: np.random.Generator) -> tuple[Ints, Floats, Floats]:
    """The racks that we may hold, their odds given the others' choices, and the bits that each other lacks."""
    belief = belief_of(view)
    options = np.flatnonzero(odds := belief.odds())
    history, since, priors = _history(view)
    earlier = _earlier_racks(belief, max(1, effort // 8), rng)
    since = since if effort else len(history)
    fit, lacking = opponents.read_minds(
        card_tables(view.rules), history, belief.seat, since, options, earlier, priors
    )
    odds = odds[options] * (0.99 * fit / (fit @ odds[options] + 1e-300) + 0.01)
    return options, odds / odds.sum(), lacking


def think(view: View, effort: int, seed: int) -> Move:
    belief, cards = belief_of(view), card_tables(view.rules)
    stuck = len(view.events) - rack_start(view) >= 40
    if np.bincount(cards.call, belief.odds()).max() < HOPELESS and not stuck:
        return PASS
    seat, rng = belief.seat, np.random.default_rng(seed)
    options, odds, lacking = read_others(view, effort, rng)
    chances = np.bincount(cards.call[options], odds)
    best = int(chances.argmax())

    pace = (
        PACE[view.players]
        * (COLOURS_PACE if view.rules.name == "colours" else 1)
        * (STAKES_PACE if view.rules.tokens else 1)
    )
    needs = [view.rules.target - score for score in view.scores]
    rivals = [
        (needs[other], RIVALS_PACE * pace * CARDS_A_BIT * (1 + bits) if bits > 0.05 else 0.0)
        for other, bits in enumerate(odds @ lacking)
        if other != seat
    ]
    call = Call(view.rules.possible_calls[best])
    if chances[best] >= CEILING and min(needs) > 1:
        return call
    if chances[best] < FLOOR and all(points > 1 for points, _ in rivals) and not stuck:
        return PASS
    values = stakes(needs[seat], pace, rivals, RIVALS_PACE * pace)
    racks = np.array([RACK_INDEX[rack] if rack else -1 for rack in view.racks])
    waiting = worth_of_waiting(
        cards, racks, seat, options, odds, _futures(view, max(16, effort), rng), values
    )
    if chances[best] * values[1, 0] + (1 - chances[best]) * values[0, 0] < waiting - 1e-12:
        return PASS
    return call
