"""The odds of hitting, as a player has them who holds a given hand.

They are worked out for many hands at once, because to read a guess we need the odds that the guesser would have had
with each hand of its range. The hands are the last axis of every array, so that the loops over them use vectors.
"""

import numpy as np
from numpy import float32

from tilesleuth.core.arrays import Floats32, Ints, Records
from tilesleuth.core.compiled import bare_kernel, kernel, vector_kernel
from tilesleuth.davinci.engine.position import STOP, GameState, Tiles, face_up_values
from tilesleuth.davinci.engine.ranges import Hand, Range, Ranges, column_of, shared_columns
from tilesleuth.davinci.solver.counting import COLOURS, SLOT, VALUES, Slots, count
from tilesleuth.davinci.tiles import JOKER

HIT, NEUTRAL_HIT, CREDULOUS_HIT, SQUARES_IF_HIT, SQUARES_IF_MISS = range(5)
"""What `hit_odds` gives for a guess: its chance by the beliefs, by the neutral weights and to a `CREDULOUS` player, and
the sums of the squared chances of those of the target's hands that it hits and that it misses."""
_CHANCES, _SUMS = 3, 4


@kernel
def room_left(ranges: Ranges, viewer: int, target: int) -> Floats32:
    """For each tile, an estimate of the chance that no seat holds it but perhaps these two."""
    room = np.ones((COLOURS, VALUES), float32)
    for seat in range(len(ranges.seats)):
        if seat not in (viewer, target):
            for colour in range(COLOURS):
                for value in range(VALUES):
                    room[colour, value] *= max(0.01, 1 - ranges.seats[seat].held[colour, value])
    return room


@bare_kernel
def room_for(hand: Hand, theirs: Range, room: Floats32) -> float:
    """The chance, from `room_left`, that the other seats leave room for a hand."""
    chance = float32(1)
    for column in range(theirs.columns):
        chance *= room[theirs.colours[column], hand.values[column]]
    return chance  # type: ignore[return-value]


