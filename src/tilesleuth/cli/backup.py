"""``tilesleuth backup``"""

import signal
from pathlib import Path
from typing import Annotated

import typer

from tilesleuth.core.text import printable
from tilesleuth.server.settings import default_database


def backup(
    file: Annotated[Path, typer.Argument(help="Where to write the copy.", readable=False)],
    database: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            envvar="TILESLEUTH_DATABASE",
            help="The server's SQLite file. Default: the one in your data folder.",
        ),
    ] = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Replace the copy if it exists.")] = False,
) -> None:
    """Copy the server's games to a file. The server can go on running."""
    from tilesleuth.server.storage.backups import back_up  # slow to load
    from tilesleuth.server.storage.engines import describe

    database = database or default_database()
    before = signal.signal(
        signal.SIGTERM, signal.default_int_handler
    )  # so that an unfinished copy is removed
    try:
        back_up(database, file, overwrite)
    finally:
        signal.signal(signal.SIGTERM, before)
    print(printable(f"Backed up {describe(database)} to {file} ({file.stat().st_size:,} bytes)."))
