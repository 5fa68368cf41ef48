"""What holds for both games, under every preset and option, over seeded random play."""

import copy
import pickle
import random
from collections import Counter
from itertools import combinations_with_replacement, permutations, product

import pytest

from tests.helpers import every_setup, positions, some_positions, viewers
from tilesleuth import (
    GameOverError,
    IllegalMoveError,
    OutOfTurnError,
    SeatError,
    code777,
    davinci,
    read_record,
)
from tilesleuth.code777.tiles import SUPPLY
from tilesleuth.core.game import final_view
from tilesleuth.games import GAMES


def check_davinci_tiles(game):
    views = [game.view(seat) for seat in range(game.players)]
    rows = [view.rows[seat] for seat, view in enumerate(views)]
    hands = [tile for seat, view in enumerate(views) for tile in view.hands[seat]]
    assert sorted([slot.tile for row in rows for slot in row] + hands + game._stack) == list(game.rules.tiles)
    assert views[0].pool == tuple(sum(tile.colour == colour for tile in game._stack) for colour in (0, 1))
    sign = {"black": 1, "white": -1, "free": 0}[game.rules.tie]
    for row in rows:
        keys = [(slot.value, sign * slot.colour) for slot in row if slot.value != davinci.JOKER]
        assert keys == sorted(keys)
        assert game.rules.opening_jokers or all(slot.turn for slot in row if slot.value == davinci.JOKER)


def check_code777_tiles(game):
    racks = game._state.racks + game._state.out
    assert Counter([tile for rack in racks for tile in rack] + game._pile) == SUPPLY
    assert game.view(0).pile == len(game._pile)
    assert all(len(rack) == 3 and list(rack) == sorted(rack) for rack in racks)


@every_setup
def test_tiles_are_conserved_and_rows_stay_sorted(name, rules):
    check = {"davinci": check_davinci_tiles, "code777": check_code777_tiles}[name]
    for game in some_positions(name, rules, seeds=(1, 2, 3)):
        check(game)


DAVINCI_MOVES = [
    davinci.Stop(),
    *map(davinci.Draw, (None, 0, 1)),
    *(kind(n) for kind in (davinci.Take, davinci.Place, davinci.Reveal) for n in range(-1, 18)),
    *(davinci.Guess(*guess) for guess in product(range(-1, 5), range(-1, 18), range(-1, 14))),
    code777.Pass(),
]
CODE777_MOVES = [
    code777.Pass(),
    *(kind(n) for kind in (code777.Ask, code777.Refresh, code777.Stake) for n in range(-1, 9)),
    *map(code777.Call, combinations_with_replacement(range(9), 3)),
    *map(code777.Call, combinations_with_replacement(SUPPLY, 3)),
    davinci.Stop(),
]


def conceivable_moves(name, game, seat):
    if name == "code777":
        return CODE777_MOVES
    hand = game.view(seat).hands[seat]
    return DAVINCI_MOVES + [davinci.Arrange(row) for row in (*permutations(hand), hand[1:], hand + hand[:1])]


@every_setup
def test_legal_moves_are_exactly_those_that_play_accepts(name, rules):
    rng, tried = random.Random(1), Counter()
    for game in some_positions(name, rules):
        phase = game.view(0).phase
        tried[phase, game.players] += 1
        if tried[phase, game.players] > 1 and rng.random() > 0.03:
            continue
        before = game.record()
        for seat in {*game.waiting[:1], rng.randrange(game.players)}:
            accepted, trial = set(), game.copy()
            for move in conceivable_moves(name, game, seat):
                try:
                    trial.play(move, seat)
                except IllegalMoveError:
                    continue
                accepted.add(move)
                trial = game.copy()
            assert trial.record() == before, "an illegal move changes nothing"
            moves = game.legal_moves(seat)
            assert Counter(moves) == Counter(accepted)
            assert moves == game.view(seat).legal_moves
            assert bool(moves) == (seat in game.waiting)
            assert all(game.parse_move(str(move)) == move for move in moves)
        assert game.record() == before