@vector_kernel
def hit_odds(ranges: Ranges, tiles: Tiles, seat: int, guesses: Ints, hands: Records[Hand]) -> Floats32:
    """Returns ``odds[guess, kind, hand]`` for these hands of a seat. The kinds are `HIT` and the four after it.

    ``guesses`` must have every guess that some hand in the others' ranges makes a hit. With one opponent the odds are
    exact. With more, each one's hands are only discounted by `room_left`.
    """
    size = len(hands)
    odds, held = np.zeros((len(guesses), _SUMS + 1, size), float32), np.empty(size, np.int32)
    for k in range(size):
        held[k] = hands[k].tiles
    weights = np.empty(_SUMS, float32)
    for target in range(len(ranges.seats)):
        theirs = ranges.seats[target]
        if target == seat or not theirs.columns:
            continue
        guess_at = np.zeros((theirs.columns, VALUES), np.int64)
        for guess in range(len(guesses)):
            tile_index, value = divmod(guesses[guess], VALUES)
            if guesses[guess] != STOP and tiles[tile_index].owner == target:
                guess_at[column_of(tiles, tile_index), value] = guess

        # Their hands are sorted, so those that begin alike follow each other. ``pending[n]`` sums the latest ones
        # that agree in n columns, and is added to the guess at the last of these columns when they end.
        pending, last = np.zeros((theirs.columns, _SUMS, size), float32), theirs.columns - 1
        room = room_left(ranges, seat, target)
        for index in range(theirs.start, theirs.end):
            hand = ranges.hands[index]
            chance, taken, guess = room_for(hand, theirs, room), hand.tiles, guess_at[last, hand.values[last]]
            weights[HIT], weights[NEUTRAL_HIT] = chance * hand.belief, chance * hand.neutral
            weights[CREDULOUS_HIT] = weights[NEUTRAL_HIT] * hand.credit
            weights[SQUARES_IF_HIT] = weights[HIT] * weights[HIT]
            for kind in range(_SUMS):
                weight = weights[kind]
                for k in range(size):
                    added = float32(0) if held[k] & taken else weight
                    odds[guess, kind, k] += added
                    pending[last, kind, k] += added
            shared = shared_columns(hand, ranges.hands[index + 1], last) if index + 1 < theirs.end else 0
            for depth in range(last, shared, -1):
                guess = guess_at[depth - 1, hand.values[depth - 1]]
                for kind in range(_SUMS):
                    _pass_on(pending[depth, kind], pending[depth - 1, kind], odds[guess, kind])

        total = pending[0]
        for kind in range(_CHANCES):
            for k in range(size):
                total[kind, k] = float32(1) / max(total[kind, k], float32(1e-15))
        for guess in range(len(guesses)):
            if guesses[guess] != STOP and tiles[guesses[guess] // VALUES].owner == target:
                for kind in range(_CHANCES):
                    for k in range(size):
                        odds[guess, kind, k] *= total[kind, k]
                for k in range(size):
                    scale, squares = total[HIT, k] * total[HIT, k], odds[guess, SQUARES_IF_HIT, k]
                    odds[guess, SQUARES_IF_HIT, k] = scale * squares
                    odds[guess, SQUARES_IF_MISS, k] = scale * max(
                        float32(0), total[SQUARES_IF_HIT, k] - squares
                    )
    return odds


@bare_kernel
def _pass_on(pending: Floats32, above: Floats32, odds: Floats32) -> None:
    for k in range(len(pending)):
        above[k] += pending[k]
        odds[k] += pending[k]
        pending[k] = 0


@kernel
def make_exact(odds: Floats32, tiles: Tiles, state: GameState, guesses: Ints, hand: Hand) -> None:
    """Correct the `hit_odds` of one hand of the seat to move, where they are only estimates.

    The neutral odds become the solver's, and the beliefs are scaled by the same factors. So what is impossible gets a
    chance of 0, and what is certain a chance of 1.
    """
    slots: Slots = np.empty(len(tiles), SLOT)
    slot_of, size, row = np.zeros(len(tiles), np.int64), 0, -1
    for owner in range(state.players):
        first, hidden = size, 0
        for i in range(len(tiles)):
            tile = tiles[i]
            if tile.owner == owner != state.seat:
                seen = face_up_values(tiles, tile.colour) | hand.tiles >> VALUES * tile.colour
                allowed = state.value_bits & ~seen & ~tile.misses
                if tile.face_up:
                    allowed = 1 << tile.value
                elif not tile.turn and not state.opening_jokers:
                    allowed &= ~(1 << JOKER)
                slot = slots[size]
                slot.row, slot.colour, slot.turn, slot.allowed = row + 1, tile.colour, tile.turn, allowed
                slot_of[i], size, hidden = size, size + 1, hidden + (not tile.face_up)
        size, row = (size, row + 1) if hidden else (first, row)
    totals = count(slots[:size], np.ones((size, VALUES)), state.tie)
    worlds, sums = totals[0].sum() + 1e-300, np.zeros(len(tiles))
    factors = np.zeros(len(guesses))
    for guess in range(len(guesses)):
        if guesses[guess] != STOP:
            tile_index, value = divmod(guesses[guess], VALUES)
            exact = totals[slot_of[tile_index], value] / worlds
            factors[guess] = exact * (odds[guess, HIT, 0] + 1e-3) / (odds[guess, NEUTRAL_HIT, 0] + 1e-3)
            sums[tile_index] += factors[guess]
            odds[guess, NEUTRAL_HIT, 0] = exact
            odds[guess, CREDULOUS_HIT, 0] *= exact > 0
    for guess in range(len(guesses)):
        if guesses[guess] != STOP:
            chance = factors[guess] / (sums[guesses[guess] // VALUES] + 1e-300)
            odds[guess, SQUARES_IF_HIT, 0] *= min(4.0, chance / (odds[guess, HIT, 0] + 1e-9)) ** 2
            odds[guess, HIT, 0] = chance
