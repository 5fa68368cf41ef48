"""Answers to every card, for the tests of what they prove."""

import random
from collections import Counter

from tests.code777.enumeration import fits
from tilesleuth.code777 import RACKS, Answered, Rules, card
from tilesleuth.code777.tiles import SUPPLY


def some_answers(deals):
    """True answers that tell seat 0 something, each with the random racks and the rules that it is about."""
    rng = random.Random(7)
    for deal in range(deals):
        rules, players = Rules(card2="more" if deal % 2 else "less"), rng.choice([4, 5])
        tiles = rng.sample(list(Counter(SUPPLY).elements()), 3 * players)
        racks = [tuple(sorted(tiles[3 * seat : 3 * seat + 3])) for seat in range(players)]
        answerer = rng.randrange(1, players)
        for number in range(1, 26):
            asked = racks[:1] if number > 23 else racks[:answerer] + racks[answerer + 1 :]
            event = Answered(0, answerer, number, card(number, rules).answer(asked))
            if not all(fits(event, [rack, *racks[1:]], 0, rules) for rack in RACKS):
                yield event, racks, rules
