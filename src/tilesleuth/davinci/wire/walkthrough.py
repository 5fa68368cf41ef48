"""The lines of a worked solution as JSON."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.davinci.solver.walkthrough import Exclusion, Line, Options, Places, Unseen
from tilesleuth.davinci.tiles import value_text
from tilesleuth.davinci.wire.odds import DaVinciReason, DaVinciSpot, reason_json, spot_json


class DaVinciUnseen(TypedDict):
    """The numbers of a colour that are neither held nor found yet."""

    kind: Literal["unseen"]
    colour: str
    """The letter B or W."""
    values: list[str]


class DaVinciOptions(DaVinciSpot):
    """Which of those numbers the tile at this spot can have, between the nearest found tiles on each side."""

    kind: Literal["options"]
    colour: str
    above: str | None
    """The nearest found tile to its left, such as "B7"."""
    below: str | None
    values: list[str]


class DaVinciPlaces(TypedDict):
    """A tile is not in the pool, and the tiles found so far let it stand only in these spots."""

    kind: Literal["places"]
    tile: str
    spots: list[DaVinciSpot]


class DaVinciExclusion(DaVinciSpot):
    """The tile at this spot has none of these values."""

    kind: Literal["exclusion"]
    values: list[str]
    reason: DaVinciReason
    tie: NotRequired[str]
    """The value that is out only because black stands left of an equal white."""
    left: NotRequired[list[str]]
    """The values that it can still have, if a line has given its options."""
    supposing: NotRequired[list["DaVinciExclusion"]]
    """What would follow from the value, for the reasons "starves" and "strands"."""


DaVinciLine: TypeAlias = DaVinciUnseen | DaVinciOptions | DaVinciPlaces | DaVinciExclusion


def line_json(line: Line) -> DaVinciLine:
    match line:
        case Unseen(colour, values):
            return DaVinciUnseen(kind="unseen", colour=colour.letter, values=list(map(value_text, values)))
        case Options(spot, above, below, values):
            return DaVinciOptions(
                kind="options",
                colour=spot.colour.letter,
                above=str(above) if above else None,
                below=str(below) if below else None,
                values=list(map(value_text, values)),
                **spot_json(spot),
            )
        case Places(tile, spots):
            return DaVinciPlaces(kind="places", tile=str(tile), spots=list(map(spot_json, spots)))
    return _exclusion_json(line)


def _exclusion_json(line: Exclusion) -> DaVinciExclusion:
    values = list(map(value_text, line.values))
    where = spot_json(line.spot)
    data = DaVinciExclusion(
        kind="exclusion",
        owner=where["owner"],
        position=where["position"],
        values=values,
        reason=reason_json(line.reason),
    )
    if line.tie is not None:
        data["tie"] = value_text(line.tie)
    if line.left is not None:
        data["left"] = list(map(value_text, line.left))
    if line.reason.kind in ("starves", "strands"):
        data["supposing"] = list(map(_exclusion_json, line.supposing))
    return data
