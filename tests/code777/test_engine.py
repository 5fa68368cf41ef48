"""The engine's compiled rules and beliefs, beside the plain rules and the exact odds."""

import random
from collections import Counter

import numpy as np
import pytest

from tests.helpers import lively_move, rule_sets, troubled_positions
from tilesleuth import code777, read_record
from tilesleuth.code777 import RACKS, SUPPLY, Answered, Called, Dealt, Drew, Rules, card
from tilesleuth.code777.engine import table as compiled
from tilesleuth.code777.engine.decision import MEMORY, replay_view
from tilesleuth.code777.engine.encoding import move_number, numbered_move
from tilesleuth.code777.engine.opponents import assess_opponents
from tilesleuth.code777.engine.rack_sets import as_sets, clue_tables, question_about
from tilesleuth.code777.solver.odds import belief_of, call_odds
from tilesleuth.core.dice import new_dice

PHASES = {
    compiled.DEAL: "deal",
    compiled.STAKE: "stake",
    compiled.DRAW: "card",
    compiled.ASK: "ask",
    compiled.CALL: "call",
    compiled.RESOLVE: "resolve",
    compiled.REPLACE: "replace",
    compiled.REFRESH: "refresh",
    compiled.OVER: "over",
}


def odds_of(belief):
    return np.bincount(belief.candidates[: belief.count], belief.odds[: belief.count], len(RACKS))


def assert_same_position(table, view):
    seats = slice(view.players)
    assert (table.reader, table.pile_size, table.cards_read) == (view.reader, view.pile, view.cards_read)
    for holder, rack in enumerate(view.racks):
        assert table.racks[holder] == (-1 if rack is None or holder == view.seat else RACKS.index(rack))
    assert tuple(table.scores[seats]) == view.scores
    assert (tuple(table.tokens[seats]), tuple(table.marks[seats])) == (view.tokens, view.marks)
    assert list(table.staked[seats]) == [sum(1 << number for number in each) for each in view.staked]
    assert table.deck == sum(1 << number for number in view.deck)
    assert {seat for seat in range(view.players) if not table.is_in[seat]} == set(view.resigned)


@pytest.mark.parametrize("rules", ["standard", "card2=more"])
def test_the_compiled_cards_answer_as_the_plain_ones(rules):
    rules, rng = Rules.parse(rules), random.Random(1)
    clues = clue_tables(rules)
    for number in range(1, 26):
        asked = card(number, rules)
        for seed in range(6):
            racks = code777.Game(5, seed=seed)._state.racks
            subjects = asked.subjects(5, 0, rng.randrange(1, 5))
            bits, indices = sum(1 << rack for rack in subjects), np.array(list(map(RACKS.index, racks)))
            question = question_about(clues, number, indices, bits, 0)
            said = [asked.answer([rack, *(racks[other] for other in subjects[1:])]) for rack in RACKS]
            truth = [answer if isinstance(answer, int) else asked.answers.index(answer) for answer in said]
            assert clues.answer[question].tolist() == truth
            assert (clues.fitting[question, truth[0]] == as_sets(np.equal(truth, truth[0]))).all()


def compiled_steps(table, rules, seat, move, events):
    """Have the compiled rules carry out a move, with the same cards and tiles as the plain ones had in ``events``."""
    cards = (
        event.card for event in events if type(event) is (Drew if rules.answerer == "chosen" else Answered)
    )
    deals = (event for event in events if type(event) is Dealt)
    step, dice, results = compiled.Step.zeros(1)[0], new_dice(0, compiled.DICE), []
    while True:
        compiled.next_step(table, clue_tables(rules), dice, seat, move, step)
        if step.kind == compiled.DREW:
            assert table.deck >> step.detail & 1
            step.detail = next(cards)
        elif step.kind == compiled.DEALT:
            assert all(table.pile[list(SUPPLY).index(t)] >= n for t, n in Counter(RACKS[step.detail]).items())
            dealt = next(deals)
            assert step.holder == dealt.rack
            step.detail = RACKS.index(dealt.tiles)
        elif step.kind in (compiled.ANSWERED, compiled.CALLED, compiled.STAKED):
            results.append(step.result)
        compiled.apply(table, step)
        if table.phase <= compiled.OVER:
            return results


