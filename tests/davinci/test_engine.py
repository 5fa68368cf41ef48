"""The compiled rules, ranges and styles, each against the plain code that it stands for."""

import random

import numpy as np
import pytest

from tests.helpers import lively_move, rule_sets, text, troubled_positions
from tilesleuth import davinci, read_record
from tilesleuth.core.dice import new_dice
from tilesleuth.davinci.engine import position, rules, styles
from tilesleuth.davinci.engine.decision import features_of, move_likelihoods, options_of
from tilesleuth.davinci.engine.encoding import encode, hidden_indices, own_values
from tilesleuth.davinci.engine.features import CHANCE, NEUTRAL_CHANCE
from tilesleuth.davinci.engine.networks import shipped_networks
from tilesleuth.davinci.engine.playouts import after_move
from tilesleuth.davinci.engine.ranges import Range, Ranges, after_choice, hand_with
from tilesleuth.davinci.engine.reading import Reader, shipped_reader
from tilesleuth.davinci.engine.worlds import draw_worlds, opening_of
from training.davinci.games import Setup, play_games


def after_the_opening(players, options, seed):
    game, rng = davinci.Game(players, options, seed), random.Random(seed)
    while not game.view(0).turn:
        game.play(rng.choice(game.legal_moves()))
    return game


def master_views(options, players, seed):
    game, bot = after_the_opening(players, options, seed), davinci.bot("master", seed)
    while not game.over:
        yield (view := game.view(game.to_move))
        game.play(bot.choose(view))


@pytest.mark.parametrize("options", rule_sets("davinci"))
def test_compiled_games_and_their_ranges_follow_the_library_move_for_move(options):
    """So an imagined player, who gets the public position and the ranges, knows just what a real one does."""
    reader = shipped_reader()
    for players in 2, 3, 4:
        game, rng = after_the_opening(players, options, players), random.Random(players)
        ranges, (board, states) = opening_of(game)
        state = states[0]
        while not game.over:
            tiles, wanted = board[: rules.tile_count(state)], encode(game._state)
            assert tiles.tolist() == wanted.tiles.tolist()
            for field in set(state.dtype.names) - {"hand_colour"}:  # it is stale where it does not matter
                assert np.array_equal(state[field], wanted.state[field]), field
            reading, public = reader.read(game.view("spectator")), position.public_tiles(tiles)
            assert public.tolist() == reading.position.tiles.tolist()
            if not ranges.seats["is_sample"].any():
                for field in "tiles", "belief":
                    assert np.array_equal(ranges.hands[field], reading.ranges.hands[field])
            if state.phase == position.PLACE:
                low, high = rules.place_span(tiles, state)
                assert list(range(low, high + 1)) == [move.index for move in game.legal_moves()]

            game.play(move := lively_move(game, game.to_move, rng))
            if state.phase == position.DRAW:
                move = davinci.Draw(game.events[-1].tile.colour)
            choice = wanted.choice(move)
            if state.phase in (position.GUESS, position.REVEAL):
                offered = options_of(reader.networks, ranges, public, state)
                likelihoods = move_likelihoods(ranges, public, state, offered, np.array([choice]))
                ranges = after_choice(ranges, state.seat, likelihoods[0])
            ranges = after_move(ranges, board, state, choice)
            rules.play(board, state, new_dice(1), choice)
            if isinstance(move, davinci.Draw):
                state.hand_value = game.events[-1].tile.value
        assert (state.phase, state.seat) == (position.OVER, game.winner)


@pytest.mark.parametrize("options", rule_sets("davinci"))
def test_the_ranges_keep_the_true_hands_and_give_the_solvers_neutral_odds(options):
    compared = 0
    for players in 2, 3, 4:
        for game in troubled_positions("davinci", options, players, seed=players):
            if game.over or not game.view(0).turn:
                continue
            view = game.view(seat := game.to_move)
            reading = shipped_reader().read(view)
            hand = hand_with(reading.ranges, seat, own_values(view, seat))
            assert hand["neutral"][0] > 0 or reading.ranges.seats["is_sample"][seat]
            if view.phase == "guess":
                tiles, state, _ = reading.position
                features = features_of(reading.ranges, tiles, state, reading.options.choices, hand, True)
                found = dict(zip(reading.moves, features[:, :, 0], strict=True))
                for tile in davinci.odds(view):
                    own = {value: found[davinci.Guess(tile.owner, tile.at, value)] for value in tile.odds}
                    assert {value: each[NEUTRAL_CHANCE] for value, each in own.items()} == pytest.approx(
                        tile.odds, abs=1e-4
                    )
                    assert sum(each[CHANCE] for each in own.values()) == pytest.approx(1, abs=1e-3)
                    compared += 1
    assert compared > (10 if "tiny" in options else 20)


@pytest.mark.slow
def test_what_is_read_does_not_depend_on_what_was_read_before():
    for view in master_views("coda", 3, seed=1):
        assert Reader(shipped_networks()).probabilities(view) == shipped_reader().probabilities(view)


