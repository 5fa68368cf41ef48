"""Views and events as plain data for pages and programs. Seats and racks count from 0."""

from functools import cache
from typing import Any

from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Event, Sealed, Shuffled, Staked
from tilesleuth.code777.tiles import RACKS, SUPPLY
from tilesleuth.code777.view import View

_RACKS = {None: None} | {rack: tuple(map(str, rack)) for rack in RACKS}
_SUPPLY = {str(tile): count for tile, count in SUPPLY.items()}


@cache
def _stock(tile: str, unseen: int) -> dict[str, Any]:
    """Shared between positions, so it must not be changed."""
    return {"tile": tile, "count": _SUPPLY[tile], "unseen": unseen}


def position_json(view: View) -> dict[str, Any]:
    racks, unseen = [_RACKS[rack] for rack in view.racks + view.out], _SUPPLY.copy()
    for rack in filter(None, racks):
        for tile in rack:
            unseen[tile] -= 1
    own_seals = [seal.choice for seal in view.pending if isinstance(seal, Sealed) and seal.seat == view.seat]
    return {
        "phase": view.phase,
        "waiting": view.waiting,
        "winner": view.winner,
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
        "set": list(map(_stock, unseen, unseen.values())),
    }


def event_json(event: Event) -> dict[str, Any]:
    data: dict[str, Any]
    if type(event) is Dealt:
        data = {"kind": "gets", "rack": event.rack, "tiles": _RACKS[event.tiles]}
    elif type(event) is Called:
        data = {"kind": "calls", "seat": event.seat, "call": list(map(str, event.call.code))}
        data["right"], data["tiles"] = event.right, _RACKS[event.tiles]
    elif type(event) is Answered:
        data = {"kind": "answers", "seat": event.seat, "answerer": event.answerer}
        data["card"], data["answer"] = event.card, event.answer
    elif type(event) is Shuffled:
        data = {"kind": "shuffle"}
    elif type(event) is Staked:
        data = {"kind": "stakes", "seat": event.seat, "number": event.number, "right": event.right}
    elif type(event) is Drew:
        data = {"kind": "draws", "seat": event.seat, "card": event.card}
    else:
        raise TypeError(f"{type(event).__name__} is never among a view's events")
    data["line"] = str(event)
    return data