@pytest.mark.parametrize("rules", rule_sets("code777"))
def test_the_compiled_rules_play_as_the_plain_ones_move_for_move(rules):
    for players in Rules.PLAYERS:
        game, rng = code777.Game(players, rules, seed=players, bots_only=False), random.Random(players)
        table, seat, move, count = compiled.new_table(game.rules, players, game.first)[0], 0, compiled.PASS, 0
        while True:
            events = game.events[count:]
            assert compiled_steps(table, game.rules, seat, move, events) == [
                card(event.card, game.rules).answers.index(event.answer)
                if type(event) is Answered
                else event.right
                for event in events
                if isinstance(event, Answered | Called | code777.Staked)
            ]
            state = game._state
            assert PHASES[table.phase] == state.phase
            if game.over:
                assert table.winner == game.winner
                break
            assert_same_position(table, state)
            assert table.pile.tolist() == [game._pile.count(tile) for tile in SUPPLY]
            assert compiled.to_move(table) == game.to_move
            seat, count = rng.choice(game.waiting), game.event_count
            chosen = lively_move(game, seat, rng)
            move = move_number(chosen, game.rules)
            assert numbered_move(move, game.view(seat)) == chosen
            game.play(chosen, seat)


@pytest.mark.parametrize("rules", ["standard", "quick target=2", "quick target=2 calls=free", "tokens=1"])
def test_a_view_leads_to_its_position_in_a_live_game_and_wherever_a_record_ends(rules):
    for players in Rules.PLAYERS:
        rng, views = random.Random(players), []
        for game in troubled_positions("code777", rules, players, players, trouble=0.02):
            views.append(game.view(rng.randrange(players)))
        for view in [*views, *read_record(game.record()).views(0)][:250]:
            if not view.over:
                table = replay_view(view, reads=False).table
                assert_same_position(table, view)
                assert PHASES[table.phase] == view.phase or (view.phase, table.phase) == (
                    "resolve",
                    compiled.CALL,
                )


def expert_games(rules, players, seeds):
    for seed in seeds:
        game, bot = code777.Game(players, rules, seed), code777.bot("expert", seed)
        while not game.over:
            if game.to_move == 0:
                yield game
            game.play(bot.choose(game.view(game.to_move)))


def has_wrong_call(game, seats):
    return any(type(event) is Called and not event.right and event.seat in seats for event in game.events)


def test_without_reading_the_odds_are_the_exact_ones_and_near_them_after_lost_racks():
    errors = {False: [], True: []}
    for game in expert_games("standard", 4, range(12)):
        view = game.view(0)
        found, exact = odds_of(replay_view(view, reads=False).belief), belief_of(view).odds()
        assert ((found > 0) == (exact > 0)).all()
        errors[has_wrong_call(game, [0])].append(np.abs(found - exact).sum() / 2)
    assert max(errors[False]) < 1e-9 < np.mean(errors[True]) < 0.02


@pytest.mark.parametrize(("rules", "players"), [("standard", 4), ("quick target=2", 2)])
def test_reading_the_others_raises_the_odds_of_the_truth_and_knows_what_they_know(rules, players):
    gains, errors = [], []
    for game in expert_games(rules, players, range(12)):
        view, truth = game.view(0), RACKS.index(game.view(1).racks[0])
        belief = replay_view(view).belief
        gains.append(np.log2(odds_of(belief)[truth] / belief_of(view).odds()[truth]))
        if not has_wrong_call(game, [0, 1]) and len(code777.odds(game.view(1)).racks) < 40:
            assess_opponents(belief, clue_tables(view.rules))
            errors.append(belief.their_best[1, truth] - max(call_odds(game.view(1)).values()))
    assert np.mean(gains) > 0.2
    assert len(errors) > 10
    assert np.abs(errors).max() < 1e-6


def test_a_game_longer_than_the_memory_still_has_odds_for_just_the_possible_racks():
    game, rng = code777.Game(3, "target=9", seed=1, bots_only=False), random.Random(1)
    while game.event_count < 2 * MEMORY:
        game.play("call 1 2 2" if rng.random() < 0.1 else game.legal_moves()[-1])
    found = odds_of(replay_view(game.view(0), reads=False).belief)
    assert found == pytest.approx(belief_of(game.view(0)).odds(), abs=0.02)
