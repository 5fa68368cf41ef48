"""Each seat's *range*: every hand that it could hold, with the weight that the public events give to it.

A *hand* is the values of a seat's face-down tiles. They stand in *columns*: the opening tiles from left to right, and
then the drawn ones in the order of drawing. A hand's weight is the chance that the seat, holding it, does what it has
been seen to do. The chance of a deal is the product of its hands' weights, if they share no tile.

Ranges use only what everyone has seen, so all seats have the same ones. That is how the engine knows what the others
can tell about its own hand. The functions here return new ranges, and never change those that they are given.
"""

from typing import Annotated, NamedTuple

import numpy as np

from tilesleuth.core.arrays import Floats32, Ints, Record, Records
from tilesleuth.core.compiled import bare_kernel, kernel
from tilesleuth.davinci.engine.position import MAX_TILES, GameState, Tiles, face_up_values, tile_bit
from tilesleuth.davinci.engine.rules import rank
from tilesleuth.davinci.engine.styles import BLUFF_CREDIT, CHANGE_RATE, FEINT_RATE, PRIOR, STYLES
from tilesleuth.davinci.solver.counting import COLOURS, VALUES
from tilesleuth.davinci.tiles import JOKER

MAX_HANDS = 100_000
"""A range that would grow past this is thinned to a sample."""
NEUTRAL_SHARE = 1e-4
"""The share of the neutral odds in a belief, so that no possible hand is ever ruled out."""


class Hand(Record):
    """One hand of a range. Each kind of weight sums to 1 over the range."""

    tiles: Annotated[int, np.int32]
    """The set of its tiles."""
    neutral: Annotated[float, np.float32]
    """Its weight if the seat's guesses, stops and reveals say nothing."""
    belief: Annotated[float, np.float32]
    """Its weight if they do."""
    by_style: Annotated[Floats32, (np.float32, STYLES)]
    """That weight, split by the style that the seat plays."""
    credit: Annotated[float, np.float32]
    """The factor by which a `CREDULOUS` player scales its neutral weight. These do not sum to 1."""
    values: Annotated[Ints, (np.int8, MAX_TILES)]
    """The value in each column."""


class Range(Record):
    """Where a seat's hands are, and a summary of their beliefs."""

    start: int
    end: int
    columns: int
    colours: Annotated[Ints, (np.int8, MAX_TILES)]
    """The colour of each column."""
    is_sample: bool
    """Whether some hands are left out, because there were too many."""
    is_trusted: bool
    """Whether the seat is read with no suspicion of feints, as an exact reader does. Only training sets it."""
    odds: Annotated[Floats32, (np.float32, (MAX_TILES, VALUES))]
    """``odds[column, value]`` is the belief of the hands with that value in that column."""
    held: Annotated[Floats32, (np.float32, (COLOURS, VALUES))]
    """The belief of the hands that have each tile."""
    styles: Annotated[Floats32, (np.float32, STYLES)]
    run: float
    """The sum of the squared beliefs, which is about an onlooker's chance of naming the whole hand."""


HAND = Hand.dtype


class Ranges(NamedTuple):
    """The ranges of all seats. Hands are sorted by seat, and then by their values."""

    hands: Records[Hand]
    seats: Records[Range]


@bare_kernel
def column_of(tiles: Tiles, tile_index: int) -> int:
    """The column of a face-down tile in its owner's hands."""
    tile, column = tiles[tile_index], 0
    for i in range(len(tiles)):
        other = tiles[i]
        if other.owner == tile.owner and not other.face_up:
            column += other.turn < tile.turn or (other.turn == tile.turn and i < tile_index)
    return column


@kernel
def tidy(ranges: Ranges, changed: int) -> Ranges:
    """Drop the hands with no neutral weight, in place, and renew the summaries of the seats that have lost any.

    ``changed`` is a seat whose summary is renewed in any case, or -1 for all.
    """
    hands, size = ranges.hands, 0
    for seat in range(len(ranges.seats)):
        own, start = ranges.seats[seat], size
        is_changed = changed < 0 or seat == changed
        for index in range(own.start, own.end):
            if hands[index].neutral > 0:
                if size < index:
                    hands[size] = hands[index]
                size += 1
            else:
                is_changed = True
        own.start, own.end = start, size
        if is_changed:
            _summarise(hands, own)
    return Ranges(hands[:size], ranges.seats)


