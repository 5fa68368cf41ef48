"""`probabilities` of the built-in bots."""

import hashlib
from collections import Counter
from functools import cache
from math import sqrt

import pytest

from tests.helpers import rule_sets
from tilesleuth import OutOfTurnError
from tilesleuth.code777.solver.clues import clues
from tilesleuth.games import GAMES, LEVELS

DRAWS = {"novice": 400, "master": 5}


def to_forget(view):
    """How much there is for a novice to forget, which is what makes its probabilities hard to get right."""
    if view.rules.GAME == "code777":
        return len(clues(view))
    return sum(len(slot.misses) for _, _, slot in view.unknown()) / len(view.legal_moves)


@cache
def views_with_a_choice(name):
    """A view in each phase of a novices' game under each set of rules, with the number of players going round."""
    kind, views = GAMES[name], []
    for number, rules in enumerate(rule_sets(name)):
        game = kind.game(kind.rules.PLAYERS[number % len(kind.rules.PLAYERS)], rules, number)
        bot, by_phase = kind.bot("novice", number), {}
        while not game.over and len(game.events) < 100:
            view = game.view(game.to_move)
            if len(view.legal_moves) > 1:
                by_phase.setdefault(view.phase, []).append(view)
            game.play(bot.choose(view))
        views += [max(in_phase, key=to_forget) for in_phase in by_phase.values()]
    return views


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", GAMES)
def test_choose_follows_probabilities(name, level):
    """Pearson's statistic is pooled over the views of each phase, with each view's rare moves counted as one."""
    bot, draws = GAMES[name].bot(level, 1), DRAWS.get(level, 30)
    statistics, freedoms = Counter(), Counter()
    for view in views_with_a_choice(name):
        before = bot.rng.getstate()
        chances = bot.probabilities(view)
        assert bot.rng.getstate() == before
        assert chances == GAMES[name].bot(level, 2).probabilities(view)
        assert sum(chances.values()) == pytest.approx(1, abs=1e-9)
        assert min(chances.values()) > 0
        picked = Counter(bot.choose(view) for _ in range(draws))
        assert picked.keys() <= chances.keys() <= set(view.legal_moves)

        expected, seen = Counter(), Counter()
        for move, chance in chances.items():
            cell = move if chance * draws >= 1 else "rare"
            expected[cell] += chance * draws
            seen[cell] += picked[move]
        for cell, mean in expected.items():
            statistics[view.phase] += (seen[cell] - mean) ** 2 / max(mean, 0.5)
        freedoms[view.phase] += len(expected) - 1
    for phase, freedom in freedoms.items():
        assert statistics[phase] <= freedom + 4 * sqrt(2 * freedom) + 5, phase


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("name", GAMES)
def test_a_seat_without_a_move_has_no_probabilities(name, level):
    with pytest.raises(OutOfTurnError, match="has no move to make"):
        GAMES[name].bot(level).probabilities(GAMES[name].game(2, seed=1).view("spectator"))


@pytest.mark.parametrize(
    ("level", "digest"),
    [("random", "107814f0"), ("novice", "5bd6f5a6"), ("baseline", "a5cc7a7a"), ("expert", "3745cc0e")],
)
def test_the_simple_bots_play_from_a_seed_as_they_were_released(level, digest):
    records = ""
    for name, rules in ("davinci", "standard"), ("davinci", "coda"), ("code777", "advanced"):
        game, bot = GAMES[name].game(3, rules, 1), GAMES[name].bot(level, 1)
        for _ in range(300):
            if not game.over:
                game.play(bot.choose(game.view(game.to_move)))
        records += game.record()
    assert hashlib.sha256(records.encode()).hexdigest()[:8] == digest
