"""Views, events and odds as plain data for pages and programs. Seats and racks count from 0."""

from functools import cache
from typing import Any

from tilesleuth.code777.events import Answered, Called, Dealt, Drew, Event, Sealed, Shuffled, Staked
from tilesleuth.code777.solver.explanation import explain
from tilesleuth.code777.solver.odds import odds
from tilesleuth.code777.solver.reasons import Reason, reason_text
from tilesleuth.code777.tiles import RACKS, SUPPLY, spell
from tilesleuth.code777.view import View
from tilesleuth.core.seats import label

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


def odds_json(view: View, why: bool) -> dict[str, Any]:
    exact = odds(view)
    data: dict[str, Any] = {
        "game": view.rules.GAME,
        "seat": label(view.seat),
        "codes": {spell(code): chance for code, chance in exact.codes.items()},
        "racks": {spell(rack): chance for rack, chance in exact.racks.items()},
    }
    if why:
        explanation = explain(view)
        calls = view.rules.possible_calls
        data["why_not"] = {
            spell(call): _reason(reason) for call in calls if (reason := explanation.why_not(call))
        }
        data["held"] = {str(tile): chance for tile, chance in exact.tiles().items()}
        data["why_not_tiles"] = {
            str(t): _reason(reason) for t in SUPPLY if (reason := explanation.why_not(t))
        }
        data["chain"] = [{"reason": _reason(step.reason), "left": step.left} for step in explanation.chain()]
    return data


def _reason(reason: Reason) -> dict[str, Any]:
    data: dict[str, Any] = {"kind": reason.kind, "text": reason_text(reason)}
    if reason.event:
        data |= {"at": reason.at, "event": str(reason.event)}
    if reason.spare:
        data["spare"] = {str(tile): count for tile, count in reason.spare}
    if reason.parts:
        data["parts"] = [_reason(part) for part in reason.parts]
    return data
