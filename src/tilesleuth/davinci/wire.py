"""Views, events and odds as plain data for pages and programs. Seats and indices count from 0."""

from typing import Any

from tilesleuth.core.seats import label
from tilesleuth.davinci.events import Drew, Event, Guessed, Held, Placed, Revealed, Stopped, Took
from tilesleuth.davinci.solver.explanation import explain
from tilesleuth.davinci.solver.odds import odds
from tilesleuth.davinci.solver.reasons import Reason, Spot, Step, reason_text
from tilesleuth.davinci.tiles import JOKER, Colour, Row, Slot, Tile, is_out, value_text
from tilesleuth.davinci.view import View

_LETTERS = tuple(colour.letter for colour in Colour)
_VALUES = {None: None} | {value: value_text(value) for value in range(JOKER + 1)}


def _tile(tile: Tile | Slot) -> dict[str, Any]:
    return {"colour": _LETTERS[tile.colour], "value": _VALUES[tile.value]}


def _row(row: Row) -> list[dict[str, Any]]:
    return [
        {
            "colour": _LETTERS[colour],
            "value": _VALUES[value],
            "face_up": face_up,
            "turn": turn,
            "misses": misses and [_VALUES[miss] for miss in misses],
        }
        for colour, value, face_up, turn, misses in row
    ]


def position_json(view: View) -> dict[str, Any]:
    return {
        "phase": view.phase,
        "waiting": view.waiting,
        "winner": view.winner,
        "turn": view.turn,
        "opening_size": view.rules.opening_size(view.players),
        "rows": list(map(_row, view.rows)),
        "hands": [hand and list(map(_tile, hand)) for hand in view.hands],
        "out": list(map(is_out, view.rows)),
        "pool": {"B": view.pool[0], "W": view.pool[1]},
    }


def event_json(event: Event) -> dict[str, Any]:
    data: dict[str, Any]
    if type(event) is Guessed:
        data = {"kind": "guesses", "target": event.target, "index": event.index}
        data["value"], data["hit"] = _VALUES[event.value], event.hit
    elif type(event) is Drew:
        data = {"kind": "draws", "tile": _tile(event.tile)}
    elif type(event) is Placed:
        data = {"kind": "places", "index": event.index}
    elif type(event) is Revealed:
        data = {"kind": "reveals", "index": event.index, "tile": _tile(event.tile)}
    elif type(event) is Stopped:
        data = {"kind": "stops"}
    elif type(event) is Held:
        data = {"kind": "holds", "tiles": list(map(_tile, event.row))}
    elif type(event) is Took:
        data = {"kind": "takes", "tiles": list(map(_tile, event.tiles))}
    data["seat"], data["line"] = event.seat, str(event)
    return data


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
