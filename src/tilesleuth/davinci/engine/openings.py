"""Ranges that come from the rows alone, with their neutral weights: at the start, and where one is too large."""

from functools import lru_cache

import numpy as np

from tilesleuth.core.arrays import Floats, Ints, Records
from tilesleuth.davinci.engine.encoding import hidden_indices
from tilesleuth.davinci.engine.ranges import Hand, Range, Ranges, tidy
from tilesleuth.davinci.engine.styles import PRIOR
from tilesleuth.davinci.order import rank
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.solver.constraints import Constraints
from tilesleuth.davinci.solver.counting import VALUES
from tilesleuth.davinci.state import State
from tilesleuth.davinci.tiles import JOKER, Row, Tile

MAX_LISTED = 30_000
"""An opening row that more hands fit gets a sample."""
SAMPLE_SIZE = 500
"""How many hands are drawn for a range that is too large to list."""


def opening_ranges(public: State) -> Ranges:
    """The ranges before the first move. ``public`` is a spectator's state."""
    shown = _shown_tiles(public)
    listed = [_list_hands(public.rules, row, shown) for row in public.rows]
    hands = [Hand.zeros(0) if each is None else each for each in listed]
    seats = Range.zeros(public.players)
    for seat, row in enumerate(public.rows):
        colours = [slot.colour for slot in row if not slot.face_up]
        seats[seat].columns, seats[seat].is_sample = len(colours), listed[seat] is None
        seats[seat].colours[: len(colours)] = colours
    return joined(hands, seats)


def with_fresh_samples(ranges: Ranges, public: State) -> Ranges:
    """The ranges with a new sample for each that is one. Events wear a sample down, until nothing is left of it."""
    if not ranges.seats["is_sample"].any():
        return ranges
    hands = [
        _sample_hands(public, seat) if own.is_sample and own.columns else ranges.hands[own.start : own.end]
        for seat, own in enumerate(Range.with_attributes(ranges.seats))
    ]
    return joined(hands, ranges.seats)


def joined(hands: list[Records[Hand]], seats: Records[Range]) -> Ranges:
    """The ranges that have these hands for each seat, and the columns of ``seats``."""
    seats = seats.copy()
    seats["end"][:] = ends = np.cumsum([len(each) for each in hands])
    seats["start"][:] = [0, *ends[:-1]]
    return tidy(Ranges(Hand.joined(hands), seats), -1)


def new_hands(colours: list[int], values: Ints, neutral: Floats, beliefs: Floats) -> Records[Hand]:
    """Hands from their ``values[hand, column]`` and their weights, for a player of any style."""
    hands = Hand.zeros(len(values))
    hands["values"][:, : len(colours)] = values
    hands["tiles"][:] = (1 << VALUES * np.array(colours, np.int64) + values).sum(axis=1)
    hands["neutral"][:], hands["by_style"][:] = neutral, np.outer(beliefs, PRIOR)
    hands["credit"][:] = 1
    return hands


def _shown_tiles(public: State) -> frozenset[Tile]:
    face_up = [slot.tile for row in public.rows for slot in row if slot.face_up]
    return frozenset(face_up).union(*(public.hands[seat] for seat in public.resigned))


@lru_cache(maxsize=64)
def _list_hands(rules: Rules, row: Row, shown: frozenset[Tile]) -> Records[Hand] | None:
    """Every hand that fits an opening row, or ``None`` if there are too many. It fills the row from the left."""
    values, weights = np.zeros((1, 0), np.int64), np.ones(1)
    last_rank, held = np.array([-1]), np.zeros(1, np.int64)
    for colour, known, face_up, _, misses in row:
        free = [value for value in rules.opening_values if Tile(colour, value) not in shown]
        choices = np.array([known] if face_up else [value for value in free if value not in misses], np.int64)
        ranks = np.array([rank(colour, value, rules.tie) for value in choices], np.int64)
        bits, is_joker = 1 << VALUES * colour + choices, choices == JOKER
        hand, choice = np.nonzero((is_joker | (ranks >= last_rank[:, None])) & (bits & held[:, None] == 0))
        if len(hand) > MAX_LISTED:
            return None
        # Two equal numbers may stand either way round with ``tie=free``, and a joker may stand anywhere.
        weights = weights[hand] / np.where(~is_joker[choice] & (ranks[choice] == last_rank[hand]), 2, 1)
        weights /= np.where(is_joker[choice], len(row) - (values[hand] == JOKER).sum(axis=1), 1)
        values, held = np.column_stack([values[hand], choices[choice]]), held[hand] | bits[choice]
        last_rank = np.where(is_joker[choice], last_rank[hand], ranks[choice])
    hidden = [index for index, slot in enumerate(row) if not slot.face_up]
    return new_hands([row[index].colour for index in hidden], values[:, hidden], weights, weights)


def _sample_hands(public: State, seat: int) -> Records[Hand]:
    """Hands that fit a seat's row, drawn by their neutral weights. The same position gives the same sample."""
    row, rng = public.rows[seat], np.random.default_rng(0)
    elsewhere = _shown_tiles(public) - {slot.tile for slot in row}
    values = Constraints(public.rules, [row], [tuple(elsewhere)]).sample(SAMPLE_SIZE, rng)
    hidden = hidden_indices(row)
    colours, columns = [int(row[index].colour) for index in hidden], values[:, hidden]
    for colour, _ in public.hands[seat]:
        free = np.array([value for value in public.rules.values if Tile(colour, value) not in elsewhere])
        is_taken = (values[:, [slot.colour == colour for slot in row], None] == free).any(axis=1)
        drawn = free[(rng.random(is_taken.shape) - is_taken).argmax(axis=1)]
        colours, columns = [*colours, colour], np.column_stack([columns, drawn])
    columns, counts = np.unique(columns, axis=0, return_counts=True)
    return new_hands(colours, columns, weights := counts.astype(float), weights)
