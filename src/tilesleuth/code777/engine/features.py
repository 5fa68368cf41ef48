"""What the networks are told. Each group of features is a tuple of numbers that lie roughly between -1 and 1.

A player's features come from its own `Belief` and the public part of the `Table`. Only `Truth` needs more, and only the
network that judges winning chances gets that. ``networks.npz`` was trained on these features in this order, so after
any change run ``python -m training.code777``.
"""

from math import log, log2
from typing import NamedTuple

from tilesleuth.code777.engine.belief import Belief, gather_calls
from tilesleuth.code777.engine.cards import MAX_ANSWERS, NO_RACK, RACK_SIZE
from tilesleuth.code777.engine.opponents import (
    assess_opponents,
    call_rate,
    find_type_odds,
    likeliest_rack,
    their_odds,
    update_ways,
)
from tilesleuth.code777.engine.rack_sets import CARD_SLOTS, RACK_COUNT, WORDS, ClueTables, question_about
from tilesleuth.code777.engine.styles import ERRATIC, EXACT, MASTER, STYLES
from tilesleuth.code777.engine.table import ASK, CALL, REFRESH, STAKE, Table, next_in, subjects_of
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import bare_kernel, kernel

_LOOK_AHEAD_FROM = 0.15
"""The next card's worth is worked out only once the best call has this chance."""


class Position(NamedTuple):
    """What is the same for all."""

    no_deals_left: float
    """This and the next five say how many racks can be dealt before a shuffle. Each deal tells more than the last."""
    one_deal_left: float
    two_deals_left: float
    three_deals_left: float
    four_deals_left: float
    five_deals_left: float
    pile: float
    seats_in: float
    is_duel: float
    has_dummies: float
    names_colours: float
    chooses_answerer: float
    has_stakes: float


class Standing(NamedTuple):
    """What all know about one seat."""

    needs_one: float
    needs_two: float
    needs: float
    """The points that it still needs."""
    lead: float
    """Over the best of the others."""
    tokens: float
    lead_in_marks: float
    is_reader: float
    reads_next: float
    lateness: float
    """How many of the others' calls are resolved before its own."""


class Knowledge(NamedTuple):
    """What a seat knows of its own rack."""

    best: float
    """The chance of its likeliest call."""
    second: float
    log_best: float
    call_spread: float
    """The logarithm of how many calls, in effect, are open."""
    rack_spread: float
    lost: float
    waited: float


class Threats(NamedTuple):
    """What a seat has worked out about the others. The leader is the one who is nearest to winning."""

    wins_before: float
    """The chance that a call which is resolved before ours wins the game on this card."""
    wins_after: float
    calls_before: float
    """How many calls we expect before ours."""
    calls_after: float
    points: float
    """How many right calls we expect."""
    leader_needs_one: float
    leader_needs_two: float
    leader_needs: float
    leader_best: float
    leader_truth: float
    mean_best: float
    mean_truth: float
    exact: float
    """The share of them that seem to follow their neutral odds exactly."""
    erratic: float
    cautious: float
    """The share of them that seem to wait for certainty."""
    masters: float


class Prospect(NamedTuple):
    """What a move promises. For a call it is what the next card would bring, which calling gives up."""

    bits: float
    """How much we expect to learn."""
    gain: float
    """By how much we expect the chance of our best call to rise."""
    chance: float
    """That a stake is right."""
    bits_for_others: float
    answerer_needs: float
    """This and the rest are about the seat that is asked, which learns nothing from its own answer."""
    answerer_needs_one: float
    answerer_best: float
    answerer_truth: float
    answerer_lateness: float


class Truth(NamedTuple):
    """How a seat's belief compares with its real rack."""

    chance: float
    """That it gives the right call."""
    log_chance: float
    is_best: float
    best_if_right: float


@kernel
def position_features(table: Table) -> Position:
    deals = (table.pile_size - table.reshuffle) // RACK_SIZE
    return Position(
        1.0 * (deals == 0),
        1.0 * (deals == 1),
        1.0 * (deals == 2),
        1.0 * (deals == 3),
        1.0 * (deals == 4),
        1.0 * (deals == 5),
        pile=table.pile_size / 8 - 1,
        seats_in=(table.seats_in - 3.5) / 1.5,
        is_duel=1.0 * (table.seats_in == 2),
        has_dummies=1.0 * (table.holders > table.players),
        names_colours=1.0 * table.names_colours,
        chooses_answerer=1.0 * table.chooses_answerer,
        has_stakes=1.0 * table.has_stakes,
    )


@bare_kernel
def _lateness(table: Table, seat: int) -> int:
    earlier = 0
    for position in range(table.players):
        if table.order[position] == seat:
            break
        earlier += table.is_in[table.order[position]]
    return earlier


