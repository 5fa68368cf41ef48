"""The 28 tiles, the 251 racks and the 76 codes."""

from collections import Counter
from collections.abc import Iterable
from enum import StrEnum
from functools import lru_cache
from itertools import combinations_with_replacement
from math import comb, prod
from typing import NamedTuple, TypeAlias

from tilesleuth.core.text import listing


class Colour(StrEnum):
    GREEN = "green"
    YELLOW = "yellow"
    BLACK = "black"
    BROWN = "brown"
    RED = "red"
    PINK = "pink"
    BLUE = "blue"


GREEN, YELLOW, BLACK, BROWN, RED, PINK, BLUE = Colour


class Tile(NamedTuple):
    """Tiles sort by number, then by colour name."""

    number: int
    colour: Colour

    def __str__(self) -> str:
        return f"{self.colour}{self.number}"


Rack: TypeAlias = tuple[Tile, ...]
"""Three tiles, sorted."""
Code: TypeAlias = tuple[int, ...]
"""Three numbers, sorted."""

NUMBERS = range(1, 8)

SUPPLY = {
    Tile(1, GREEN): 1,
    Tile(2, YELLOW): 2,
    Tile(3, BLACK): 3,
    Tile(4, BROWN): 4,
    Tile(5, BLACK): 1,
    Tile(5, RED): 4,
    Tile(6, GREEN): 3,
    Tile(6, PINK): 3,
    Tile(7, BLUE): 4,
    Tile(7, PINK): 1,
    Tile(7, YELLOW): 2,
}
"""How many there are of each kind of tile, in sorted order."""


def code_of(rack: Rack) -> Code:
    return tuple([tile.number for tile in rack])


@lru_cache(maxsize=1024)
def spell(things: Rack | Code | None) -> str:
    """A rack or a code as records write it."""
    return "? ? ?" if things is None else " ".join(map(str, things))


def unseen(racks: Iterable[Rack | None]) -> Counter[Tile]:
    """What is left of the set without the known ones of these racks. A count below zero is a shortage."""
    left = Counter(SUPPLY)
    for rack in racks:
        for tile in rack or ():
            left[tile] -= 1
    return left


def ways(rack: Rack, stock: Counter[Tile]) -> int:
    """In how many ways a rack can be picked from a stock of tiles."""
    return prod([comb(stock[tile], rack.count(tile)) for tile in set(rack)])


RACKS: tuple[Rack, ...] = tuple(
    rack for rack in combinations_with_replacement(SUPPLY, 3) if all(rack.count(t) <= SUPPLY[t] for t in rack)
)
CODES: tuple[Code, ...] = tuple(sorted({code_of(rack) for rack in RACKS}))


SUPPLY_TEXT = (
    "There are 28 tiles: one green 1, two yellow 2s, three black 3s, four brown 4s, four red 5s, one black 5, "
    "three green 6s, three pink 6s, four blue 7s, two yellow 7s and one pink 7."
)


def tile_name(tile: Tile) -> str:
    return f"{tile.colour} {tile.number}"


def rack_name(rack: Rack) -> str:
    return listing(map(tile_name, rack))
