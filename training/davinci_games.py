"""Compiled games of Da Vinci Code, in which the policy meets a varied field.

Every player decides from `masked`, which holds only what its seat knows.
"""

import numpy as np

from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.core.compiled import kernel
from tilesleuth.core.dice import Dice
from tilesleuth.davinci.engine.features import CONTEXT, FEATURES, MOST_CHOICES, bluffs, describe
from tilesleuth.davinci.engine.policy import pick
from tilesleuth.davinci.engine.position import (
    COLOUR,
    COLUMNS,
    DRAW,
    HAS_HIT,
    INFO,
    NOW,
    PHASE,
    PLACE,
    POOL,
    REVEAL,
    ROW,
    SEAT,
    STOP,
    TURN,
    UP,
    VALUE,
    hidden_in,
    named_bias,
    opponents,
    seen_by,
    weigh,
)  # fmt: skip
from tilesleuth.davinci.engine.rules import LINES, OVER, deal, in_rows, masked, place_span, play

BASELINE, EXPERT, BLUFFER, SELF = range(4)
TRUST = 0.2
"""The weight that the learner gives to a guesser holding what they named."""
KEPT_CHOICES = 8
CRITIC = CONTEXT + 10


@kernel
def legal_places(tiles: Ints, info: Ints) -> Ints:
    low, high = place_span(tiles, info)
    return np.arange(low, high + 1)


@kernel
def _rule_of_thumb(tiles: Ints, info: Ints, kind: int) -> int:
    """Close copies of ``baseline`` and ``expert``, and an expert that bluffs and sometimes stops."""
    seat, scores = info[SEAT], np.zeros(13 * len(tiles))
    if info[PHASE] == PLACE:
        places = legal_places(tiles, info)
        return int(places[np.random.randint(len(places))])
    if info[PHASE] == DRAW:
        for colour in range(2):
            scores[colour] = 1.0 if info[POOL + colour] else -99.0
        for tile in range(len(tiles)):
            scores[tiles[tile, COLOUR]] += kind != BASELINE and tiles[tile, VALUE] < 0
    elif info[PHASE] == REVEAL:
        odds = weigh(tiles, info, 1 << seat, seen_by(tiles, info, -1), named_bias(tiles, 1.0))
        for tile in range(len(tiles)):
            if tiles[tile, ROW] == seat and not tiles[tile, UP]:
                scores[tile] = 1 + (
                    tiles[tile, TURN] == info[NOW] if kind == BASELINE else odds[tile, tiles[tile, VALUE]]
                )
    else:
        bias = named_bias(tiles, 1.0 if kind == BASELINE else 0.1 if kind == EXPERT else 0.35)
        odds = weigh(tiles, info, opponents(tiles, seat), seen_by(tiles, info, seat), bias)
        for tile in range(len(tiles)):
            for value in range(13):
                scores[13 * tile + value] = odds[tile, value] * (tiles[tile, VALUE] < 0)
        if kind == BLUFFER and scores.max() < 0.5:
            if info[HAS_HIT] and np.random.random() < 0.2:
                return STOP
            choices = np.zeros(4, np.int64)
            if np.random.random() < 0.3 and bluffs(
                tiles, info, odds, np.full((len(tiles), 13), 0.5), choices, 0
            ):
                return int(choices[0])
    for index in range(len(scores)):
        if scores[index] > 0:
            scores[index] *= 1 + 1e-9 * np.random.random()
    return int(scores.argmax())


@kernel
def set_seed(seed: int) -> None:
    np.random.seed(seed)


@kernel
def run(
    setups: Ints,
    dice: Dice,
    networks: Floats,
    temperature: float,
    features: Floats,
    critic: Floats,
    notes: Ints,
    wins: Floats,
) -> int:
    """Play one game for each set-up (that of `deal`, then the opponents' kind), learning in seat 0.

    Each of the learner's decisions fills a line of ``features``, of ``critic``, and of ``notes`` with its
    game, phase, number of choices and choice. Only the critic, which is not shipped, is told the truth.
    """
    choices, described, line = np.zeros(MOST_CHOICES, np.int64), np.zeros((MOST_CHOICES, FEATURES)), 0
    table, info = np.zeros((LINES, COLUMNS), np.int64), np.zeros(INFO, np.int64)
    for game in range(len(setups)):
        deal(table, info, dice, setups[game])
        tiles, kind = in_rows(table, info), setups[game, 5]
        while info[PHASE] != OVER and hidden_in(tiles, 0):
            seen = masked(tiles, info)
            places = legal_places(seen, info)
            if info[PHASE] == PLACE and len(places) == 1:
                choice = places[0]
            elif info[SEAT] and kind != SELF:
                choice = _rule_of_thumb(seen, info, kind)
            else:
                size, odds = describe(seen, info, named_bias(seen, TRUST), places, choices, described)
                size = min(size, KEPT_CHOICES)
                chosen = pick(networks[info[PHASE]], described, size, temperature)
                choice = choices[chosen]
                if not info[SEAT] and line < len(notes):
                    for row in range(KEPT_CHOICES):
                        for feature in range(FEATURES):
                            features[line, row, feature] = described[row, feature]
                    for feature in range(CRITIC):
                        critic[line, feature] = described[0, feature] if feature < CONTEXT else 0.0
                    critic[line, CONTEXT + kind] = critic[line, CONTEXT + 4 + info[PHASE]] = 1.0
                    truth = 1.0
                    for tile in range(len(tiles)):
                        truth *= odds[tile, tiles[tile, VALUE]] if seen[tile, VALUE] < 0 else 1.0
                    critic[line, CONTEXT + 8], critic[line, CONTEXT + 9] = (
                        2 * truth,
                        np.log(truth + 1e-4) / 4 + 1,
                    )
                    notes[line, 0], notes[line, 1], notes[line, 2], notes[line, 3] = (
                        game,
                        info[PHASE],
                        size,
                        chosen,
                    )
                    line += 1
            play(table, info, dice, choice)
            tiles = in_rows(table, info)
        wins[game] = info[PHASE] == OVER and info[SEAT] == 0
    return line