@pytest.mark.parametrize(
    ("style", "level"),
    [(styles.MASTER, "master"), (styles.COUNTER, "baseline"), (styles.CREDULOUS, "expert")],
)
def test_a_style_is_read_as_its_bot_really_plays(style, level):
    errors = []
    for seed in range(4):
        for view in master_views("standard", 2, seed):
            if view.phase == "guess" or (view.phase == "reveal" and any(view.pool)):
                reading, stray = shipped_reader().read(view), styles.STRAY_RATE[style]
                (tiles, state, _), options = reading.position, reading.options
                own, values = (
                    Range.with_attributes(reading.ranges.seats)[view.seat],
                    own_values(view, view.seat),
                )
                hands = reading.ranges.hands["values"][own.start : own.end, : own.columns]
                (hand,) = np.flatnonzero((hands == values).all(axis=1))
                read = move_likelihoods(reading.ranges, tiles, state, options, options.choices)[
                    :, style, hand
                ]
                real = davinci.bot(level).probabilities(view)
                meant = (read - stray / len(read)) / (1 - stray)
                errors.append(
                    sum(abs(real.get(m, 0) - c) for m, c in zip(reading.moves, meant, strict=True)) / 2
                )
    # The other styles are a little loose, so they share out moves whose odds are nearly the same.
    assert np.mean(errors) < (1e-4 if level == "master" else 0.05)


def belief_in_black_0(named):
    lines = (
        "P1 holds B3 B6 B8 B9; P2 holds B? W? W?; P2 draws W?; P2 places 4; "
        f"P2 guesses P1 1 {named} miss; P2 reveals 4 W11; P1 draws W0; P1 places 1"
    )
    view = read_record(text("davinci", lines, seat="P1")).view()
    reading = shipped_reader().read(view)
    worlds = draw_worlds(view, reading.position, reading.ranges, 4000, np.random.default_rng(1))
    return (worlds[:, reading.position.spots.index((1, 0))] == 0).mean(), davinci.odds(view)[1, 0][0]


def test_a_guess_above_the_likeliest_value_suggests_that_the_guesser_holds_that():
    (after_0, neutral), (after_1, _) = belief_in_black_0(0), belief_in_black_0(1)
    assert after_1 > neutral + 0.1
    assert 0.02 < after_0 < neutral - 0.1, "unlikely, but it may be a bluff"


def test_no_move_makes_a_hand_look_impossible_unless_its_maker_is_trusted():
    view = next(master_views("standard", 2, seed=1))
    hands, seats = shipped_reader().read(view).ranges
    trusted, own = seats.copy(), slice(seats["start"][view.seat], seats["end"][view.seat])
    trusted["is_trusted"][:] = True
    made_by_every_other_hand = np.zeros((styles.STYLES, own.stop - own.start), np.float32)
    made_by_every_other_hand[:, ::2] = 1

    def least_kept(seats):
        after = after_choice(Ranges(hands, seats), view.seat, made_by_every_other_hand).hands
        return (after["by_style"][own, styles.MASTER] / hands["by_style"][own, styles.MASTER]).min()

    assert least_kept(trusted) < 0.05
    assert least_kept(seats) > 0.2


@pytest.mark.parametrize("options", ["standard", "coda"])
def test_every_drawn_world_fits_the_view(options):
    for view in list(master_views(options, 4, seed=2))[::5]:
        reading = shipped_reader().read(view)
        tiles, state, spots = reading.position
        worlds = draw_worlds(view, reading.position, reading.ranges, 200, np.random.default_rng(1))
        odds = davinci.odds(view)
        for world in worlds.tolist():
            held = list(zip([*tiles["colour"].tolist(), state.hand_colour], world, strict=True))
            assert len(set(held)) == len(held)
            for (owner, index), value in zip(spots, world, strict=False):
                known = view.rows[owner][index].value
                assert value == known if known is not None else value in odds[owner, index]


def test_columns_stand_in_the_order_in_which_the_tiles_came():
    lines = "P1 holds B3 B6* B8; P2 holds W1; P1 draws B0; P1 places 1"
    assert hidden_indices(read_record(text("davinci", lines)).view(0).rows[0]) == [1, 3, 0]


@pytest.mark.slow
def test_the_games_for_training_are_written_down_with_true_chances():
    networks, options = shipped_networks(), davinci.Rules.parse("numbers=0-7")
    setups = [Setup(options, (styles.MASTER, styles.COUNTER))] * 150
    setups += [Setup(options, (styles.MASTER, styles.MASTER), exploiter=0)] * 50
    experience = play_games(setups, networks, networks, random.Random(1))
    decisions = experience.decisions[experience.decisions["phase"] == position.GUESS]
    assert set(decisions["order"][decisions["options"] > 0, 0]) == {0}, (
        "only the learner's decisions are lessons"
    )
    assert decisions["hit"].mean() == pytest.approx(decisions["true_hit_chance"].mean(), abs=0.03)
    own = decisions[decisions["options"] > 0]
    assert own["hit"].mean() == pytest.approx(own["believed_hit_chance"].mean(), abs=0.05)
    assert (experience.winners[:150] == 0).mean() > 0.65