@every_setup
def test_write_then_read_gives_the_same_game(name, rules):
    for game in some_positions(name, rules, share=0.25):
        record = read_record(game.record())
        resumed = record.resume()
        assert str(record) == resumed.record() == game.record()
        assert (resumed.rules, resumed.waiting, resumed.winner) == (game.rules, game.waiting, game.winner)
        for seat in viewers(game):
            assert resumed.view(seat) == record.view(seat) == game.view(seat)


@every_setup
def test_a_live_view_equals_the_view_from_that_seats_record(name, rules):
    rng = random.Random(2)
    for game in some_positions(name, rules, share=0.5):
        seat = rng.choice(viewers(game))
        view = game.view(seat)
        assert view.record() == game.record(seat)
        assert read_record(view.record()).view() == view


@every_setup
def test_every_bot_plays_legal_moves_to_the_end(name, rules):
    kind = GAMES[name]
    levels = list(kind.bots)
    for players in kind.rules.PLAYERS:
        game = kind.game(players, rules, seed=players)
        bots = [kind.bot(levels[(players + seat) % len(levels)], seat) for seat in range(players)]
        while not game.over:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        assert read_record(game.record()).winner == game.winner


@pytest.mark.parametrize("name", GAMES)
class TestEitherGame:
    def test_a_seed_repeats_a_game_and_no_seed_does_not(self, name):
        def record(seed):
            return list(positions(name, "standard", 3, seed))[-1].record()

        assert record(5) == record(5) != record(6)
        assert len({GAMES[name].game(4).record() for _ in range(5)}) == 5

    def test_any_seat_can_be_first(self, name):
        assert {GAMES[name].game(4, seed=seed).first for seed in range(40)} == {0, 1, 2, 3}
        assert GAMES[name].game(4, seed=1, first=2).first == 2

    def test_a_view_does_not_change_as_the_game_goes_on(self, name):
        views = [(game.view(0), repr(game.view(0))) for game in positions(name, "standard", 2, 1)]
        assert all(repr(view) == then for view, then in views)

    @pytest.mark.parametrize("seed", [None, 1])
    def test_copies_are_independent(self, name, seed):
        game = GAMES[name].game(2, seed=seed)
        before = game.record(), game.view(0)
        twins = [game.copy(), copy.copy(game), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
        for twin in twins:
            for _ in range(4):
                twin.play(twin.legal_moves()[-1])
                twin.view(0)
        assert (game.record(), game.view(0)) == before
        assert len({twin.record() for twin in twins}) == 1

    @pytest.mark.parametrize("seat", [-1, 2, None, "P1", 0.0])
    def test_a_seat_that_does_not_exist_has_no_view(self, name, seat):
        game = GAMES[name].game(2, seed=1)
        game.view(0)
        with pytest.raises(SeatError, match="no seat"):
            game.view(seat)

    def test_the_tiles_are_shown_only_at_the_end(self, name):
        for game in positions(name, "standard", 2, 1):
            if not game.over:
                with pytest.raises(SeatError):
                    final_view(game, 0)
        assert final_view(game, 0).events == game.events
        with pytest.raises(GameOverError):
            game.play("pass")

    def test_a_record_gives_the_view_after_each_event(self, name):
        *_, game = positions(name, "standard", 3, 1)
        views = list(read_record(game.record()).views(1))
        assert [len(view.events) for view in views] == list(range(1, len(game.events) + 1))
        assert views == list(read_record(game.record(1)).views())
        assert views[-1] == game.view(1)

    def test_a_bot_without_a_move_says_so(self, name):
        with pytest.raises(OutOfTurnError, match="no move"):
            GAMES[name].bot("novice").choose(GAMES[name].game(2, seed=1).view("spectator"))

    def test_novice_beats_random(self, name):
        kind, wins = GAMES[name], 0
        for seed in range(30):
            game, bots = kind.game(2, seed=seed), [kind.bot("novice", seed), kind.bot("random", seed)]
            while not game.over:
                game.play(bots[game.to_move].choose(game.view(game.to_move)))
            wins += game.winner == 0
        assert wins >= 25
