"""Tiles, and the places that they stand in."""

from enum import IntEnum
from typing import NamedTuple, TypeAlias

JOKER = 12
"""The value of a joker. The numbers are 0 to 11."""


class Colour(IntEnum):
    BLACK = 0
    WHITE = 1

    @property
    def letter(self) -> str:
        return "BW"[self]

    def __str__(self) -> str:
        return self.name.lower()


BLACK, WHITE = Colour.BLACK, Colour.WHITE


def value_text(value: int | None) -> str:
    return "?" if value is None else "-" if value == JOKER else str(value)


class Tile(NamedTuple):
    colour: Colour
    value: int | None
    """0 to 11, `JOKER`, or ``None`` for a tile seen from behind."""

    def __str__(self) -> str:
        return self.colour.letter + value_text(self.value)

    @property
    def back(self) -> "Tile":
        return _BACKS[self.colour]


_BACKS = Tile(BLACK, None), Tile(WHITE, None)


class Slot(NamedTuple):
    """A tile standing in a row, with what everyone knows of its past."""

    colour: Colour
    value: int | None
    """``None`` where the viewer does not know it."""
    face_up: bool = False
    turn: int = 0
    """The turn on which it was drawn; 0 for an opening tile."""
    misses: tuple[int, ...] = ()
    """The values that were tried on it and missed."""

    @property
    def tile(self) -> Tile:
        return Tile(self.colour, self.value)

    @property
    def public(self) -> "Slot":
        """As the other players see it."""
        return self if self.face_up else Slot(self.colour, None, False, self.turn, self.misses)

    def __str__(self) -> str:
        return f"{self.tile}*" if self.face_up else str(self.tile)


Row: TypeAlias = tuple[Slot, ...]


def is_out(row: Row) -> bool:
    """Whether the row's owner has no hidden tile left."""
    for slot in row:
        if not slot.face_up:
            return False
    return bool(row)


def value_name(value: int) -> str:
    return "joker" if value == JOKER else str(value)


def tile_name(tile: Tile) -> str:
    """``the black 7``, ``the white joker``, or ``a black tile`` for one seen from behind."""
    return f"a {tile.colour} tile" if tile.value is None else f"the {tile.colour} {value_name(tile.value)}"
