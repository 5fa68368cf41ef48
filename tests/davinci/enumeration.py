"""The odds by plain enumeration, straight from their definition. It shares no code with the solver."""

from collections import defaultdict
from itertools import permutations, product

from tilesleuth.davinci import JOKER


def is_sorted(tiles, tie):
    sign = {"black": 1, "white": -1, "free": 0}[tie]
    keys = [(value, sign * colour) for colour, value in tiles if value != JOKER]
    return keys == sorted(keys)


def history_weight(slots, tiles, tie):
    """1 / (arrangements of the opening row), times 1 / (places then) for each tile drawn."""
    opening = [tile for slot, tile in zip(slots, tiles, strict=True) if slot.turn == 0]
    weight = 1 / sum(is_sorted(order, tie) for order in permutations(opening))
    for slot, tile in zip(slots, tiles, strict=True):
        if slot.turn:
            then = [other for earlier, other in zip(slots, tiles, strict=True) if earlier.turn < slot.turn]
            weight /= sum(is_sorted([*then[:at], tile, *then[at:]], tie) for at in range(len(then) + 1))
    return weight


def values_for(view, colour, turn):
    low, high = view.rules.numbers
    jokers = [JOKER] if view.rules.jokers and (turn or view.rules.opening_jokers) else []
    seen = {(slot.colour, slot.value) for row in view.rows for slot in row}.union(*view.hands)
    return [value for value in [*range(low, high + 1), *jokers] if (colour, value) not in seen]


def row_options(view, row):
    choices = [
        [(slot.colour, slot.value)]
        if slot.value is not None
        else [(slot.colour, v) for v in values_for(view, slot.colour, slot.turn) if v not in slot.misses]
        for slot in row
    ]
    return [
        (tiles, history_weight(row, tiles, view.rules.tie))
        for tiles in product(*choices)
        if len(set(tiles)) == len(tiles) and is_sorted(tiles, view.rules.tie)
    ]


def hand_options(view, hand):
    choices = [
        [(colour, v) for v in (values_for(view, colour, view.turn) if value is None else [value])]
        for colour, value in hand
    ]
    return [(tiles, 1) for tiles in product(*choices) if len(set(tiles)) == len(tiles)]


def worlds(view):
    """Each world, as the rows and then the hands, with its weight."""
    found = [((), frozenset(), 1.0)]
    for options in [row_options(view, row) for row in view.rows] + [
        hand_options(view, h) for h in view.hands
    ]:
        found = [
            ((*parts, tiles), used.union(tiles), weight * factor)
            for parts, used, weight in found
            for tiles, factor in options
            if used.isdisjoint(tiles)
        ]
    return [(parts, weight) for parts, _, weight in found]


def odds(view):
    """By owner, index (None in hand) and colour."""
    totals = defaultdict(lambda: defaultdict(float))
    for parts, weight in worlds(view):
        for owner in range(view.players):
            for index, slot in enumerate(view.rows[owner]):
                if slot.value is None:
                    totals[owner, index, slot.colour][parts[owner][index][1]] += weight
            for tile, (colour, value) in zip(view.hands[owner], parts[view.players + owner], strict=True):
                if tile.value is None:
                    totals[owner, None, colour][value] += weight
    return {
        spot: {v: w / sum(weights.values()) for v, w in weights.items()} for spot, weights in totals.items()
    }


def effort(view):
    """A rough bound on the work, for leaving out positions that would take too long."""
    tiles = [(slot.colour, slot.turn) for _, _, slot in view.unknown()]
    tiles += [(colour, 1) for hand in view.hands for colour, value in hand if value is None]
    total = 1
    for colour, turn in tiles:
        total *= len(values_for(view, colour, turn))
    return total
