"""``tilesleuth check``"""

from tilesleuth.cli import endings
from tilesleuth.cli.files import AsJson, Files, answer_each
from tilesleuth.core.record import Record
from tilesleuth.core.seats import label
from tilesleuth.core.text import printable


def check(files: Files, as_json: AsJson = False) -> None:
    """Check records against the rules, and name the first line at fault."""
    answer_each(files, as_json, _data, _show)


def _data(record: Record) -> dict[str, object]:
    data: dict[str, object] = {"ok": True, "winner": None if record.winner is None else label(record.winner)}
    if (outcome := record.outcome) and (outcome.reason != "played" or outcome.assisted):
        assisted = list(map(label, outcome.assisted))
        data |= {"reason": outcome.reason, "places": outcome.places, "assisted": assisted}
    return data


def _result(record: Record) -> str:
    if not (outcome := record.outcome):
        return "still open"
    if outcome.winner is None:
        result = "no result" if outcome.reason == "aborted" else "a draw"
    else:
        result = f"{label(outcome.winner)} won"
    notes = endings.cause(outcome, record.events, label), endings.assistance(outcome, label)
    return f"{result} ({'; '.join(filter(None, notes))})" if any(notes) else result


def _show(file: str, record: Record) -> None:
    print(f"{printable(file)}: ok, {_result(record)}", flush=True)