@kernel
def standing_features(table: Table, seat: int) -> Standing:
    needs, most_points, most_marks = table.target - table.scores[seat], 0, -1000
    for other in range(table.players):
        if other != seat and table.is_in[other]:
            most_points, most_marks = (
                max(most_points, table.scores[other]),
                max(most_marks, table.marks[other]),
            )
    return Standing(
        needs_one=1.0 * (needs == 1),
        needs_two=1.0 * (needs == 2),
        needs=log(needs) - 1,
        lead=(table.scores[seat] - most_points) / 2,
        tokens=min(4, table.tokens[seat]) / 3,
        lead_in_marks=max(-3, min(3, table.marks[seat] - most_marks)) / 3,
        is_reader=1.0 * (seat == table.reader),
        reads_next=1.0 * (seat == next_in(table, table.reader + 1)),
        lateness=2 * _lateness(table, seat) / (table.seats_in - 1) - 1,
    )


@kernel
def public_features(table: Table, seat: int) -> tuple[float, ...]:
    """All that everyone knows about a seat's place in the game, and a constant."""
    # Numba joins only plain tuples, which is what the slices are for.
    return position_features(table)[:] + standing_features(table, seat)[:] + (1.0,)


@kernel
def knowledge_features(belief: Belief, clues: ClueTables) -> Knowledge:
    best = second = calls = racks = 0.0
    for i in range(gather_calls(belief, clues, belief.candidates, belief.odds, belief.count)):
        best, second = max(best, belief.call_odds[i]), max(second, min(best, belief.call_odds[i]))
        calls += belief.call_odds[i] ** 2
    for i in range(belief.count):
        racks += belief.odds[i] ** 2
    return Knowledge(
        best=best,
        second=2 * second,
        log_best=log(best) / 1.5 + 1,
        call_spread=-log(calls) / 2 - 1,
        rack_spread=-log(racks) / 2 - 1,
        lost=min(3, belief.lost) / 2,
        waited=min(24, belief.waited) / 12 - 0.5,
    )


@kernel
def truth_features(belief: Belief, clues: ClueTables, rack: int, best: float) -> Truth:
    chance = 0.0
    for i in range(belief.count):
        chance += belief.odds[i] * (clues.right_call[belief.candidates[i]] == clues.right_call[rack])
    is_best = min(1.0, chance / best) ** 8
    return Truth(chance, log(chance + 0.003) / 2.5 + 1, is_best, is_best * best)


@bare_kernel
def _expected_odds(belief: Belief, seat: int) -> tuple[float, float]:
    """The chances that we expect a seat to give its likeliest call, and the right one."""
    best = truth = 0.0
    for i in range(belief.count if belief.is_read[seat] else 0):
        best += belief.odds[i] * belief.their_best[seat, belief.candidates[i]]
        truth += belief.odds[i] * belief.their_truth[seat, belief.candidates[i]]
    return best, truth


@kernel
def threat_features(table: Table, belief: Belief, clues: ClueTables) -> Threats:
    assess_opponents(belief, clues)
    wins_before = wins_after = calls_before = calls_after = points = 0.0
    mean_best = mean_truth = exact = erratic = cautious = masters = leader_best = leader_truth = 0.0
    leader_needs, share, lateness = table.target + 1, 1 / (table.seats_in - 1), _lateness(table, belief.seat)
    for seat in range(table.players):
        if seat == belief.seat or not table.is_in[seat]:
            continue
        calls = scores = 0.0
        for i in range(belief.count if belief.is_read[seat] else 0):
            rack, rate = belief.candidates[i], 0.0
            find_type_odds(belief, seat, rack)
            for each in range(STYLES):
                weight = belief.odds[i] * belief.style_odds[each]
                rate += weight * call_rate(belief, seat, rack, each)
                exact += weight * share * (each < EXACT)
                erratic += weight * share * (each >= ERRATIC)
                cautious += weight * share * (each == 0)
                masters += weight * share * (each == MASTER)
            calls += rate
            scores += rate * (belief.their_truth[seat, rack] / belief.their_best[seat, rack]) ** 4
        needs = table.target - table.scores[seat]
        if _lateness(table, seat) < lateness:
            calls_before += calls
            wins_before += (1 - wins_before) * scores * (needs == 1)
        else:
            calls_after += calls
            wins_after += (1 - wins_after) * scores * (needs == 1)
        best, truth = _expected_odds(belief, seat)
        points, mean_best, mean_truth = points + scores, mean_best + share * best, mean_truth + share * truth
        if needs - truth < leader_needs - leader_truth:
            leader_needs, leader_best, leader_truth = needs, best, truth
    return Threats(
        wins_before=2 * wins_before,
        wins_after=2 * wins_after,
        calls_before=calls_before,
        calls_after=calls_after,
        points=points,
        leader_needs_one=1.0 * (leader_needs == 1),
        leader_needs_two=1.0 * (leader_needs == 2),
        leader_needs=log(leader_needs) - 1,
        leader_best=2 * leader_best - 0.5,
        leader_truth=2 * leader_truth - 0.5,
        mean_best=2 * mean_best - 0.5,
        mean_truth=2 * mean_truth - 0.5,
        exact=exact,
        erratic=erratic,
        cautious=cautious,
        masters=masters,
    )


