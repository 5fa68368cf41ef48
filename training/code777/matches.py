"""Which games are played in training: the rules, and who sits at the table."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import numpy as np

from tilesleuth.code777 import Rules
from tilesleuth.code777.engine.belief import Belief
from tilesleuth.code777.engine.playouts import new_workspace
from tilesleuth.code777.engine.rack_sets import clue_tables
from tilesleuth.code777.engine.table import DICE, new_table
from tilesleuth.core.arrays import Ints
from tilesleuth.core.dice import new_dice
from training.code777.games import FIELD, Experience, Field, play_games

T = TypeVar("T")

# Each of these mappings gives the share of the games that a choice gets.
PRESETS = {
    ("standard", 4): 0.35,
    ("quick", 2): 0.25,
    ("standard", 0): 0.1,
    ("quick", 0): 0.08,
    (None, 0): 0.22,
}
"""With their number of players, where 0 is any. ``None`` picks each option from `OPTIONS`."""
OPTIONS = {
    "target": {1: 0.25, 2: 0.3, 3: 0.3, 4: 0.07, 5: 0.05, 7: 0.02, 9: 0.01},
    "reshuffle": {1: 0.6, 7: 0.4},
    "card2": {"less": 0.8, "more": 0.2},
    "name": {"numbers": 0.65, "colours": 0.35},
    "calls": {"rounds": 0.85, "free": 0.15},
    "answerer": {"reader": 0.6, "chosen": 0.4},
    "tokens": {0: 0.6, 1: 0.12, 2: 0.08, 3: 0.1, 5: 0.05, 9: 0.05},
}
SELF_PLAY = 0.3
OPPONENTS = {
    "reader": 0.15,
    "hurried reader": 0.3,
    "expert": 0.2,
    "baseline": 0.2,
    "loose": 0.09,
    "random": 0.04,
    "silent": 0.02,
}


class Setup(NamedTuple):
    rules: Rules
    players: tuple[str, ...]
    """For each seat, a name in `FIELD`."""


def _pick(shares: Mapping[T, float], rng: np.random.Generator) -> T:
    return list(shares)[rng.choice(len(shares), p=list(shares.values()))]


def _pick_game(rng: np.random.Generator) -> tuple[Rules, int]:
    preset, players = _pick(PRESETS, rng)
    players = players or int(rng.choice(Rules.PLAYERS))
    if preset:
        return Rules.parse(preset), players
    options = {name: _pick(shares, rng) for name, shares in OPTIONS.items()}
    return Rules(**options, extra_cards=options["answerer"] == "chosen" and rng.random() < 0.5), players


def mixed_setup(rng: np.random.Generator) -> Setup:
    """The learner against itself, or against others who are often, but not always, all of one kind."""
    rules, players = _pick_game(rng)
    if rng.random() < SELF_PLAY:
        return Setup(rules, ("learner",) * players)
    usual = _pick(OPPONENTS, rng)
    others = [_pick({usual: 0.6, "learner": 0.25, None: 0.15}, rng) for _ in range(players - 2)]
    others = [name or _pick(OPPONENTS, rng) for name in others]
    return Setup(rules, ("learner", *rng.permutation([usual, *others]).tolist()))


def self_play_setup(rng: np.random.Generator) -> Setup:
    rules, players = _pick_game(rng)
    return Setup(rules, ("master",) * players)


def play_setup(
    setup: Setup,
    games: int,
    field: Field,
    rng: np.random.Generator,
    experience: Experience,
    gae_lambda: float,
) -> Ints:
    """Play some games with the first reader going round, add them to ``experience``, and return their winners."""
    seats = len(setup.players)
    tables = new_table(setup.rules, seats, 0).repeat(games)
    tables["reader"] = (np.arange(games) + rng.integers(seats)) % seats
    players = np.tile([list(FIELD).index(name) for name in setup.players], (games, 1))
    dice, clues = new_dice(int(rng.integers(2**62)), games, DICE), clue_tables(setup.rules)
    play_games(
        tables, Belief.zeros(seats), clues, field, players, dice, experience, new_workspace(), gae_lambda
    )
    return tables["winner"]