@bare_kernel
def _summarise(hands: Records[Hand], own: Range) -> None:
    """Scale a range's weights so that they sum to 1, and work out its summary."""
    neutral, total = 1e-30, 1e-30
    for index in range(own.start, own.end):
        neutral += hands[index].neutral
        for style in range(STYLES):
            total += hands[index].by_style[style]
    for style in range(STYLES):
        own.styles[style] = 0
    for value in range(VALUES):
        own.held[0, value] = own.held[1, value] = 0
        for column in range(own.columns):
            own.odds[column, value] = 0
    neutral_scale, scale, run = 1 / neutral, 1 / total, 0.0
    for index in range(own.start, own.end):
        hand = hands[index]
        hand.neutral *= neutral_scale
        belief = NEUTRAL_SHARE * hand.neutral
        for style in range(STYLES):
            hand.by_style[style] *= scale
            own.styles[style] += hand.by_style[style]
            belief += hand.by_style[style]
        hand.belief = belief
        run += belief * belief
        for column in range(own.columns):
            own.odds[column, hand.values[column]] += belief
    own.run = run
    for column in range(own.columns):
        for value in range(VALUES):
            own.held[own.colours[column], value] += own.odds[column, value]


@bare_kernel
def _scale(hand: Hand, factor: float) -> None:
    hand.neutral *= factor
    for style in range(STYLES):
        hand.by_style[style] *= factor


