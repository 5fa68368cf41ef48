"""``tilesleuth export``"""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from tilesleuth.cli.output import progress_bar
from tilesleuth.core.errors import RecordError, TilesleuthError
from tilesleuth.core.record import Record
from tilesleuth.core.text import printable
from tilesleuth.games import read_file, read_records
from tilesleuth.research import export_decisions


def _files_in(sources: list[Path]) -> Iterator[str]:
    """Text takes far less memory than paths do, and a folder can have millions of files."""
    for source in sources:
        if source.is_dir():
            yield from sorted(entry.path for entry in os.scandir(source) if entry.name.endswith(".tiles"))
        else:
            yield str(source)


def export(
    sources: Annotated[
        list[Path], typer.Argument(metavar="FILE_OR_FOLDER...", help="Records, or folders of .tiles files.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="A .parquet or .csv file.")],
) -> None:
    """Write games as one table, with a row for each decision."""
    if not (files := list(_files_in(sources))):
        raise TilesleuthError("there is no .tiles file there")
    bar, games = progress_bar(), 0
    task = bar.add_task("Reading files", total=len(files))

    def records() -> Iterator[Record]:
        nonlocal games
        for done, file in enumerate(files):
            try:
                data = read_file(file)
                count = max(1, data.count(b"game:"))  # about how many records it has
                for index, record in enumerate(read_records(data), 1):
                    yield record
                    games += 1
                    bar.update(task, completed=done + min(1, index / count))
            except RecordError as error:
                raise TilesleuthError(f"{file}, {error}. Nothing was written") from None
            except OSError as error:
                raise TilesleuthError(f"cannot read {file}: {error.strerror}. Nothing was written") from None

    try:
        with bar:
            rows = export_decisions(records(), output)
    except OSError as error:
        raise TilesleuthError(f"cannot write {output}: {error.strerror}") from None
    print(printable(f"Wrote {rows:,} decisions of {games:,} games to {output}."))
