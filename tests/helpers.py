"""What the tests share: the list of set-ups, seeded play, and short ways to write records."""

import json
import random
from pathlib import Path

import pytest

from tilesleuth import SPECTATOR, RecordError, read_record
from tilesleuth.games import GAMES

_MIXES = {
    "davinci": [
        "numbers=2-8",
        "numbers=0-5 tie=free",
        "coda tie=free",
        "insert=last tie=white draw=blind",
        "opening=chosen numbers=0-5",
        "coda jokers=no",
        "tiny numbers=0-3",
        "coda hand=6",
    ],
    "code777": [
        "target=1",
        "target=5 reshuffle=7",
        "tokens=1",
        "tokens=9 target=2",
        "quick target=2 name=colours",
        "quick target=2 calls=free",
        "answerer=chosen extra_cards=yes",
    ],
}


def _single_options(kind):
    return [
        f"{name}={word}"
        for name, option in kind.rules.OPTIONS.items()
        if not option.summary and name not in ("extra_cards", "hand")
        for word in list(option.values)[1:]
    ]


def _rule_sets(kind):
    """Every preset, every value of every short option, and some mixes. Each deals to any number of players."""
    return [*kind.rules.usual_presets(), *_single_options(kind), *_MIXES[kind.name]]


SETUPS = [(kind.name, rules) for kind in GAMES.values() for rules in _rule_sets(kind)]
every_setup = pytest.mark.parametrize(
    ("name", "rules"),
    [
        pytest.param(name, rules, marks=[pytest.mark.slow] if rules in _single_options(GAMES[name]) else [])
        for name, rules in SETUPS
    ],
)


def rule_sets(name):
    return [rules for game, rules in SETUPS if game == name]


def cases(file):
    lines = (Path(__file__).parent / "cases" / f"{file}.jsonl").read_text().splitlines()
    return [json.loads(line) for line in lines]


def viewers(game):
    return [*range(game.players), SPECTATOR]


def lively_move(game, seat, rng):
    """A random move, bent so that hits, stops, passes and right calls are all common."""
    moves = game.legal_moves(seat)
    roll = rng.random()
    if str(moves[-1]) in ("pass", "stop") and roll < 0.6:
        return moves[-1]
    if roll > 0.8:
        state = game._state
        for move in rng.sample(moves, len(moves)):
            verb = str(move).split()[0]
            if verb == "call" and move.fits(state.racks[seat]):
                return move
            if verb == "guess" and state.rows[move.target][move.index].value == move.value:
                return move
    return rng.choice(moves)


def positions(name, rules, players, seed):
    """One game, yielded before each move and once more at its end."""
    game, rng = GAMES[name].game(players, rules, seed), random.Random(seed)
    while not game.over:
        yield game
        seat = rng.choice(game.waiting)
        game.play(lively_move(game, seat, rng), seat)
    yield game


def troubled_positions(name, rules, players, seed, trouble=0.04):
    """As `positions`, but stand-ins come and go, and at any moment someone may resign or the game be halted."""
    game, rng = GAMES[name].game(players, rules, seed, bots_only=False), random.Random(seed)
    away = set()
    while not game.over:
        yield game
        roll, seat = rng.random(), rng.choice(game.waiting)
        chance = trouble * (4 if game.view(0).phase in ("take", "arrange", "ask", "refresh") else 1)
        if roll < chance / 8:
            rng.choice([game.abort, game.end_at_limit])()
        elif roll < chance:
            game.resign(rng.choice([seat, *game.still_in]), abandoned=rng.random() < 0.5)
        else:
            away ^= {seat} if rng.random() < 0.25 else set()
            game.play(lively_move(game, seat, rng), seat, stand_in=seat in away)
    yield game


def after_a_resignation(name, rules, share=1.0, seeds=(1, 2)):
    """Positions from a troubled game for each number of players, once someone has resigned, and each game's end."""
    rng = random.Random(0)
    for players in GAMES[name].rules.PLAYERS:
        for seed in seeds:
            for game in troubled_positions(name, rules, players, seed * 10 + players, trouble=0.06):
                if game.over or (game.view(0).resigned and rng.random() < share):
                    yield game


def some_positions(name, rules, share=1.0, seeds=(1,)):
    """Positions from a game for each number of players."""
    rng = random.Random(0)
    for players in GAMES[name].rules.PLAYERS:
        for seed in seeds:
            for game in positions(name, rules, players, seed * 10 + players):
                if game.over or rng.random() < share:
                    yield game


def text(game, lines, players=2, rules="standard", seat=None):
    """A record from lines that are joined by semicolons. The first event is on line 5."""
    header = f"game: {game}\nplayers: {players}\nrules: {rules}\n" + (f"seat: {seat}\n" if seat else "\n")
    return header + "\n".join(line.strip() for line in lines.split(";")) + "\n"


def legal(game):
    return [str(move) for move in game.legal_moves()]


def refusal(record):
    with pytest.raises(RecordError) as caught:
        read_record(record)
    return caught.value


def assert_last_line_refused(record, cause):
    error = refusal(record)
    assert (error.line, cause in error.cause) == (record.count("\n"), True), error


INVISIBLE_NAMES = [
    *"\u200b\u3164\u2800\u115f\u1160\uffa0\u0301\u0903\ufe0f\u202e\u2066\u00ad\u034f\u180e\u3000\u2065\ufffc",
    *"\U000e0100\U000e0041\U000e0fff\U0001d159",
    " \u200d\u3164\u0301 \ufeff",
]
VISIBLE_NAMES = [
    "\U0001f468\u200d\U0001f469\u200d\U0001f467",  # a family, made with joiners
    "\u2764\ufe0f",
    "1\ufe0f\u20e3",
    "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",  # a flag, made with tags
    "\U0001fae9",  # an emoji that is newer than some Pythons
    "e\u0301",
    "ㅋㅋ",
    "علی\u200cرضا",
    ".",
]
