"""The layout of Da Vinci Code's observations and actions. docs/encoding.md explains each block."""

from math import factorial
from typing import NamedTuple

from tilesleuth.davinci.rules import Rules
from tilesleuth.envs.layout import Block

VALUES = 13
TILES = 2 * VALUES
GUESSES = TILES - 1
"""The most guesses that a game can have: each turns a tile face up, and the winner keeps one hidden."""
TURN, GUESSER, TARGET, INDEX, VALUE, HIT, PAID = range(7)
NOTED = 7
"""How many entries the block ``guesses`` has for each guess. The constants above are their offsets."""


def longest_row(rules: Rules, players: int) -> int:
    """The most tiles that a row can have.

    Players draw in turn and at least two are still in, so nobody draws more than half of the pool, rounded up.
    """
    opening = rules.opening_size(players)
    return opening + (TILES - players * opening + 1) // 2


class Observed(NamedTuple):
    """Where each block of an observation starts."""

    colour: int
    value: int
    face_up: int
    misses: int
    drawn_on: int
    hand_colours: int
    hand: int
    pool: int
    phase: int
    turn: int
    to_move: int
    has_hit: int
    has_missed: int
    out: int
    first: int
    named: int
    guesses: int
    odds: int


class Actions(NamedTuple):
    """Where each kind of action starts."""

    guess: int
    stop: int
    draw: int
    place: int
    reveal: int
    take: int
    arrange: int


def observation_blocks(rules: Rules, players: int, odds: bool, history: bool) -> list[Block]:
    rows = players, longest_row(rules, players)
    return [
        Block("colour", (*rows, 2)),
        Block("value", (*rows, VALUES)),
        Block("face_up", rows),
        Block("misses", (*rows, VALUES)),
        Block("drawn_on", rows, GUESSES),
        Block("hand_colours", (players, 2), rules.opening_size(players)),
        Block("hand", (2, VALUES)),
        Block("pool", (2,), VALUES),
        Block("phase", (6,)),
        Block("turn", (1,), GUESSES),
        Block("to_move", (players,)),
        Block("has_hit", (1,)),
        Block("has_missed", (1,)),
        Block("out", (players,)),
        Block("first", (players,)),
        Block("named", (players, 2, VALUES)),
        Block("guesses", (GUESSES, NOTED), GUESSES).only_if(history),
        Block("odds", (players - 1, rows[1], VALUES)).only_if(odds),
    ]


def action_blocks(rules: Rules, players: int) -> list[Block]:
    length, opening = longest_row(rules, players), rules.opening_size(players)
    return [
        Block("guess", (players - 1, length, VALUES)),
        Block("stop", (1,)),
        Block("draw", (3,)),
        Block("place", (length,)),
        Block("reveal", (length,)),
        Block("take", (opening + 1,)),
        Block("arrange", (factorial(opening),)),
    ]
