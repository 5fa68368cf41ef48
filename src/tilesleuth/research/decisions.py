"""Games as one table with a row for each decision."""

import csv
import os
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path

import orjson

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.extras import need_extra
from tilesleuth.core.record import Record, check_record
from tilesleuth.core.text import as_spreadsheet_text
from tilesleuth.core.version import full_version
from tilesleuth.games import GAMES

COLUMNS = {
    "game_number": "int64",
    "game": "string",
    "rules": "string",
    "players": "int8",
    "decision": "int32",
    "events": "int32",
    "seat": "int8",
    "name": "string",
    "phase": "string",
    "move": "string",
    "legal_moves": "int16",
    "won": "bool",
    "place": "int8",
    "assisted": "bool",
    "position": "string",
}
"""Their names, with their types in Parquet. docs/research.md says what each means."""
ROWS_AT_ONCE = 20_000

Row = dict[str, object]


def decision_rows(records: Record | Iterable[Record]) -> Iterator[Row]:
    """A dictionary of the `COLUMNS` for each decision of each record. It holds one record at a time."""
    each = records if isinstance(records, Iterable) and not isinstance(records, str) else [records]
    for number, record in enumerate(map(check_record, each)):
        kind, outcome = GAMES[record.game], record.outcome
        places = outcome.places if outcome else None
        game = {
            "game_number": number,
            "game": record.game,
            "rules": str(record.rules),
            "players": record.players,
        }
        for index, (view, move) in enumerate(record.decisions()):
            yield {
                **game,
                "decision": index,
                "events": len(view.events),
                "seat": view.seat,
                "name": record.names[view.seat].encode(errors="replace").decode() if record.names else None,
                "phase": str(view.phase),
                "move": str(move),
                "legal_moves": len(view.legal_moves),
                "won": record.winner == view.seat if places else None,
                "place": places[view.seat] if places else None,
                "assisted": any(span.seat == view.seat for span in record.stand_ins),
                "position": orjson.dumps(kind.position_json(view)).decode(),
            }


def export_decisions(records: Record | Iterable[Record], path: str | os.PathLike[str]) -> int:
    """Write `decision_rows` to a ``.parquet`` or ``.csv`` file, whole or not at all. Returns their count."""
    file = Path(path)
    if (write := _WRITERS.get(file.suffix.lower())) is None:
        raise TilesleuthError(f"a table is written as .parquet or .csv, and {file.name} is neither")
    draft = file.with_name(f".{file.name}.unfinished")
    try:
        count = write(decision_rows(records), draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)
    return count


def _write_csv(rows: Iterator[Row], file: Path) -> int:
    count = 0
    with file.open("w", encoding="utf-8", errors="replace", newline="") as opened:
        writer = csv.DictWriter(opened, list(COLUMNS))
        writer.writeheader()
        for row in rows:
            writer.writerow(row | {"name": as_spreadsheet_text(str(row["name"] or ""))})
            count += 1
    return count


def _write_parquet(rows: Iterator[Row], file: Path) -> int:
    with need_extra("data", "A Parquet file"):
        import pyarrow
        import pyarrow.parquet

    schema, count = pyarrow.schema(list(COLUMNS.items()), {"tilesleuth": full_version()}), 0
    with (
        file.open("wb") as opened,
        pyarrow.parquet.ParquetWriter(opened, schema, compression="zstd") as writer,
    ):
        while some := list(islice(rows, ROWS_AT_ONCE)):
            writer.write_table(pyarrow.Table.from_pylist(some, schema))
            count += len(some)
    return count


_WRITERS: dict[str, Callable[[Iterator[Row], Path], int]] = {".csv": _write_csv, ".parquet": _write_parquet}
