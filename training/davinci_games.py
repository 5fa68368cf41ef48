"""Compiled games of Da Vinci Code, in which the policy meets a varied field.

This repeats the rules for speed, with ``tie=black``. A test plays it beside the library. Every player
decides from `masked`, which holds only what its seat knows.
"""

import numpy as np

from tilesleuth.core.compiled import kernel
from tilesleuth.davinci.bots.master.features import CONTEXT, FEATURES, MOST_CHOICES, STOP, bluffs, describe
from tilesleuth.davinci.bots.master.policy import pick
from tilesleuth.davinci.bots.master.position import (
    COLOUR,
    COLUMNS,
    DRAW,
    GAVE_DRAWN,
    GAVE_OTHER,
    GUESS,
    HAND_COLOUR,
    HAND_VALUE,
    HAS_HIT,
    HAS_MISSED,
    INFO,
    INSERT_LAST,
    MISSES,
    NAMED,
    NOW,
    OPENING_JOKERS,
    PENALTY_DRAWN,
    PHASE,
    PLACE,
    PLAYERS,
    POOL,
    REVEAL,
    ROW,
    SEAT,
    TURN,
    UP,
    VALUE,
    VALUE_BITS,
    hidden_in,
    insert_at,
    named_bias,
    opponents,
    seen_by,
    weigh,
)  # fmt: skip
from tilesleuth.davinci.kernel import JOKER, Floats, Ints

BASELINE, EXPERT, BLUFFER, SELF = range(4)
OVER = -1
TRUST = 0.2
"""The weight that the learner gives to a guesser holding what they named."""
KEPT_CHOICES = 8
CRITIC = CONTEXT + 10


@kernel
def masked(tiles: Ints, info: Ints) -> Ints:
    seen = tiles.copy()
    for tile in range(len(tiles)):
        if tiles[tile, ROW] != info[SEAT] and not tiles[tile, UP]:
            seen[tile, VALUE] = -1
    return seen


@kernel
def legal_places(tiles: Ints, info: Ints) -> Ints:
    rank, low, high, index = 2 * info[HAND_VALUE] + info[HAND_COLOUR], 0, -1, 0
    for tile in range(len(tiles)):
        if tiles[tile, ROW] == info[SEAT]:
            if tiles[tile, VALUE] != JOKER and info[HAND_VALUE] != JOKER:
                if 2 * tiles[tile, VALUE] + tiles[tile, COLOUR] < rank:
                    low = index + 1
                elif high < 0:
                    high = index
            index += 1
    return np.arange(low, (index if high < 0 else high) + 1)


@kernel
def _random_tile(tiles: Ints, info: Ints, colour: int, values: int) -> int:
    """The value of one that no row holds, or -1."""
    for tile in range(len(tiles)):
        if tiles[tile, COLOUR] == colour:
            values &= ~(1 << tiles[tile, VALUE])
    while values:
        value = np.random.randint(13)
        if values >> value & 1:
            return value
    return -1


@kernel
def _next_turn(tiles: Ints, info: Ints) -> None:
    info[SEAT] = (info[SEAT] + 1) % info[PLAYERS]
    while not hidden_in(tiles, info[SEAT]):
        info[SEAT] = (info[SEAT] + 1) % info[PLAYERS]
    info[NOW] += 1
    info[HAS_HIT] = info[HAS_MISSED] = 0
    info[PHASE] = DRAW if info[POOL] + info[POOL + 1] else GUESS
    if not opponents(tiles, info[SEAT]):
        info[PHASE] = OVER


