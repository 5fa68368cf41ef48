"""The registry of games, and the reading of a record of any of them."""

import os
from pathlib import Path

from tilesleuth.code777.kind import KIND as CODE777
from tilesleuth.core import reader
from tilesleuth.core.errors import RecordError
from tilesleuth.core.kind import GameKind, find_kind
from tilesleuth.core.lines import MAX_BYTES
from tilesleuth.core.record import Record
from tilesleuth.davinci.kind import KIND as DAVINCI

GAMES = {kind.name: kind for kind in (DAVINCI, CODE777)}
LEVELS = tuple(dict.fromkeys(level for kind in GAMES.values() for level in kind.bots))


def game_kind(name: str) -> GameKind:
    return find_kind(name, GAMES)


def read_record(data: str | bytes) -> Record:
    """Read a record from its text or its bytes. Raises `RecordError`, with the first line at fault."""
    return reader.read(data, GAMES)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A record's bytes, or just enough of a larger file to refuse it."""
    with Path(path).open("rb") as file:
        return file.read(MAX_BYTES + 1)


def load_record(path: str | os.PathLike[str]) -> Record:
    """Read a record from a file. Raises `RecordError` or `OSError`."""
    try:
        return read_record(read_file(path))
    except RecordError as error:
        raise RecordError(error.line, error.cause, os.fspath(path)) from None
