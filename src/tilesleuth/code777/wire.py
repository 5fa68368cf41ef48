"""Views and events as plain data for pages and programs. Seats and racks count from 0."""

from typing import Any

from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Event, Sealed, Shuffled, Staked
from tilesleuth.code777.tiles import SUPPLY, Rack
from tilesleuth.code777.view import View

_NAMES = {tile: str(tile) for tile in SUPPLY}


def _rack(rack: Rack | None) -> list[str] | None:
    return None if rack is None else [_NAMES[tile] for tile in rack]


def position_json(view: View) -> dict[str, Any]:
    unseen = view.unseen_tiles()
    own_seals = [seal.choice for seal in view.pending if isinstance(seal, Sealed) and seal.seat == view.seat]
    return {
        "phase": view.phase.value,
        "waiting": view.waiting,
        "winner": view.winner,
        "reader": view.reader,
        "racks": list(map(_rack, view.racks)),
        "out": list(map(_rack, view.out)),
        "pile": view.pile,
        "card": view.card,
        "cards_read": view.cards_read,
        "scores": view.scores,
        "tokens": view.tokens,
        "marks": view.marks,
        "sealed": str(own_seals[0]) if own_seals else None,
        "set": [
            {"tile": _NAMES[tile], "count": count, "unseen": unseen[tile]} for tile, count in SUPPLY.items()
        ],
    }


def event_json(event: Event) -> dict[str, Any]:
    data: dict[str, Any]
    match event:
        case Dealt(rack, tiles):
            data = {"kind": "gets", "rack": rack, "tiles": _rack(tiles)}
        case Shuffled():
            data = {"kind": "shuffle"}
        case Staked(seat, number, right):
            data = {"kind": "stakes", "seat": seat, "number": number, "right": right}
        case Drew(seat, card):
            data = {"kind": "draws", "seat": seat, "card": card}
        case Answered(seat, answerer, card, answer):
            data = {"kind": "answers", "seat": seat, "answerer": answerer, "card": card, "answer": answer}
        case Called(seat, call, right, tiles):
            data = {"kind": "calls", "seat": seat, "call": list(map(str, call.code)), "right": right}
            data["tiles"] = _rack(tiles)
        case _:
            raise TypeError(f"{type(event).__name__} is never among a view's events")
    return data | {"line": str(event)}
