"""``tilesleuth check``"""

from tilesleuth.cli.files import AsJson, Files, answer_each
from tilesleuth.core.record import Record
from tilesleuth.core.seats import label
from tilesleuth.core.text import printable


def check(files: Files, as_json: AsJson = False) -> None:
    """Check records against the rules, and name the first line at fault."""
    answer_each(files, as_json, _data, _show)


def _data(record: Record) -> dict[str, object]:
    return {"ok": True, "winner": None if record.winner is None else label(record.winner)}


def _show(file: str, record: Record) -> None:
    result = (
        f"{label(record.winner)} won"
        if record.winner is not None
        else "a draw"
        if record.over
        else "still open"
    )
    print(f"{printable(file)}: ok, {result}", flush=True)