@kernel
def after_draw(ranges: Ranges, tiles: Tiles, state: GameState, colour: int) -> Ranges:
    """The seat to move has drawn a tile of this colour, which becomes the last column of its hands."""
    seats, free = ranges.seats.copy(), state.value_bits & ~face_up_values(tiles, colour)
    own = seats[state.seat]
    choices = 0  # the values that it can have beside any one hand
    for value in range(VALUES):
        choices += free >> value & 1
    for column in range(own.columns):
        choices -= own.colours[column] == colour
    step = 1 + (own.end - own.start) * choices // MAX_HANDS
    hands: Records[Hand] = np.empty(len(ranges.hands) + ((own.end - own.start) // step + 1) * choices, HAND)
    size = 0
    for seat in range(len(seats)):
        start = size
        for index in range(seats[seat].start, seats[seat].end, step if seat == state.seat else 1):
            hand = ranges.hands[index]
            if seat != state.seat:
                hands[size] = hand
                size += 1
                continue
            for value in range(VALUES):
                if free >> value & 1 and not hand.tiles & tile_bit(colour, value):
                    hands[size] = hand
                    hands[size].values[own.columns] = value
                    hands[size].tiles |= tile_bit(colour, value)
                    size += 1
        seats[seat].start, seats[seat].end = start, size
    own.colours[own.columns] = colour
    own.columns += 1
    own.is_sample |= step > 1
    return tidy(Ranges(hands, seats), state.seat)


@kernel
def after_place(ranges: Ranges, tiles: Tiles, state: GameState, place: int) -> Ranges:
    """The seat to move has put its drawn tile at an index of its row. ``tiles`` are as they stood before."""
    hands, seats = ranges.hands.copy(), ranges.seats.copy()
    own = seats[state.seat]
    row, columns, size = tiles.copy(), np.empty(len(tiles), np.int64), 0
    for i in range(len(tiles)):
        if tiles[i].owner == state.seat:
            row[size], columns[size] = tiles[i], column_of(tiles, i)
            size += 1
    for index in range(own.start, own.end):
        hand = hands[index]
        drawn = hand.values[own.columns - 1]
        drawn_rank, low, high = rank(own.colours[own.columns - 1], drawn, state.tie), 0, size
        for at in range(size if drawn != JOKER else 0):
            value = row[at].value if row[at].face_up else hand.values[columns[at]]
            if value != JOKER:
                if rank(row[at].colour, value, state.tie) < drawn_rank:
                    low = at + 1
                elif rank(row[at].colour, value, state.tie) > drawn_rank:
                    high = at
                    break
        _scale(hand, 1 / (high - low + 1) if low <= place <= high else 0.0)
    return tidy(Ranges(hands, seats), state.seat)


@kernel
def after_miss(ranges: Ranges, seat: int, column: int, value: int, guesser: int) -> Ranges:
    """A guesser has found that a column of a seat's hand does not have this value."""
    hands, seats = ranges.hands.copy(), ranges.seats.copy()
    named = tile_bit(seats[seat].colours[column], value)
    for index in range(seats[guesser].start, seats[guesser].end):
        if hands[index].tiles & named:
            hands[index].credit = max(1e-6, BLUFF_CREDIT * hands[index].credit)
    for index in range(seats[seat].start, seats[seat].end):
        if hands[index].values[column] == value:
            hands[index].neutral = 0
    return tidy(Ranges(hands, seats), seat)


@kernel
def after_showing(ranges: Ranges, seat: int, column: int, value: int) -> Ranges:
    """A column of a seat's hand is turned face up, and has this value."""
    hands, seats = ranges.hands.copy(), ranges.seats.copy()
    own = seats[seat]
    shown = tile_bit(own.colours[column], value)
    own.columns -= 1
    for later in range(column, own.columns):
        own.colours[later] = own.colours[later + 1]
    for index in range(len(hands)):
        hand = hands[index]
        if own.start <= index < own.end and hand.values[column] == value:
            hand.tiles &= ~shown
            for later in range(column, own.columns):
                hand.values[later] = hand.values[later + 1]
        elif own.start <= index < own.end or hand.tiles & shown:
            hand.neutral = 0
    return tidy(Ranges(hands, seats), seat)


@bare_kernel
def mean_chance(hands: Records[Hand], own: Range, chances: Floats32) -> float:
    """The mean over a range, by its beliefs, of a move's ``chances[hand]``."""
    total = 0.0
    for index in range(own.start, own.end):
        total += hands[index].belief * chances[index - own.start]
    return total


@kernel
def after_choice(ranges: Ranges, seat: int, chances: Floats32) -> Ranges:
    """A seat has made a move that has the chance ``chances[style, hand]``, with its hands counted from 0."""
    hands, seats = ranges.hands.copy(), ranges.seats.copy()
    own, feints = seats[seat], np.zeros(STYLES, np.float32)
    for style in range(0 if own.is_trusted else STYLES):
        feints[style] = FEINT_RATE[style] * mean_chance(hands, own, chances[style])
    for index in range(own.start, own.end):
        hand, total = hands[index], 0.0
        for style in range(STYLES):
            honest = 1.0 if own.is_trusted else 1 - FEINT_RATE[style]
            hand.by_style[style] *= honest * chances[style, index - own.start] + feints[style]
            total += hand.by_style[style]
        for style in range(STYLES):
            hand.by_style[style] += CHANGE_RATE * (PRIOR[style] * total - hand.by_style[style])
    return tidy(Ranges(hands, seats), seat)


@kernel
def hand_with(ranges: Ranges, seat: int, values: Ints) -> Records[Hand]:
    """An array of the one hand of a seat that has these values in its columns."""
    own, found = ranges.seats[seat], np.zeros(1, HAND)
    hand = found[0]
    for column in range(own.columns):
        hand.values[column] = values[column]
        hand.tiles |= tile_bit(own.colours[column], values[column])
    hand.belief, hand.credit = 1e-5, 1  # in case a sample has left it out
    for index in range(own.start, own.end):
        other = ranges.hands[index]
        if other.tiles == hand.tiles and shared_columns(other, hand, own.columns) == own.columns:
            hand.belief, hand.neutral, hand.credit = other.belief, other.neutral, other.credit
    return found


@kernel
def hand_of(ranges: Ranges, tiles: Tiles, state: GameState, seat: int) -> Records[Hand]:
    """An array of the one hand that a seat holds. It reads the values of that seat's tiles, and of no others."""
    values = np.full(MAX_TILES, state.hand_value)  # the column that stands in no row keeps this
    for i in range(len(tiles)):
        if tiles[i].owner == seat and not tiles[i].face_up:
            values[column_of(tiles, i)] = tiles[i].value
    return hand_with(ranges, seat, values)


@bare_kernel
def shared_columns(hand: Hand, other: Hand, columns: int) -> int:
    """In how many columns, from the first on, two hands agree."""
    for column in range(columns):
        if hand.values[column] != other.values[column]:
            return column
    return columns
