"""Copying a SQLite database as it is at one moment, while a server may be writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.server.storage.engines import LOCK_WAIT, file_of, parse_url
from tilesleuth.server.storage.upgrades import is_our_file

_JOURNALS = "-wal", "-journal"
"""SQLite applies a file with such a suffix to whatever database it finds beside it."""


def back_up(where: str, target: Path, overwrite: bool = False) -> None:
    """Copy the database at ``where``, of any version, to a file that only its owner can read.

    The source is only read, and no writer waits. The target appears whole or not at all. Raises `TilesleuthError`.
    """
    try:
        source = _source(where)
        target = Path(os.path.realpath(target))
        _check_target(source, target, overwrite)
        with tempfile.TemporaryDirectory(prefix=".tilesleuth-", dir=target.parent) as folder:
            draft = Path(folder, "unfinished")
            draft.touch(0o600)  # it will hold hidden tiles
            _copy(source, draft)
            _flush(draft)
            draft.replace(target) if overwrite else _move_to_new_name(draft, target)
        if os.name == "posix":
            _flush(target.parent)
    except OSError as error:
        raise TilesleuthError(f"cannot write {target}: {error.strerror}") from None
    except sqlite3.Error as error:
        if error.sqlite_errorcode in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE):
            raise TilesleuthError(f"cannot write {target}: the disk is full, or takes no more") from None
        raise TilesleuthError(f"cannot back up {source}: {error}") from None


def _source(where: str) -> Path:
    url = parse_url(where)
    if url.drivername != "sqlite":
        raise TilesleuthError(
            "this command copies SQLite files. For PostgreSQL, run: pg_dump --format=custom --file=backup.dump URL"
        )
    if (file := file_of(url)) is None:
        raise TilesleuthError("a database in memory cannot be backed up")
    # The file is never opened here: closing it would drop the locks of any SQLite connection in this process.
    try:
        if file.is_file():
            return file.resolve()
    except OSError as error:
        raise TilesleuthError(f"cannot read {file}: {error.strerror}") from None
    raise TilesleuthError(f"there is no database at {file}. Give the same --database as the server has")


def _check_target(source: Path, target: Path, overwrite: bool) -> None:
    parts = [Path(f"{source}{suffix}") for suffix in ("", *_JOURNALS, "-shm", ".lock")]
    if target in parts or (target.exists() and target.samefile(source)):
        raise TilesleuthError(f"{target} is the database's own file; give the backup another name")
    if not target.parent.is_dir():
        raise TilesleuthError(f"there is no folder {target.parent}")
    if target.exists() and not target.is_file():
        raise TilesleuthError(f"{target} is a folder or a device; give the name of a file")
    for journal in (Path(f"{target}{suffix}") for suffix in _JOURNALS):
        if journal.exists():
            raise TilesleuthError(
                f"{journal} shows that a database of that name is in use, or was not closed; "
                "give the backup another name"
            )
    if target.exists() and not overwrite:
        raise _taken(target)


def _copy(source: Path, draft: Path) -> None:
    """``VACUUM INTO`` reads one snapshot. SQLite's backup interface would start again after each write."""
    address = f"file:{quote(os.fsencode(source))}?mode=ro"
    with closing(sqlite3.connect(address, LOCK_WAIT, isolation_level=None, uri=True)) as connection:
        if not is_our_file(connection):
            raise TilesleuthError(f"{source} is not a tilesleuth database")
        connection.execute("VACUUM INTO CAST(? AS TEXT)", [os.fsencode(draft)])


def _flush(path: Path) -> None:
    """Have a file, or a folder's list of names, written to the disk."""
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _move_to_new_name(draft: Path, target: Path) -> None:
    """A link, unlike a rename, fails if the name was taken while the copy was made."""
    try:
        target.hardlink_to(draft)
    except OSError:
        if target.exists():
            raise _taken(target) from None
        draft.rename(target)  # Some file systems, such as FAT, have no links.


def _taken(target: Path) -> TilesleuthError:
    return TilesleuthError(f"{target} exists already. Give another name, or --overwrite to replace it")
