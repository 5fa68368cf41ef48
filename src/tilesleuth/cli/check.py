"""``tilesleuth check``"""

from typing import Any

from tilesleuth.cli.files import AsJson, Files, answer_each
from tilesleuth.core.record import Record
from tilesleuth.core.seats import label
from tilesleuth.core.text import printable


def check(files: Files, as_json: AsJson = False) -> None:
    """Check records against the rules, and name the first line at fault."""
    answer_each(files, as_json, _data, _show)


def _data(record: Record) -> dict[str, Any]:
    return {"ok": True, "winner": None if record.winner is None else label(record.winner)}


def _show(file: str, record: Record) -> None:
    result = "no winner yet" if record.winner is None else f"{label(record.winner)} won"
    print(f"{printable(file)}: ok, {result}", flush=True)
