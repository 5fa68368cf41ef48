"""Resignations, aborts, limits and stand-ins, thrown at random moments of both games under every set-up."""

import random

from tests.helpers import every_setup, troubled_positions, viewers
from tilesleuth import read_record
from tilesleuth.games import GAMES


def troubled_games(name, rules, seeds):
    for players in GAMES[name].rules.PLAYERS:
        for seed in seeds:
            yield from troubled_positions(name, rules, players, seed * 10 + players)


def facts(game):
    return game.outcome, game.stand_ins, dict(game.stand_in_events)


@every_setup
def test_a_record_gives_back_everything_at_every_step(name, rules):
    rng = random.Random(0)
    for game in troubled_games(name, rules, seeds=(1, 2)):
        record = read_record(game.record())
        resumed = record.resume(bots_only=False)
        assert str(record) == resumed.record() == game.record()
        assert facts(record) == facts(resumed) == facts(game)
        assert (resumed.waiting, resumed.still_in) == (game.waiting, game.still_in)
        assert [resumed.view(seat) for seat in viewers(game)] == [game.view(seat) for seat in viewers(game)]

        seat = rng.choice(viewers(game))
        own = read_record(game.record(seat))
        assert own.view() == game.view(seat) == read_record(game.view(seat).record()).view()
        assert facts(own) == facts(game)
