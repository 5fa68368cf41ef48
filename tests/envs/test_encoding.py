import random
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from tests.envs.decoding import code777_lines, davinci_lines
from tests.helpers import SETUPS, positions, some_positions
from tests.twins import twin
from tilesleuth import SPECTATOR, IllegalMoveError, SeatError, TilesleuthError, code777, davinci
from tilesleuth.code777.tiles import CODES, RACKS, SUPPLY
from tilesleuth.envs import PolicyBot, encoding_of
from tilesleuth.envs.aec import Env
from tilesleuth.envs.episode import Episode
from tilesleuth.games import GAMES

TURN_TAKING = [(name, rules) for name, rules in SETUPS if "calls=free" not in rules]
every_setup = pytest.mark.parametrize(("name", "rules"), TURN_TAKING)
every_preset = pytest.mark.parametrize(
    ("name", "rules"), [(name, rules) for name, kind in GAMES.items() for rules in kind.rules.PRESETS]
)


def encoding_for(game, **options):
    return encoding_of(game.rules.GAME, game.players, game.rules, **options)


def blocks_of(game, seat, **options):
    encoding = encoding_for(game, **options)
    return encoding.observations.split(encoding.observe(game.view(seat)))


@every_setup
def test_the_seats_whole_record_can_be_rebuilt_from_its_observation(name, rules):
    decode = {"davinci": davinci_lines, "code777": code777_lines}[name]

    def comparable(lines):
        """Opening rows and open seals are dealt or made at once, so their order says nothing."""
        lines = [line for line in lines if line != "shuffle" and " takes " not in line]
        loose = [line for line in lines if " holds " in line or " seals " in line]
        dealt = 0 if name == "davinci" else len(view.racks)
        return sorted(loose + lines[:dealt]), [line for line in lines[dealt:] if line not in loose]

    for game in some_positions(name, rules, share=0.15):
        for seat in range(game.players):
            view = game.view(seat)
            rebuilt = decode(blocks_of(game, seat), seat, game.rules)
            assert comparable(rebuilt) == comparable(map(str, view.events + view.pending))


@every_setup
def test_an_observation_kept_up_to_date_is_the_one_made_afresh_and_stays_in_bounds(name, rules):
    rng = random.Random(0)
    for players in GAMES[name].rules.PLAYERS:
        encoding, short = encoding_of(name, players, rules), encoding_of(name, players, rules, history=False)
        episode, high = None, encoding.observations.high
        for game in positions(name, rules, players, players):
            episode = episode or Episode(encoding, game)
            episode._view = None  # the move was made behind its back
            if game.over or rng.random() < 0.4:
                view = game.view(rng.randrange(players))
                kept = episode.observe(view.seat)
                assert (episode.mask(view.seat) == encoding.mask(view)).all()
                assert (kept == encoding.observe(view)).all()
                assert (kept <= high).all()
                assert (kept[: short.observations.size] == short.observe(view)).all()


@every_setup
def test_the_mask_allows_exactly_what_the_game_does(name, rules):
    for game in some_positions(name, rules, share=0.05 if name == "code777" else 0.15):
        encoding = encoding_for(game)
        for seat in range(game.players):
            view = game.view(seat)
            mask = encoding.mask(view)
            assert mask.dtype == np.int8
            assert Counter(encoding.move(view, a) for a in np.flatnonzero(mask)) == Counter(view.legal_moves)
            assert all(encoding.move(view, encoding.action(view, move)) == move for move in view.legal_moves)
        if not game.over:
            episode = Episode(encoding, game)
            for action in np.flatnonzero(episode.mask(game.to_move) == 0):
                with pytest.raises(IllegalMoveError):
                    episode.act(game.to_move, action)


def everything_shown(game, seat):
    env = Env(encoding_for(game, odds=True), render_mode="ansi")
    env.reset(seed=0)
    env._episode, env.agent_selection = Episode(env.encoding, game), f"player_{seat}"
    observation, *rest = env.last()
    return observation["observation"].tobytes(), observation["action_mask"].tobytes(), rest, env.render()


@every_preset
def test_games_that_a_seat_cannot_tell_apart_show_it_the_same(name, rules):
    rng, compared, others_differ = random.Random(0), 0, 0
    for game in some_positions(name, rules, share=1 if rules == "tiny" else 0.15):
        seat = rng.randrange(game.players)
        if other := twin(game, seat, rng):
            assert everything_shown(game, seat) == everything_shown(other, seat)
            compared += 1
            neighbour = (seat + 1) % game.players
            others_differ += everything_shown(game, neighbour) != everything_shown(other, neighbour)
    assert compared >= 5
    assert others_differ


