"""The registry of games, and the reading of a record of any of them."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeAlias

from tilesleuth import code777, davinci
from tilesleuth.code777.kind import KIND as CODE777
from tilesleuth.code777.wire.events import Code777Event
from tilesleuth.code777.wire.odds import Code777Odds
from tilesleuth.code777.wire.position import Code777Position
from tilesleuth.core import reader
from tilesleuth.core.errors import RecordError
from tilesleuth.core.event_limits import RECORD_LIMIT, EventLimit
from tilesleuth.core.kind import GameKind, find_kind
from tilesleuth.core.record import Record
from tilesleuth.core.rules import GameName as GameName
from tilesleuth.core.splitting import MAX_FILE_BYTES, split_records
from tilesleuth.davinci.kind import KIND as DAVINCI
from tilesleuth.davinci.wire.events import DaVinciEvent
from tilesleuth.davinci.wire.odds import DaVinciOdds
from tilesleuth.davinci.wire.position import DaVinciPosition

GameView: TypeAlias = davinci.View | code777.View
PositionJson: TypeAlias = DaVinciPosition | Code777Position
EventJson: TypeAlias = DaVinciEvent | Code777Event
OddsJson: TypeAlias = DaVinciOdds | Code777Odds
RegisteredKind: TypeAlias = GameKind[Any, Any, Any, Any, PositionJson, EventJson, OddsJson]
"""A game that was looked up by name at run time. It must be given only its own views, events and moves."""

GAMES: dict[str, RegisteredKind] = {DAVINCI.name: DAVINCI, CODE777.name: CODE777}
LEVELS = tuple(dict.fromkeys(level for kind in GAMES.values() for level in kind.bots))


def game_kind(name: str) -> RegisteredKind:
    """The game that a typed name or alias means. Raises `RulesError`."""
    return find_kind(name, GAMES)


def read_record(data: str | bytes, *, limit: EventLimit = RECORD_LIMIT) -> Record:
    """Read a record from its text or its bytes. Raises `RecordError`, with the first line at fault."""
    return reader.read(data, GAMES, limit)


def read_records(data: str | bytes) -> Iterator[Record]:
    """Read the records of a text or of a file's bytes, one by one.

    Raises `RecordError` when it comes to a faulty one. The error's line counts from the top of ``data``.
    """
    return (reader.read_piece(piece, GAMES) for piece in split_records(data, GAMES))


def read_file(path: str | os.PathLike[str]) -> bytes:
    """A file's bytes, or just enough of a larger file to refuse it."""
    with Path(path).open("rb") as file:
        return file.read(MAX_FILE_BYTES + 1)


def load_record(path: str | os.PathLike[str]) -> Record:
    """Read a record from a file. Raises `RecordError` or `OSError`."""
    try:
        return read_record(read_file(path))
    except RecordError as error:
        error.source = os.fspath(path)
        error.args = error.line, error.cause, error.source
        raise
