"""A view's position as JSON. Seats and indices count from 0."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.davinci.order import in_order
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import JOKER, Row, Slot, Tile, is_out, value_text
from tilesleuth.davinci.view import View

DaVinciColour: TypeAlias = Literal["B", "W"]
DaVinciPhase: TypeAlias = Literal["take", "arrange", "draw", "place", "guess", "reveal", "over"]


class DaVinciTile(TypedDict):
    """A tile, as far as the viewer knows it."""

    colour: DaVinciColour
    value: str | None
    """A number from "0" to "11", or "-" for a joker. Null if the viewer cannot see it."""


class DaVinciSlot(DaVinciTile):
    """A tile that stands in a row, with what everyone knows of its past."""

    face_up: bool
    turn: int
    """The turn on which it was drawn, or 0 for an opening tile."""
    misses: Sequence[str]
    """The values that were guessed for it and missed."""


class DaVinciPool(TypedDict):
    """How many black and white tiles are left to draw."""

    B: int
    W: int


class DaVinciPosition(TypedDict):
    """A position of Da Vinci Code, as one viewer knows it. Seats count from 0."""

    phase: DaVinciPhase
    """What comes next."""
    waiting: Sequence[int]
    """The seats that have something to decide now."""
    winner: int | None
    turn: int
    """The number of the turn, counted over all players from 1. It is 0 during the opening."""
    opening_size: int
    """How many tiles each player starts with."""
    rows: list[list[DaVinciSlot]]
    """Each seat's row, from low to high."""
    hands: list[Sequence[DaVinciTile]]
    """Each seat's tiles that are not in its row yet: a drawn tile, or opening tiles to arrange.

    The viewer's own stand in a legal order. The order of another's says nothing.
    """
    out: list[bool]
    """For each seat, whether it has resigned or all its tiles are face up."""
    resigned: list[bool]
    """For each seat, whether it has resigned. Everyone sees the tiles in its hand."""
    pool: DaVinciPool


_LETTERS: tuple[DaVinciColour, ...] = ("B", "W")
VALUE_TEXTS = tuple(map(value_text, range(JOKER + 1)))
_VALUES: dict[int | None, str | None] = {None: None, **dict(enumerate(VALUE_TEXTS))}


def tile_json(tile: Tile | Slot) -> DaVinciTile:
    return {"colour": _LETTERS[tile.colour], "value": _VALUES[tile.value]}


def _row_json(row: Row) -> list[DaVinciSlot]:
    return [
        {
            "colour": _LETTERS[colour],
            "value": _VALUES[value],
            "face_up": face_up,
            "turn": turn,
            "misses": [VALUE_TEXTS[miss] for miss in misses] if misses else (),
        }
        for colour, value, face_up, turn, misses in row
    ]


def _hand_json(hand: Sequence[Tile], rules: Rules) -> list[DaVinciTile]:
    return list(map(tile_json, in_order(hand, rules) if len(hand) > 1 else hand))


def position_json(view: View) -> DaVinciPosition:
    out, resigned = list(map(is_out, view.rows)), [False] * view.players
    for seat in view.resigned:
        out[seat] = resigned[seat] = True
    return {
        "phase": view.phase._value_,  # `value` is a property, and slower
        "waiting": view.waiting,
        "winner": view.winner,
        "turn": view.turn,
        "opening_size": view.rules.opening_size(view.players),
        "rows": list(map(_row_json, view.rows)),
        "hands": [_hand_json(hand, view.rules) if hand else () for hand in view.hands],
        "out": out,
        "resigned": resigned,
        "pool": {"B": view.pool[0], "W": view.pool[1]},
    }
