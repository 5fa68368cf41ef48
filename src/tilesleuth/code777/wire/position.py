"""A view's position as JSON. Seats and racks count from 0."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.code777.events import Sealed
from tilesleuth.code777.tiles import RACKS, SUPPLY, Rack
from tilesleuth.code777.view import View

Code777Phase: TypeAlias = Literal[
    "deal", "stake", "card", "ask", "call", "resolve", "replace", "refresh", "over"
]
Code777Rack: TypeAlias = Sequence[str] | None
"""Three tiles as records write them, or ``None`` for a rack that the viewer cannot see."""


class Code777TileCount(TypedDict):
    """One kind of tile in the set."""

    tile: str
    count: int
    """How many of them the set has."""
    unseen: int
    """How many of them the viewer sees neither on a rack nor out of play."""


class Code777Position(TypedDict):
    """A position of Code 777, as one viewer knows it. Seats and racks count from 0."""

    phase: Code777Phase
    """What comes next."""
    waiting: Sequence[int]
    """The seats that have something to decide now."""
    winner: int | None
    resigned: list[bool]
    """For each seat, whether it has resigned. Its rack stays, and counts in answers."""
    reader: int
    """The player on turn."""
    racks: list[Code777Rack]
    """The players' racks by seat, then the dummy racks. A rack that the viewer cannot see is null."""
    out: list[Code777Rack]
    """The racks that went out of play since the last shuffle."""
    pile: int
    """How many tiles are left to deal."""
    card: int | None
    """The number of this turn's question card, once it is drawn."""
    cards_read: int
    scores: Sequence[int]
    tokens: Sequence[int]
    """How many tokens each player has left to stake."""
    marks: Sequence[int]
    """Each player's right stakes minus their wrong ones. In a round of calls, the most marks go first."""
    sealed: str | None
    """The viewer's own secret choice in this round of calls, as a move, until it is resolved."""
    set: list[Code777TileCount]


RACK_TEXTS: dict[Rack | None, Code777Rack] = {None: None, **{rack: tuple(map(str, rack)) for rack in RACKS}}
_SUPPLY = {str(tile): count for tile, count in SUPPLY.items()}


@cache
def _tile_count(tile: str, unseen: int) -> Code777TileCount:
    """The result is shared between positions, so it must not be changed."""
    return {"tile": tile, "count": _SUPPLY[tile], "unseen": unseen}


def position_json(view: View) -> Code777Position:
    racks, unseen = [RACK_TEXTS[rack] for rack in view.racks + view.out], _SUPPLY.copy()
    for rack in filter(None, racks):
        for tile in rack:
            unseen[tile] -= 1
    own_seals = [seal.choice for seal in view.pending if isinstance(seal, Sealed) and seal.seat == view.seat]
    return {
        "phase": view.phase._value_,  # `value` is a property, and slower
        "waiting": view.waiting,
        "winner": view.winner,
        "resigned": [seat in view.resigned for seat in range(view.players)],
        "reader": view.reader,
        "racks": racks[: len(view.racks)],
        "out": racks[len(view.racks) :],
        "pile": view.pile,
        "card": view.card,
        "cards_read": view.cards_read,
        "scores": view.scores,
        "tokens": view.tokens,
        "marks": view.marks,
        "sealed": str(own_seals[0]) if own_seals else None,
        "set": list(map(_tile_count, unseen, unseen.values())),
    }
