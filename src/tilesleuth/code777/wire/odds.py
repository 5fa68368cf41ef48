"""A view's odds and their reasons as JSON. Seats, codes and tiles are written as in records."""

from typing import Literal, NotRequired

from typing_extensions import TypedDict

from tilesleuth.code777.solver.explanation import explain
from tilesleuth.code777.solver.odds import odds
from tilesleuth.code777.solver.reasons import Finding, Kind, Reason, reason_text
from tilesleuth.code777.tiles import SUPPLY, spell
from tilesleuth.code777.view import View
from tilesleuth.code777.wire.inferences import Code777Inference, inference_json, tiles_json
from tilesleuth.core.seats import label


class Code777Reason(TypedDict):
    """Why the viewer's rack cannot hold a code or a tile. docs/odds.md says what each kind means."""

    kind: Kind
    text: str
    """The reason in English, as a clause that follows "it cannot be that, since"."""
    at: NotRequired[int]
    """The index, among the viewer's events, of the event that the reason rests on."""
    event: NotRequired[str]
    """That event as a line of a record."""
    spare: NotRequired[dict[str, int]]
    """The kinds of tile that are short, each with the most that the rack can hold."""
    parts: NotRequired[list["Code777Reason"]]
    """The reasons that rule it out between them, for the kind "together"."""
    inference: NotRequired[Code777Inference]
    """What the answer proves about the rack, for the kind "answer"."""
    racks: NotRequired[list[list[str]]]
    """In a part of the reason against a code: the code's racks that it rules out, and the parts before it do not."""


class Code777Step(TypedDict):
    """One step of a deduction about the viewer's rack."""

    reason: Code777Reason
    left: int
    """How many calls can still be right after this reason and those before it."""


class Code777Finding(TypedDict):
    """What one answer adds to the tiles in sight and to what was heard before it."""

    at: int
    """The index of the answer among the viewer's events."""
    inference: Code777Inference
    ruled_out: list[str]
    """The calls that could be right until then. Empty if it rules out just some of their colourings."""


class Code777Odds(TypedDict):
    """The exact odds of a player's own rack. The optional keys are present if reasons were asked for."""

    game: Literal["code777"]
    seat: str
    """The player's label, such as "P1"."""
    codes: dict[str, float]
    """The chance of each possible code, such as "3 5 7"."""
    racks: dict[str, float]
    """The chance of each possible rack, which is a code with its colours."""
    why_not: NotRequired[dict[str, Code777Reason]]
    """The reason against each call that cannot be right."""
    held: NotRequired[dict[str, float]]
    """For each kind of tile, the chance that the rack holds at least one."""
    why_not_tiles: NotRequired[dict[str, Code777Reason]]
    """The reason against each kind of tile that the rack cannot hold."""
    chain: NotRequired[list[Code777Step]]
    """The steps that narrow the calls down to those that can be right."""
    findings: NotRequired[list[Code777Finding]]
    """Each answer that told the viewer something new about their present rack, oldest first."""


def odds_json(view: View, why: bool) -> Code777Odds:
    """The view's exact odds. With ``why``, each call and tile that is ruled out comes with its reason."""
    exact = odds(view)
    data: Code777Odds = {
        "game": "code777",
        "seat": label(view.seat),
        "codes": {spell(code): chance for code, chance in exact.codes.items()},
        "racks": {spell(rack): chance for rack, chance in exact.racks.items()},
    }
    if why:
        explanation = explain(view)
        calls = view.rules.possible_calls
        data["why_not"] = {
            spell(call): _reason_json(reason) for call in calls if (reason := explanation.why_not(call))
        }
        data["held"] = {str(tile): chance for tile, chance in exact.tiles().items()}
        data["why_not_tiles"] = {
            str(tile): _reason_json(reason) for tile in SUPPLY if (reason := explanation.why_not(tile))
        }
        data["chain"] = [
            {"reason": _reason_json(step.reason), "left": step.left} for step in explanation.chain()
        ]
        data["findings"] = list(map(_finding_json, explanation.findings()))
    return data


def _finding_json(finding: Finding) -> Code777Finding:
    at, inference = finding.reason.at, finding.reason.inference
    assert at is not None
    assert inference
    return {
        "at": at,
        "inference": inference_json(inference),
        "ruled_out": list(map(spell, finding.ruled_out)),
    }


def _reason_json(reason: Reason) -> Code777Reason:
    data: Code777Reason = {"kind": reason.kind, "text": reason_text(reason)}
    if reason.event and reason.at is not None:
        data["at"], data["event"] = reason.at, str(reason.event)
    if reason.spare:
        data["spare"] = {str(tile): count for tile, count in reason.spare}
    if reason.parts:
        data["parts"] = [_reason_json(part) for part in reason.parts]
    if reason.inference:
        data["inference"] = inference_json(reason.inference)
    if reason.racks:
        data["racks"] = list(map(tiles_json, reason.racks))
    return data
