import pytest

from tests.helpers import text
from tilesleuth import davinci, read_record
from tilesleuth.davinci.bots.master import Master


def wins(levels, games):
    won = 0
    for seed in range(games):
        game, bots = davinci.Game(len(levels), seed=seed), [davinci.bot(level, seed) for level in levels]
        while not game.over:
            game.play(bots[game.to_move].choose(game.view(game.to_move)))
        won += game.winner == 0
    return won


@pytest.mark.slow
def test_master_beats_expert():
    assert wins(["master", "expert", "expert"], 100) > 45


def test_master_does_not_collapse_against_guesses_that_say_nothing():
    assert wins(["master", "random"], 40) >= 38


def test_without_effort_master_reads_nobody():
    def chances(missed, effort):
        lines = (
            "P1 holds B1 W3 B7 W10; P2 holds B? W? B? W?; P1 draws B2; P1 places 2; P1 guesses P2 1 11 miss; "
            f"P1 reveals 2 B2; P2 draws B?; P2 places 5; P2 guesses P1 3 {missed} miss; P2 reveals 5 B11; "
            "P1 draws B0; P1 places 1"
        )
        return Master(0, effort).probabilities(read_record(text("davinci", lines, seat="P1")).view())

    def chance_of_naming(value, found):
        return sum(chance for move, chance in found.items() if (move.index, move.value) == (1, value))

    assert chance_of_naming(4, chances(4, effort=0)) > chance_of_naming(4, chances(4, effort=1200))


def test_master_mixes_its_first_guess_and_sometimes_bluffs():
    favourites, bluffs = [], []
    for seed in range(30):
        game, bot = davinci.Game(2, seed=seed), davinci.bot("master", seed)
        while (view := game.view(game.to_move)).phase != "guess":
            game.play(bot.choose(view))
        chances, own = bot.probabilities(view), view.known_tiles()
        favourites.append(max(chances.values()))
        bluffs.append(
            sum(c for m, c in chances.items() if (view.rows[m.target][m.index].colour, m.value) in own)
        )
    assert sum(favourites) / 30 < 0.8
    assert sum(bluffs) / 30 > 0.02


@pytest.mark.parametrize(
    "rows",
    [
        "P1 holds B1 W5 B9; P2 holds B? W? B? W? W? B? W? B? B? W? B? W?",
        "P1 holds B0 W0 B1 W1 B3 W3 B5 W5 B7 W7 B9 W9 B11; P2 holds B? W?",
    ],
)
def test_master_plays_on_where_a_range_is_too_large_to_list(rows):
    game = davinci.sample_game(read_record(text("davinci", rows, seat="P1")).view(), seed=1)
    bot, hopeless, guesses = davinci.bot("master", 1), 0, 0
    while not game.over:
        move = bot.choose(view := game.view(game.to_move))
        if isinstance(move, davinci.Guess):
            guesses += 1
            hopeless += move.value not in davinci.odds(view)[move.target, move.index]
        game.play(move)
    assert hopeless <= guesses / 3
