"""Views and events as plain data for pages and programs. Seats and indices count from 0."""

from functools import lru_cache
from typing import Any

from tilesleuth.davinci.events import Drew, Event, Guessed, Held, Placed, Revealed, Stopped, Took
from tilesleuth.davinci.tiles import Slot, Tile, value_text
from tilesleuth.davinci.view import View


def _tile(tile: Tile | Slot) -> dict[str, Any]:
    return {"colour": tile.colour.letter, "value": None if tile.value is None else value_text(tile.value)}


@lru_cache(maxsize=8192)
def _slot(slot: Slot) -> dict[str, Any]:
    """Shared between positions, so it must not be changed."""
    return _tile(slot) | {
        "face_up": slot.face_up,
        "turn": slot.turn,
        "misses": list(map(value_text, slot.misses)),
    }


def position_json(view: View) -> dict[str, Any]:
    return {
        "phase": view.phase.value,
        "waiting": view.waiting,
        "winner": view.winner,
        "turn": view.turn,
        "opening_size": view.rules.opening_size(view.players),
        "rows": [list(map(_slot, row)) for row in view.rows],
        "hands": [list(map(_tile, hand)) for hand in view.hands],
        "out": [view.is_out(seat) for seat in range(view.players)],
        "pool": {"B": view.pool[0], "W": view.pool[1]},
    }


def event_json(event: Event) -> dict[str, Any]:
    data: dict[str, Any]
    match event:
        case Took(_, tiles):
            data = {"kind": "takes", "tiles": list(map(_tile, tiles))}
        case Held(_, row):
            data = {"kind": "holds", "tiles": list(map(_tile, row))}
        case Drew(_, tile):
            data = {"kind": "draws", "tile": _tile(tile)}
        case Placed(_, index):
            data = {"kind": "places", "index": index}
        case Guessed(_, target, index, value, hit):
            data = {
                "kind": "guesses",
                "target": target,
                "index": index,
                "value": value_text(value),
                "hit": hit,
            }
        case Stopped():
            data = {"kind": "stops"}
        case Revealed(_, index, tile):
            data = {"kind": "reveals", "index": index, "tile": _tile(tile)}
    return data | {"seat": event.seat, "line": str(event)}