@kernel
def deal(
    players: int, jokers: int, opening_jokers: int, penalty_drawn: int, insert_last: int
) -> tuple[Ints, Ints]:
    tiles, info = np.zeros((0, COLUMNS), np.int64), np.zeros(INFO, np.int64)
    info[PLAYERS], info[VALUE_BITS], info[OPENING_JOKERS] = players, (1 << 12 + jokers) - 1, opening_jokers
    info[PENALTY_DRAWN], info[INSERT_LAST] = penalty_drawn, insert_last
    info[POOL] = info[POOL + 1] = 12 + jokers
    for seat in range(players):
        info[SEAT] = seat
        while hidden_in(tiles, seat) < (3 if players == 4 else 4):
            colour = int(np.random.randint(info[POOL] + info[POOL + 1]) >= info[POOL])
            value = _random_tile(tiles, info, colour, info[VALUE_BITS])
            if value != JOKER or opening_jokers:
                info[HAND_COLOUR], info[HAND_VALUE] = colour, value
                places = legal_places(tiles, info)
                tiles, _ = insert_at(tiles, info, places[np.random.randint(len(places))])
                info[POOL + colour] -= 1
    info[HAND_VALUE], info[SEAT] = -1, np.random.randint(players)
    _next_turn(tiles, info)
    return tiles, info


@kernel
def _drawn_line(tiles: Ints, info: Ints) -> int:
    for tile in range(len(tiles)):
        if tiles[tile, TURN] == info[NOW]:
            return tile
    return -1


@kernel
def play(tiles: Ints, info: Ints, choice: int) -> Ints:
    """Make a move, as `describe` numbers them. At the end the phase is OVER, and the seat is the winner's."""
    seat, phase = info[SEAT], info[PHASE]
    if phase == DRAW:
        info[HAND_COLOUR], info[HAND_VALUE] = choice, _random_tile(tiles, info, choice, info[VALUE_BITS])
        info[POOL + choice] -= 1
        info[PHASE] = GUESS if info[INSERT_LAST] else PLACE
        return tiles
    if phase == REVEAL:
        if _drawn_line(tiles, info) >= 0:
            info[(GAVE_DRAWN if choice == _drawn_line(tiles, info) else GAVE_OTHER) + seat] += 1
        tiles[choice, UP] = 1
        _next_turn(tiles, info)
        return tiles
    if phase == PLACE:
        tiles, _ = insert_at(tiles, info, choice)
        info[HAND_VALUE] = -1
        if not info[INSERT_LAST]:
            info[PHASE] = GUESS
            return tiles
    elif choice != STOP:
        line, value = choice // 13, choice % 13
        if tiles[line, VALUE] == value:
            tiles[line, UP] = info[HAS_HIT] = 1
            if not opponents(tiles, seat):
                info[PHASE] = OVER
            return tiles
        tiles[line, MISSES] |= 1 << value
        info[HAS_MISSED] = 1
        for tile in range(len(tiles)):
            if tiles[tile, ROW] == seat and tiles[tile, COLOUR] == tiles[line, COLOUR]:
                tiles[tile, NAMED] |= 1 << value
    if info[HAND_VALUE] >= 0:
        info[PHASE] = PLACE
    elif info[HAS_MISSED] and not (info[PENALTY_DRAWN] and _drawn_line(tiles, info) >= 0):
        info[PHASE] = REVEAL
    else:
        if info[HAS_MISSED]:
            tiles[_drawn_line(tiles, info), UP] = 1
        _next_turn(tiles, info)
    return tiles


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
    networks: Floats,
    temperature: float,
    features: Floats,
    critic: Floats,
    notes: Ints,
    wins: Floats,
) -> int:
    """Play one game for each set-up (the arguments of `deal`, then the opponents' kind), learning in seat 0.

    Each of the learner's decisions fills a line of ``features``, of ``critic``, and of ``notes`` with its
    game, phase, number of choices and choice. Only the critic, which is not shipped, is told the truth.
    """
    choices, described, line = np.zeros(MOST_CHOICES, np.int64), np.zeros((MOST_CHOICES, FEATURES)), 0
    for game in range(len(setups)):
        tiles, info = deal(
            setups[game, 0], setups[game, 1], setups[game, 2], setups[game, 3], setups[game, 4]
        )
        kind = setups[game, 5]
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
            tiles = play(tiles, info, choice)
        wins[game] = info[PHASE] == OVER and info[SEAT] == 0
    return line
