"""The layout of Code 777's observations and actions. docs/encoding.md explains each block."""

from typing import NamedTuple

from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.tiles import NUMBERS, RACKS, SUPPLY
from tilesleuth.envs.layout import Block

KINDS = len(SUPPLY)
ANSWERS = 8
"""The most answers that a card can have."""
WON_ON, WON_WITH, DUMMY, DUMMY_GOT = range(4)
NOTED = 4
"""How many entries the block ``points`` has for each point. The constants above are their offsets."""


class Observed(NamedTuple):
    """Where each block of an observation starts."""

    racks: int
    out: int
    lost: int
    fits: int
    deck: int
    scores: int
    first: int
    pile: int
    cards_read: int
    reader: int
    phase: int
    card: int
    answer: int
    answerer: int
    sealed: int
    own_seal: int
    tokens: int
    marks: int
    staked: int
    opening: int
    points: int
    cards: int
    answers: int
    answerers: int
    stakes: int
    calls: int
    dealt: int
    odds: int
    call_odds: int


class Actions(NamedTuple):
    """Where each kind of action starts."""

    call: int
    passing: int
    refresh: int
    ask: int
    stake: int


def lowest_mark(rules: Rules) -> int:
    """The fewest marks that a player can have. A wrong stake costs both a mark and a token."""
    return -rules.tokens


def observation_blocks(rules: Rules, players: int, odds: bool, history: bool) -> list[Block]:
    others, cards, racks = rules.racks(players) - 1, len(rules.cards), len(RACKS)
    asked, calls = rules.answerer == "chosen", len(rules.possible_calls)
    past = [
        Block("opening", (others,), racks),
        Block("points", (players, rules.target, NOTED), racks),
        Block("cards", (CARD_LIMIT,), cards),
        Block("answers", (CARD_LIMIT,), ANSWERS),
        Block("answerers", (CARD_LIMIT,), players).only_if(asked),
        Block("stakes", (2, CARD_LIMIT), len(NUMBERS)).only_if(rules.tokens),
        Block("calls", (players, CARD_LIMIT), calls),
        Block("dealt", (players - 1, CARD_LIMIT), racks),
    ]
    return [
        Block("racks", (others, KINDS), 3),
        Block("out", (KINDS,), max(SUPPLY.values())),
        Block("lost", (1,), 5),
        Block("fits", (racks,)),
        Block("deck", (cards,)),
        Block("scores", (players,), rules.target),
        Block("first", (players,)),
        Block("pile", (1,), sum(SUPPLY.values())),
        Block("cards_read", (1,), CARD_LIMIT),
        Block("reader", (players,)),
        Block("phase", (4,)),
        Block("card", (cards,)),
        Block("answer", (ANSWERS,)),
        Block("answerer", (players,)).only_if(asked),
        Block("sealed", (players,)),
        Block("own_seal", (1,), calls + 1),
        Block("tokens", (players,), rules.tokens).only_if(rules.tokens),
        Block("marks", (players,), CARD_LIMIT).only_if(rules.tokens),
        Block("staked", (players, len(NUMBERS))).only_if(rules.tokens),
        *[block.only_if(history) for block in past],
        Block("odds", (racks,)).only_if(odds),
        Block("call_odds", (calls,)).only_if(odds and rules.name == "numbers"),
    ]


def action_blocks(rules: Rules, players: int) -> list[Block]:
    return [
        Block("call", (len(rules.possible_calls),)),
        Block("passing", (1,)),
        Block("refresh", (2,)).only_if(players == 2),
        Block("ask", (players - 1,)).only_if(rules.answerer == "chosen"),
        Block("stake", (len(NUMBERS),)).only_if(rules.tokens),
    ]