@pytest.mark.parametrize("rules", ["standard", "coda"])
def test_da_vincis_position_and_odds_are_the_views(rules):
    for game in some_positions("davinci", rules, share=0.3):
        view, blocks = game.view(1), blocks_of(game, 1, odds=True)
        seats = [(1 + place) % game.players for place in range(game.players)]
        exact = {(tile.owner, tile.at): tile.odds for tile in davinci.odds(view)}
        assert blocks["out"].tolist() == [view.is_out(seat) for seat in seats]
        assert blocks["pool"].tolist() == list(view.pool)
        for place, seat in enumerate(seats):
            for index, slot in enumerate(view.rows[seat]):
                assert blocks["face_up"][place, index] == slot.face_up
                assert set(np.flatnonzero(blocks["misses"][place, index])) == set(slot.misses)
                if place:
                    odds = [exact.get((seat, index), {}).get(value, 0) for value in range(13)]
                    assert blocks["odds"][place - 1, index] == pytest.approx(odds, abs=1e-6)


@pytest.mark.parametrize("rules", ["standard", "quick target=3 reshuffle=7"])
def test_code_777s_position_and_odds_are_the_views(rules):
    for game in some_positions("code777", rules, share=0.2):
        view, blocks = game.view(1), blocks_of(game, 1, odds=True)
        seats = [(1 + place) % game.players for place in range(game.players)]
        others = [view.racks[rack] for rack in (*seats[1:], *range(game.players, 4))]
        assert blocks["racks"].tolist() == [[rack.count(tile) for tile in SUPPLY] for rack in others]
        assert blocks["out"].tolist() == [
            sum(rack.count(tile) for rack in view.out if rack) for tile in SUPPLY
        ]
        assert blocks["lost"] == view.out.count(None)
        assert tuple(np.flatnonzero(blocks["deck"]) + 1) == view.deck
        assert blocks["scores"].tolist() == [view.scores[seat] for seat in seats]
        exact = code777.odds(view)
        assert blocks["odds"] == pytest.approx([exact.racks.get(rack, 0) for rack in RACKS], abs=1e-6)
        assert blocks["call_odds"] == pytest.approx([exact.codes.get(code, 0) for code in CODES], abs=1e-6)
        fitting = {RACKS[index] for index in np.flatnonzero(blocks["fits"])}
        assert fitting >= set(exact.racks)
        if not any(str(event).startswith("P2 calls") and not event.right for event in view.events):
            assert fitting == set(exact.racks)


def test_the_log_stops_where_people_play_past_the_card_limit():
    game = code777.Game(2, "tokens=1", seed=0, bots_only=False)
    while game.view(0).cards_read < 260:
        game.play("pass")
    game.play("pass")
    game.play("call 1 2 2")
    encoding = encoding_for(game)
    assert (encoding.observe(game.view(0)) <= encoding.observations.high).all()


def test_a_view_of_another_table_or_of_no_seat_is_refused():
    with pytest.raises(TilesleuthError, match="is for Da Vinci Code with 2 players"):
        encoding_of("davinci").observe(davinci.Game(3).view(0))
    with pytest.raises(SeatError, match="spectator"):
        encoding_of("davinci").mask(davinci.Game().view(SPECTATOR))


def test_a_move_that_is_not_legal_has_no_number_and_a_wrong_array_no_blocks():
    encoding, view = encoding_of("davinci"), davinci.Game(seed=7, first=0).view(0)
    for move in davinci.Guess(0, 0, 3), davinci.Place(14), "draw B":
        with pytest.raises(IllegalMoveError, match="legal moves"):
            encoding.action(view, move)
    with pytest.raises(TilesleuthError, match="has 1054 entries"):
        encoding.observations.split(np.zeros(5000))


@every_preset
def test_a_policy_plays_as_a_bot_at_the_table_that_it_was_trained_for(name, rules):
    class Last(PolicyBot):
        encoding = encoding_of(name, 3, rules)

        def act(self, observation, mask):
            return np.flatnonzero(mask)[-1]

    for game in some_positions(name, rules, share=0.2):
        if game.players == 3 and not game.over:
            assert Last().choose(game.view(game.to_move)) in game.legal_moves()
        elif not game.over:
            with pytest.raises(TilesleuthError, match="with 3 players"):
                Last().choose(game.view(game.to_move))


def test_the_docs_list_every_block_in_its_order():
    page = (Path(__file__).parents[2] / "docs" / "encoding.md").read_text(encoding="utf-8")
    layouts = [
        layout for name in GAMES for e in [encoding_of(name)] for layout in (e.observations, e.actions)
    ]
    assert re.findall(r"^\| `(\w+)` \|", page, re.MULTILINE) == [
        name for layout in layouts for name in layout.starts
    ]
