"""A view's odds and their reasons as JSON. As in records, seats are "P1", "P2", ... and positions count from 1."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from tilesleuth.core.seats import label
from tilesleuth.davinci.solver.explanation import explain
from tilesleuth.davinci.solver.odds import odds
from tilesleuth.davinci.solver.reasons import Kind, Reason, Spot, Step, reason_text
from tilesleuth.davinci.tiles import value_text
from tilesleuth.davinci.view import View


class DaVinciSpot(TypedDict):
    """Where a tile is."""

    owner: str
    """A seat's label, such as "P2"."""
    position: int | None
    """The tile's place in the row, counted from 1. Null for a tile in hand."""


class DaVinciReason(TypedDict):
    """Why a tile cannot have a value. docs/odds.md says what each kind means, and what its spots and tiles are."""

    kind: Kind
    text: str
    """The reason in English, as a clause that follows "it cannot be that, since"."""
    spots: NotRequired[list[DaVinciSpot]]
    tiles: NotRequired[list[str]]
    """Tiles as records write them, such as "B7"."""
    steps: NotRequired[list["DaVinciStep"]]
    """What would follow from supposing the value."""
    no_joker: NotRequired[bool]
    """True in a reason of room if the set has jokers, but none of the spots can hold one."""


class DaVinciStep(DaVinciSpot):
    """One step of a deduction: the tile at this spot cannot have this value."""

    value: str
    reason: DaVinciReason


class DaVinciTileOdds(DaVinciSpot):
    """The odds of one tile that the viewer cannot see."""

    odds: dict[str, float]
    """The chance of each value that the tile can have."""
    why_not: NotRequired[dict[str, DaVinciReason]]
    """The reason against each other value. Present if reasons were asked for."""
    chain: NotRequired[list[DaVinciStep]]
    """The steps that leave only one value. Present if reasons were asked for and the tile is certain."""


class DaVinciOdds(TypedDict):
    """The exact odds of every tile that a viewer cannot see."""

    game: Literal["davinci"]
    seat: str
    """The viewer: "P1", "P2", ... or "spectator"."""
    tiles: list[DaVinciTileOdds]


def odds_json(view: View, why: bool) -> DaVinciOdds:
    """The view's exact odds. With ``why``, each value that is ruled out comes with its reason."""
    explanation = explain(view) if why else None
    tiles = []
    for tile in explanation.odds if explanation else odds(view):
        spot = Spot(tile.owner, tile.at, tile.colour)
        chances = {value_text(value): chance for value, chance in tile.odds.items()}
        where = spot_json(spot)
        data: DaVinciTileOdds = {"owner": where["owner"], "position": where["position"], "odds": chances}
        if explanation:
            steps = sorted(explanation.against(spot), key=lambda step: step.value)
            data["why_not"] = {value_text(step.value): reason_json(step.reason) for step in steps}
            if len(tile.odds) == 1:
                data["chain"] = [step_json(step) for step in explanation.chain(tile.owner, tile.at)]
        tiles.append(data)
    return {"game": "davinci", "seat": label(view.seat), "tiles": tiles}


def spot_json(spot: Spot) -> DaVinciSpot:
    return {"owner": label(spot.owner), "position": None if spot.at is None else spot.at + 1}


def step_json(step: Step) -> DaVinciStep:
    return {**spot_json(step.spot), "value": value_text(step.value), "reason": reason_json(step.reason)}


def reason_json(reason: Reason) -> DaVinciReason:
    data: DaVinciReason = {"kind": reason.kind, "text": reason_text(reason)}
    if reason.spots:
        data["spots"] = [spot_json(spot) for spot in reason.spots]
    if reason.tiles:
        data["tiles"] = [str(tile) for tile in reason.tiles]
    if reason.steps:
        data["steps"] = [step_json(step) for step in reason.steps]
    if reason.no_joker:
        data["no_joker"] = True
    return data
