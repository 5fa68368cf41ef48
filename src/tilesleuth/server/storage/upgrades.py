"""Telling whose a database is and which version it has, and migrating it to the present one."""

import sqlite3
from collections.abc import Callable, Iterable

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import listing
from tilesleuth.server.storage.schema import metadata

MIGRATION_LOCK = 777
"""The number of the PostgreSQL lock that lets one process migrate at a time."""

_HALLMARKS = {
    "alembic_version": {"version_num"},
    "tables": {"code", "members"},
    "games": {"code", "number", "record"},
}
"""Columns that every version has. The tables' names alone are too common to tell whose they are."""
_DUPLICATES = "42P07", "42701"
"""PostgreSQL's codes for a table or index, and for a column, that exists already."""
_RESTORE_AFRESH = "Nothing was changed. Restore the backup into a new, empty database"


def _is_ours(columns_of: Callable[[str], Iterable[str]]) -> bool:
    return all(columns <= set(columns_of(table)) for table, columns in _HALLMARKS.items())


def is_our_file(connection: sqlite3.Connection) -> bool:
    """Whether any version of tilesleuth made this SQLite database. It only reads."""
    query = "SELECT name FROM pragma_table_info(?)"
    return _is_ours(lambda table: (name for (name,) in connection.execute(query, [table])))


def migrate(connection: Connection) -> None:
    """Raises `TilesleuthError` for a database that is newer, mixed or another program's. Roll back then."""
    if connection.dialect.name == "postgresql":
        for limit in "statement_timeout", "lock_timeout", "idle_in_transaction_session_timeout":
            connection.exec_driver_sql(f"SET LOCAL {limit} = 0")
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tilesleuth.server.storage:migrations")
    version = _stored_version(connection, ScriptDirectory.from_config(config))
    try:
        command.upgrade(config, "head")
    except DBAPIError as error:
        if getattr(error.orig, "sqlstate", None) not in _DUPLICATES:
            raise
        cause = str(error.orig).partition("\n")[0]
        if version is None:
            raise TilesleuthError(
                f"the database has tables of another program, or of a restore that did not finish ({cause}). "
                "Give tilesleuth a new, empty database, and restore any backup into that"
            ) from None
        raise TilesleuthError(
            f"the database has version {version} mixed with tables of a later one ({cause}), "
            f"as `pg_restore --clean` leaves it. {_RESTORE_AFRESH}"
        ) from None
    if missing := sorted(metadata.tables.keys() - inspect(connection).get_table_names()):
        raise TilesleuthError(
            f"the database is incomplete, with no table for {listing(missing)}. {_RESTORE_AFRESH}"
        )


def _stored_version(connection: Connection, scripts: ScriptDirectory) -> str | None:
    """``None`` for a database that has never been migrated."""
    inspector = inspect(connection)
    if not inspector.has_table("alembic_version"):
        return None

    def columns_of(table: str) -> list[str]:
        return (
            [column["name"] for column in inspector.get_columns(table)] if inspector.has_table(table) else []
        )

    if not _is_ours(columns_of):
        raise TilesleuthError(
            "the database is another program's: it has an alembic_version, but not tilesleuth's tables. "
            "Give tilesleuth a database of its own"
        )
    versions: list[str] = list(connection.scalars(text("SELECT version_num FROM alembic_version")))
    if not versions:
        raise TilesleuthError(f"the database is incomplete, with an empty alembic_version. {_RESTORE_AFRESH}")
    version = versions[0]
    if len(versions) > 1 or not version.isdecimal() or version.startswith("0"):  # Ours count up from 1.
        raise TilesleuthError(
            "the database has tilesleuth's tables, but another program's version in alembic_version. "
            f"{_RESTORE_AFRESH}"
        )
    if version not in {script.revision for script in scripts.walk_revisions()}:
        raise TilesleuthError(
            f"the database has version {version}, from a newer tilesleuth. This one knows versions up to "
            f"{scripts.get_current_head()}; upgrade it to open the database"
        )
    return version
