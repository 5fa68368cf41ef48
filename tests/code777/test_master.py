import random

import numpy as np
import pytest

from tilesleuth import code777
from tilesleuth.code777 import RACKS, Rules, card
from tilesleuth.code777.engine.cards import answers, card_tables
from tilesleuth.code777.engine.opponents import read_opponents
from tilesleuth.code777.engine.race import Rival, win_chances
from tilesleuth.code777.solver.odds import call_odds


@pytest.mark.parametrize("rules", ["standard", "card2=more"])
def test_the_compiled_cards_answer_as_the_plain_ones(rules):
    rules, rng, said = Rules.parse(rules), random.Random(1), np.empty(251, np.int64)
    for number in range(1, 26):
        question = card(number, rules)
        for seed in range(6):
            racks = code777.Game(5, seed=seed)._state.racks
            subjects = question.subjects(5, 0, rng.randrange(1, 5))
            bits, indices = sum(1 << rack for rack in subjects), np.array(list(map(RACKS.index, racks)))
            answers(card_tables(rules), number, indices, bits, 0, np.arange(251), said)
            for option, rack in enumerate(RACKS):
                truth = question.answer([rack, *(racks[other] for other in subjects[1:])])
                assert said[option] == (truth if isinstance(truth, int) else question.answers.index(truth))


def test_reading_the_others_raises_the_odds_of_the_truth_and_knows_what_they_know():
    gain, errors = [], []
    for seed in range(12):
        game, bot = code777.Game(4, seed=seed), code777.bot("expert", seed)
        while not game.over:
            if game.to_move == 0 and len(code777.odds(game.view(0)).racks) < 40:
                racks, odds, missing_bits = read_opponents(game.view(0), 32, np.random.default_rng(1))
                truth = racks.tolist().index(RACKS.index(game.view(1).racks[0]))
                gain.append(np.log2(odds[truth] / code777.odds(game.view(0)).racks[RACKS[racks[truth]]]))
                if not any(isinstance(event, code777.Called) and not event.right for event in game.events):
                    errors.append(missing_bits[truth, 1] + np.log2(max(call_odds(game.view(1)).values())))
            game.play(bot.choose(game.view(game.to_move)))
    assert np.mean(gain) > 0.2
    assert len(errors) > 10
    assert np.median(np.abs(errors)) < 1e-9


def test_the_race():
    wrong, right = win_chances(1, 15, [Rival(3, 10)], 15)
    assert right[0] == pytest.approx(1, abs=1e-6)
    assert right[0] > wrong[0] > wrong[-1] > win_chances(1, 15, [Rival(1, 2)], 15).if_wrong[-1]
