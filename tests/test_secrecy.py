"""Two games that differ only in what a seat cannot know give that seat identical bytes."""

import gc
import random

import pytest

from tests.helpers import after_a_resignation, every_setup, some_positions, viewers
from tests.twins import twin
from tilesleuth import SPECTATOR, TilesleuthError, code777, davinci
from tilesleuth.cli.output import new_console
from tilesleuth.core.game import Game
from tilesleuth.core.state import State
from tilesleuth.games import GAMES
from tilesleuth.research import prompt_for

TYPED = [
    *[
        "draw",
        "draw B",
        "draw W",
        "stop",
        "take 4",
        "arrange B1 W2 B3 W4",
        "pass",
        "call 1 1 1",
        "call 3 5 7",
    ],
    *[f"{verb} {n}" for verb in ("place", "reveal", "stake") for n in (1, 3, 5, 20)],
    *[f"guess P{p} {n} {value}" for p in (1, 2) for n in (1, 4, 20) for value in ("0", "5", "-")],
    *["ask P1", "ask P2", "refresh R1", "refresh R3", "call red5 red5 blue7"],
]


def all_that_a_seat_gets(game, seat):
    kind, view = GAMES[game.rules.GAME], game.view(seat)
    screen, console = kind.screen([""] * game.players), new_console()
    with console.capture() as shown:
        console.print(screen.table(view, 80), *screen.log(view))
    got = [
        repr(view),
        str(view),
        view._repr_svg_(),
        view.record(),
        game.record(seat),
        game.waiting,
        shown.get(),
    ]
    if seat != SPECTATOR:
        got += [game.legal_moves(seat), kind.odds_json(view, False)]
        for text in TYPED:
            try:
                game.copy().play(text, seat)
                got.append("accepted")
            except TilesleuthError as error:
                got.append(repr(error))
    if view.legal_moves:
        got += [
            screen.question(view),
            prompt_for(view),
            *(kind.bot(level, seed=3).choose(view) for level in kind.bots),
        ]
    if seat != SPECTATOR:
        got.append(kind.analyse(view, view.legal_moves[-1:], effort=1))
    return got


@every_setup
def test_twins_look_alike(name, rules):
    rng, compared = random.Random(4), 0
    for game in some_positions(name, rules, share={"davinci": 0.4, "code777": 0.15}[name]):
        seat = rng.choice([*viewers(game), *game.waiting[:1] * 2])
        if other := twin(game, seat, rng, tries=12):
            assert other.record() != game.record()
            assert all_that_a_seat_gets(other, seat) == all_that_a_seat_gets(game, seat)
            compared += 1
    assert compared >= 3


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("davinci", "standard"),
        ("davinci", "coda tie=free"),
        ("code777", "standard"),
        ("code777", "quick target=2"),
    ],
)
def test_twins_look_alike_after_a_resignation_and_through_the_next(name, rules):
    rng, compared = random.Random(4), 0
    for game in after_a_resignation(name, rules, share=0.3, seeds=range(5)):
        seat = rng.choice(viewers(game))
        if other := twin(game, seat, rng, tries=12):
            assert all_that_a_seat_gets(other, seat) == all_that_a_seat_gets(game, seat)
            compared += 1
            if seat in game.still_in and not game.over and len(game.waiting) != 1:
                pair = game.copy(), other  # no chance follows, since someone else has yet to choose
                for each in pair:
                    each.resign(seat)
                assert all_that_a_seat_gets(pair[0], seat) == all_that_a_seat_gets(pair[1], seat)
    assert compared >= 10


@pytest.mark.parametrize("players", [2, 4])
def test_a_call_that_a_resignation_drops_stays_secret(players):
    games = [code777.Game(players, seed=1) for _ in range(2)]
    for game, choice in zip(games, ["call 4 5 6", "pass"], strict=True):
        game.play(choice, 1, stand_in=True)
        game.resign(1)
    for seat in viewers(games[0]):
        assert all_that_a_seat_gets(games[0], seat) == all_that_a_seat_gets(games[1], seat)
    assert games[0].record() == games[1].record()


def test_the_comparison_notices_a_leak(monkeypatch):
    monkeypatch.setattr(davinci.Held, "seen_by", lambda event, viewer: event)
    game = davinci.Game(seed=1)
    assert all_that_a_seat_gets(twin(game, 0, random.Random(1)), 0) != all_that_a_seat_gets(game, 0)


@pytest.mark.parametrize("name", GAMES)
def test_nothing_leads_from_a_view_to_its_game(name):
    for game in some_positions(name, "standard", share=0.05):
        reached, queue = set(), [game.view(0)]
        while queue:
            thing = queue.pop()
            assert not isinstance(thing, Game | State | random.Random)
            if id(thing) not in reached and not isinstance(thing, type):
                reached.add(id(thing))
                queue += gc.get_referents(thing)
