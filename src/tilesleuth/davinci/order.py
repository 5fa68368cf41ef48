"""The order of a row: where a tile may go, and how an opening row may stand."""

from collections.abc import Sequence
from itertools import pairwise, permutations

from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import JOKER, Slot, Tile


def rank(colour: int, value: int, tie: str) -> int:
    """The key by which numbered tiles are sorted in a row. Two tiles share a rank only with ``tie=free``."""
    return 2 * value + (colour if tie == "black" else 1 - colour if tie == "white" else 0)


def places(row: Sequence[Slot], tile: Tile, rules: Rules) -> range:
    """The indices at which a tile may be inserted, as far as the known values tell."""
    low, high = 0, len(row)
    if tile.value is not None and tile.value != JOKER:
        tie = rules.tie
        own = rank(tile.colour, tile.value, tie)
        for index, slot in enumerate(row):
            if slot.value is not None and slot.value != JOKER:
                other = rank(slot.colour, slot.value, tie)
                if other < own:
                    low = index + 1
                elif other > own:
                    high = index
                    break
    return range(low, high + 1)


def first_descent(tiles: Sequence[Tile | Slot], rules: Rules) -> tuple[Tile, Tile] | None:
    """The first two known numbers that stand in the wrong order."""
    numbered = [(t.colour, t.value) for t in tiles if t.value is not None and t.value != JOKER]
    for left, right in pairwise(numbered):
        if rank(*left, rules.tie) > rank(*right, rules.tie):
            return Tile(*left), Tile(*right)
    return None


def arrangements(tiles: Sequence[Tile], rules: Rules) -> list[tuple[Tile, ...]]:
    """Every legal opening row of these tiles."""
    return [row for row in permutations(tiles) if first_descent(row, rules) is None]


def in_order(tiles: Sequence[Tile], rules: Rules) -> list[Tile]:
    """One legal row of these tiles, with any jokers last."""
    return sorted(tiles, key=lambda tile: rank(tile.colour, tile.value or 0, rules.tie))
