"""Odds and reasons as plain data, with seats and tiles written as in a record."""

from typing import Any

from tilesleuth.code777.reasons import Reason, explain
from tilesleuth.code777.solver import odds
from tilesleuth.code777.tiles import SUPPLY, spell
from tilesleuth.code777.view import View
from tilesleuth.code777.words import reason_text
from tilesleuth.core.seats import label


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
