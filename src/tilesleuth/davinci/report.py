"""Odds and reasons as plain data, with seats, positions and tiles written as in a record."""

from typing import Any

from tilesleuth.core.seats import label
from tilesleuth.davinci.reasons import explain
from tilesleuth.davinci.solver import odds
from tilesleuth.davinci.steps import Reason, Spot, Step
from tilesleuth.davinci.tiles import value_text
from tilesleuth.davinci.view import View
from tilesleuth.davinci.words import reason_text


def odds_json(view: View, why: bool) -> dict[str, Any]:
    explanation = explain(view) if why else None
    tiles = []
    for tile in explanation.odds if explanation else odds(view):
        spot = Spot(tile.owner, tile.at, tile.colour)
        data = spot_json(spot) | {"odds": {value_text(value): chance for value, chance in tile.odds.items()}}
        if explanation:
            steps = sorted(explanation.against(spot), key=lambda step: step.value)
            data["why_not"] = {value_text(step.value): _reason(step.reason) for step in steps}
            if len(tile.odds) == 1:
                data["chain"] = [step_json(step) for step in explanation.chain(tile.owner, tile.at)]
        tiles.append(data)
    return {"game": view.rules.GAME, "seat": label(view.seat), "tiles": tiles}


def spot_json(spot: Spot) -> dict[str, Any]:
    return {"owner": label(spot.owner), "position": None if spot.at is None else spot.at + 1}


def step_json(step: Step) -> dict[str, Any]:
    return spot_json(step.spot) | {"value": value_text(step.value), "reason": _reason(step.reason)}


def _reason(reason: Reason) -> dict[str, Any]:
    parts = {
        "spots": [spot_json(spot) for spot in reason.spots],
        "tiles": [str(tile) for tile in reason.tiles],
        "steps": [step_json(step) for step in reason.steps],
    }
    return {"kind": reason.kind, "text": reason_text(reason)} | {
        name: part for name, part in parts.items() if part
    }
