"""The ``standard`` rules again, compiled, for batches of games. Import this late.

A test plays them beside the library. A game is one array, and its racks are indices into `RACKS`.
"""

from itertools import permutations

import numpy as np

from tilesleuth.code777.engine.cards import CardTables, answers
from tilesleuth.code777.rules import CARD_LIMIT, Rules
from tilesleuth.code777.solver.belief import KINDS
from tilesleuth.code777.tiles import CODES, RACKS
from tilesleuth.core.arrays import Ints
from tilesleuth.core.compiled import bare_kernel
from tilesleuth.core.dice import Dice, roll

RULES = Rules()
TARGET, RESHUFFLE, CARDS, KIND_COUNT = RULES.target, RULES.reshuffle, len(RULES.cards), len(KINDS)
PASS = len(CODES)

PLAYERS, PHASE, READER, CALLER, DUE, DUMMY_DUE, CARD, ANSWER, CARDS_READ, DECK, PILE, WINNER = range(12)
"""The single entries of a game. CALLER counts along the order of calls, and DECK has a bit for each card."""
HELD, SCORES, SEALS, IN_PILE, OUT = 12, 17, 22, 27, 27 + KIND_COUNT
"""Where its lists start: one entry for each rack, seat or kind of tile."""
SIZE = OUT + KIND_COUNT

CALL, REFRESH, OVER, DEAL, DRAW, RESOLVE, REPLACE = range(7)
"""The phases. Those up to OVER wait for a player, and the others for `advance`."""
NOTHING, DEALT, SHUFFLED, ANSWERED, CALLED_WRONG, CALLED_RIGHT = range(6)

_RACK_OF = np.zeros((KIND_COUNT,) * 3, np.uint8)
for _index, _rack in enumerate(RACKS):
    for _kinds in permutations(map(KINDS.index, _rack)):
        _RACK_OF[_kinds] = _index


@bare_kernel
def racks_in(game: Ints) -> int:
    return max(4, int(game[PLAYERS]))


@bare_kernel
def caller(game: Ints, position: int) -> int:
    """Calls go counter-clockwise, and end with the reader."""
    seat: int = game[READER] - 1 - position
    return seat + game[PLAYERS] * (seat < 0)  # type: ignore[no-any-return]


@bare_kernel
def to_move(game: Ints) -> int:
    return caller(game, game[CALLER]) if game[PHASE] == CALL else int(game[READER])


@bare_kernel
def begin(game: Ints, cards: CardTables, dice: Dice, players: int) -> None:
    game[:] = 0
    game[PLAYERS], game[PHASE], game[READER], game[WINNER] = players, DEAL, roll(dice, players), -1
    game[DECK] = (1 << CARDS) - 1
    for kind in range(KIND_COUNT):
        game[IN_PILE + kind] = cards.supply[kind]
        game[PILE] += cards.supply[kind]


@bare_kernel
def choose(game: Ints, choice: int) -> None:
    """Seal a call or `PASS`, or pick the rack to refresh."""
    if game[PHASE] == REFRESH:
        game[DUE], game[PHASE] = choice, REPLACE
        return
    game[SEALS + to_move(game)] = choice
    game[CALLER] += 1
    if game[CALLER] == game[PLAYERS]:
        game[CALLER], game[PHASE] = 0, RESOLVE


@bare_kernel
def _take_tile(game: Ints, dice: Dice) -> int:
    left, kind = roll(dice, game[PILE]), 0
    for passed in range(KIND_COUNT):  # without a branch, which would be guessed wrong
        left -= game[IN_PILE + passed]
        kind += left >= 0
    game[IN_PILE + kind] -= 1
    game[PILE] -= 1
    return kind


@bare_kernel
def _take_card(game: Ints, dice: Dice) -> int:
    while True:
        index = roll(dice, CARDS)
        if game[DECK] >> index & 1:
            game[DECK] = game[DECK] ^ 1 << index or (1 << CARDS) - 1
            return index + 1


@bare_kernel
def _deal(game: Ints, kinds: Ints, dice: Dice) -> tuple[int, int, int]:
    rack = game[DUE]
    if game[PILE] <= RESHUFFLE:
        for kind in range(KIND_COUNT):
            game[IN_PILE + kind] += game[OUT + kind]
            game[PILE] += game[OUT + kind]
            game[OUT + kind] = 0
        return SHUFFLED, 0, 0
    old = game[HELD + rack]
    game[HELD + rack] = _RACK_OF[_take_tile(game, dice), _take_tile(game, dice), _take_tile(game, dice)]
    if game[PHASE] == DEAL:
        game[DUE] += 1
        game[PHASE] = DRAW if game[DUE] == racks_in(game) else DEAL
        return DEALT, rack, -1
    for tile in range(3):
        game[OUT + kinds[old, tile]] += 1
    game[PHASE] = RESOLVE
    if game[DUMMY_DUE]:
        game[DUMMY_DUE], game[DUE] = 0, game[PLAYERS]
        game[PHASE] = REFRESH if racks_in(game) - game[PLAYERS] > 1 else REPLACE
    return DEALT, rack, old


@bare_kernel
def _resolve(game: Ints, right_call: Ints) -> tuple[int, int, int]:
    if game[CALLER] == game[PLAYERS]:
        game[CALLER], game[READER] = 0, (game[READER] + 1) % game[PLAYERS]
        game[PHASE] = OVER if game[CARDS_READ] >= CARD_LIMIT else DRAW
        return NOTHING, 0, 0
    seat = caller(game, game[CALLER])
    call = game[SEALS + seat]
    game[CALLER] += 1
    if call == PASS:
        return NOTHING, 0, 0
    game[DUE], game[PHASE] = seat, REPLACE
    if call != right_call[game[HELD + seat]]:
        return CALLED_WRONG, seat, call
    game[SCORES + seat] += 1
    game[DUMMY_DUE] = racks_in(game) > game[PLAYERS]
    if game[SCORES + seat] == TARGET:
        game[WINNER], game[PHASE] = seat, OVER
    return CALLED_RIGHT, seat, call


@bare_kernel
def answers_with(game: Ints, cards: CardTables, rack: int, options: Ints, out: Ints) -> None:
    """What this turn's answer is, with each of the options on one of the racks that the reader sees."""
    answers(cards, game[CARD], game[HELD : HELD + racks_in(game)], ~(1 << game[READER]), rack, options, out)


@bare_kernel
def advance(game: Ints, cards: CardTables, dice: Dice) -> tuple[int, int, int]:
    """Take one step that is nobody's choice, and return its event.

    DEALT comes with the rack and what it held (-1 at the start), and a call with the seat and what it called.
    """
    if game[PHASE] == RESOLVE:
        return _resolve(game, cards.call)
    if game[PHASE] != DRAW:
        return _deal(game, cards.kinds, dice)
    game[CARD], game[PHASE] = _take_card(game, dice), CALL
    game[CARDS_READ] += 1
    seen = int(game[READER] == 0)
    answers_with(game, cards, seen, game[HELD + seen : HELD + seen + 1], game[ANSWER : ANSWER + 1])
    return ANSWERED, 0, 0
