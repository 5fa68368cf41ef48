"""A view's events as JSON. Seats and indices count from 0."""

from typing import Literal, NotRequired, TypeAlias, assert_never

from typing_extensions import TypedDict

from tilesleuth.davinci.events import (
    Aborted,
    Drew,
    Event,
    Guessed,
    Held,
    LimitReached,
    Placed,
    Resigned,
    Revealed,
    Stopped,
    Took,
    Tried,
)
from tilesleuth.davinci.wire.position import VALUE_TEXTS, DaVinciTile, tile_json


class _Line(TypedDict):
    line: str
    """The event as a line of a record."""
    stand_in: NotRequired[bool]
    """True if a bot chose this in a person's name."""


class _Event(_Line):
    seat: int
    """The player who acted."""


class DaVinciTakeEvent(_Event):
    """A player takes opening tiles, which do not stand in a row yet."""

    kind: Literal["takes"]
    tiles: list[DaVinciTile]


class DaVinciHoldEvent(_Event):
    """A player sets up their opening row."""

    kind: Literal["holds"]
    tiles: list[DaVinciTile]


class DaVinciTriedEvent(_Line):
    """In a set-up position, values that were already tried on the tile at an index of the target seat's row."""

    kind: Literal["tried"]
    target: int
    index: int
    values: list[str]


class DaVinciDrawEvent(_Event):
    """A player draws a tile from the pool."""

    kind: Literal["draws"]
    tile: DaVinciTile


class DaVinciPlaceEvent(_Event):
    """A player puts the drawn tile into their row, where it then has this index."""

    kind: Literal["places"]
    index: int


class DaVinciGuessEvent(_Event):
    """A player guesses the value of the tile at an index of the target seat's row."""

    kind: Literal["guesses"]
    target: int
    index: int
    value: str
    hit: bool


class DaVinciStopEvent(_Event):
    """A player ends their turn after a hit."""

    kind: Literal["stops"]


class DaVinciRevealEvent(_Event):
    """A player turns up the tile at an index of their own row, as the penalty for a miss."""

    kind: Literal["reveals"]
    index: int
    tile: DaVinciTile


class DaVinciResignEvent(_Event):
    """A player resigns, and shows all their tiles."""

    kind: Literal["resigns"]
    abandoned: bool
    """Whether they stayed away or ran out of time, and did not choose to resign."""
    tiles: list[DaVinciTile]
    """Their row, from low to high."""
    hand: list[DaVinciTile]
    """Their tiles that stood in no row yet."""


class DaVinciAbortEvent(_Line):
    """The game ends with no result."""

    kind: Literal["aborted"]


class DaVinciLimitEvent(_Line):
    """The game has grown too long, and ends with no winner."""

    kind: Literal["limit"]


DaVinciEvent: TypeAlias = (
    DaVinciTakeEvent
    | DaVinciHoldEvent
    | DaVinciTriedEvent
    | DaVinciDrawEvent
    | DaVinciPlaceEvent
    | DaVinciGuessEvent
    | DaVinciStopEvent
    | DaVinciRevealEvent
    | DaVinciResignEvent
    | DaVinciAbortEvent
    | DaVinciLimitEvent
)


def event_json(event: Event) -> DaVinciEvent:
    line = str(event)
    if isinstance(event, Aborted):
        return {"kind": "aborted", "line": line}
    if isinstance(event, LimitReached):
        return {"kind": "limit", "line": line}
    seat = event.seat
    if isinstance(event, Tried):
        values = [VALUE_TEXTS[value] for value in event.values]
        return {"kind": "tried", "target": seat, "index": event.index, "values": values, "line": line}
    if isinstance(event, Guessed):
        return {
            "kind": "guesses",
            "target": event.target,
            "index": event.index,
            "value": VALUE_TEXTS[event.value],
            "hit": event.hit,
            "seat": seat,
            "line": line,
        }
    if isinstance(event, Drew):
        return {"kind": "draws", "tile": tile_json(event.tile), "seat": seat, "line": line}
    if isinstance(event, Placed):
        return {"kind": "places", "index": event.index, "seat": seat, "line": line}
    if isinstance(event, Revealed):
        tile = tile_json(event.tile)
        return {"kind": "reveals", "index": event.index, "tile": tile, "seat": seat, "line": line}
    if isinstance(event, Stopped):
        return {"kind": "stops", "seat": seat, "line": line}
    if isinstance(event, Held):
        return {"kind": "holds", "tiles": list(map(tile_json, event.row)), "seat": seat, "line": line}
    if isinstance(event, Took):
        return {"kind": "takes", "tiles": list(map(tile_json, event.tiles)), "seat": seat, "line": line}
    if isinstance(event, Resigned):
        return {
            "kind": "resigns",
            "abandoned": event.abandoned,
            "tiles": list(map(tile_json, event.row)),
            "hand": list(map(tile_json, event.hand)),
            "seat": seat,
            "line": line,
        }
    assert_never(event)
