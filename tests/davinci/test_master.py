import random

import numpy as np
import pytest

from tests.helpers import lively_move, text
from tilesleuth import davinci, read_record
from tilesleuth.core.dice import new_dice
from tilesleuth.davinci.engine import position
from tilesleuth.davinci.engine import rules as compiled
from tilesleuth.davinci.engine.encoding import encode
from tilesleuth.davinci.engine.opponents import read_opponents
from tilesleuth.davinci.engine.position import STOP
from training import davinci_games


def as_choice(move, spots, seat):
    match move:
        case davinci.Draw(colour):
            return int(colour)
        case davinci.Place(index):
            return index
        case davinci.Guess(target, index, value):
            return position.guess_choice(spots.index((target, index)), value)
        case davinci.Reveal(index):
            return spots.index((seat, index))
    return STOP


@pytest.mark.parametrize("rules", ["standard", "penalty=drawn", "insert=last jokers=no", "coda"])
def test_the_compiled_games_follow_the_library_move_for_move(rules):
    """Each player in them gets exactly what a view gives."""
    for seed in range(12):
        game, rng = davinci.Game(2 + seed % 3, rules, seed), random.Random(seed)
        while not game.view(0).turn:
            game.play(rng.choice(game.legal_moves()))
        tiles, state, *_ = encode(game.view(game.to_move))
        tiles["value"] = [slot.value for row in game._state.rows for slot in row]
        board = position.RowTile.zeros(position.MAX_TILES)
        board[: len(tiles)] = tiles
        while not game.over:
            tiles, seat = board[: compiled.tile_count(state)], game.to_move
            wanted = encode(game.view(seat))
            assert compiled.seen_tiles(tiles, state).tolist() == wanted.tiles.tolist()
            for field in set(state.dtype.names) - {
                "hand_colour",
                "has_hit",
            }:  # stale where they do not matter
                assert np.array_equal(state[field], wanted.state[field]), field
            if game.view(seat).phase == "place":
                assert davinci_games.legal_places(tiles, state).tolist() == [
                    move.index for move in game.legal_moves()
                ]
            elif game.view(seat).phase == "guess":
                assert state.has_hit == (davinci.Stop() in game.legal_moves())
            move = lively_move(game, seat, rng)
            game.play(move)
            compiled.play(board, state, new_dice(seed), as_choice(move, wanted.spots, seat))
            if isinstance(move, davinci.Draw):
                state.hand_value = game.events[-1].tile.value
        assert (state.phase, state.seat) == (position.OVER, game.winner)


def odds_after_reading(lines):
    tiles, state, history, _ = encode(read_record(text("davinci", lines, seat="P1")).view())
    davinci_games.set_seed(1)
    bias = read_opponents(tiles, state, history, 2000)
    return position.tile_odds(tiles, state, 2, position.seen_by(tiles, state, 0), bias)


def test_a_guess_above_the_likeliest_value_suggests_that_the_guesser_holds_that():
    game = (
        "P1 holds B3 B6 B8 B9; P2 holds B? W? W?; P2 draws W?; P2 places 4; "
        "P2 guesses P1 1 {} miss; P2 reveals 4 W11; P1 draws W0; P1 places 1"
    )
    named_0, named_1 = odds_after_reading(game.format(0))[5], odds_after_reading(game.format(1))[5]
    assert named_1[0] > 0.6
    assert 0 < named_0[0] < 0.25, "unlikely, but it may be a bluff"


def test_master_beats_expert():
    wins = 0
    for seed in range(150):
        game, bots = (
            davinci.Game(3, seed=seed),
            [davinci.bot(level, seed) for level in ("master", "expert", "expert")],
        )
        while not game.over:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        wins += game.winner == 0
    assert wins > 70