@kernel
def _question_worth(
    belief: Belief, clues: ClueTables, question: int, racks: Ints, odds: Floats, size: int
) -> tuple[float, float]:
    """The bits that a question's answer is expected to tell about these racks, and the best call's chance after it."""
    bits = best_after = 0.0
    for answer in range(MAX_ANSWERS):
        can_be_given = 0
        for word in range(WORDS):
            can_be_given |= clues.fitting[question, answer, word]
        if not can_be_given:
            continue
        mass = best = 0.0
        for i in range(size):
            weight = odds[i] * (clues.answer[question, racks[i]] == answer)
            belief.sums[clues.right_call[racks[i]]] += weight
            mass, best = mass + weight, max(best, belief.sums[clues.right_call[racks[i]]])
        for i in range(size):
            belief.sums[clues.right_call[racks[i]]] = 0.0
        bits, best_after = bits - mass * log2(mass + 1e-300), best_after + best
    belief.work += size
    return bits, best_after


@kernel
def _cards_worth(
    table: Table, belief: Belief, clues: ClueTables, cards: int, subjects: int, learner: int
) -> tuple[float, float]:
    """The mean `_question_worth` of a set of cards, to us or to an opponent who sees our likeliest rack."""
    racks, odds, size = belief.candidates, belief.odds, belief.count
    if learner != belief.seat:
        belief.racks[belief.seat] = likeliest_rack(belief)
        update_ways(belief, learner)
        size = their_odds(belief, learner, belief.racks[belief.seat], RACK_COUNT)
        racks, odds = belief.listed, belief.listed_odds
    bits = best_after = count = 0.0
    for card in range(CARD_SLOTS):
        if cards >> card & 1:
            about = 1 << learner if clues.is_personal[card] else subjects
            question = question_about(clues, card, belief.racks, about, learner)
            told, best = _question_worth(belief, clues, question, racks, odds, size)
            bits, best_after, count = bits + told, best_after + best, count + 1
    belief.racks[belief.seat] = NO_RACK
    return bits / count, best_after / count


@kernel
def prospect_features(table: Table, belief: Belief, clues: ClueTables, move: int, best: float) -> Prospect:
    """The features of a stake, a seat to ask, a dummy to refresh, or any call. ``best`` is as in `Knowledge`."""
    seat, everyone = belief.seat, (1 << table.holders) - 1
    bits = chance = bits_for_others = 0.0
    best_after = best
    if table.phase == STAKE:
        bits, best_after = _question_worth(belief, clues, move, belief.candidates, belief.odds, belief.count)
        for i in range(belief.count):
            chance += belief.odds[i] * clues.answer[move, belief.candidates[i]]
    elif table.phase == CALL and best >= _LOOK_AHEAD_FROM:
        answerer = next_in(table, table.reader + 1)
        answerer = next_in(table, seat + 1) if answerer == seat else answerer
        bits, best_after = _cards_worth(table, belief, clues, table.deck, everyone - (1 << answerer), seat)
    elif table.phase == REFRESH:  # The new dummy is not known yet, so the cards are judged without it.
        other = 1 - seat
        bits, best_after = _cards_worth(
            table, belief, clues, table.deck, everyone - (1 << move | 1 << other), seat
        )
        if belief.is_read[other]:
            subjects = everyone - (1 << move | 1 << seat)
            bits_for_others = _cards_worth(table, belief, clues, table.deck, subjects, other)[0]
    elif table.phase == ASK:
        card, subjects = 1 << table.card, subjects_of(table, clues, table.card, seat, move)
        bits, best_after = _cards_worth(table, belief, clues, card, subjects, seat)
        for other in range(table.players):
            if belief.is_read[other] and subjects >> other & 1:
                bits_for_others += _cards_worth(table, belief, clues, card, subjects, other)[0]
        needs, (their_best, their_truth) = table.target - table.scores[move], _expected_odds(belief, move)
        return Prospect(
            bits,
            5 * (best_after - best),
            chance,
            bits_for_others / 2,
            answerer_needs=log(needs) - 1,
            answerer_needs_one=1.0 * (needs == 1),
            answerer_best=2 * their_best - 0.5,
            answerer_truth=2 * their_truth - 0.5,
            answerer_lateness=2 * _lateness(table, move) / (table.seats_in - 1) - 1,
        )
    return Prospect(bits, 5 * (best_after - best), chance, bits_for_others, 0.0, 0.0, 0.0, 0.0, 0.0)
