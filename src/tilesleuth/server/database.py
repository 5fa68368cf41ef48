"""Opening a database, and bringing it up to date."""

from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError

from tilesleuth.core.errors import TilesleuthError


def open_database(where: str) -> Engine:
    """``where`` is a SQLite file or its URL. Raises `TilesleuthError` if it cannot be used."""
    try:
        url = make_url(where) if "://" in where else URL.create("sqlite", database=where)
        if url.get_backend_name() != "sqlite":
            raise TilesleuthError(f"the database must be SQLite, not {url.get_backend_name()}")
        if url.database not in (None, "", ":memory:"):
            Path(url.database or "").parent.mkdir(parents=True, exist_ok=True)
        engine = create_engine(url, hide_parameters=True)  # or an error would log hidden tiles
        event.listen(engine, "connect", _set_up_sqlite)
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN"))
        with engine.begin() as connection:
            _migrate(connection)
    except (SQLAlchemyError, OSError) as error:
        raise TilesleuthError(f"cannot open the database: {getattr(error, 'orig', error)}") from None
    return engine


def _set_up_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # the driver's own transactions would leave migrations out
    for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON":
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "tilesleuth.server:migrations")
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    found = MigrationContext.configure(connection).get_current_revision()
    if found is not None and found not in known:
        raise TilesleuthError(
            f"the database has version {found}, from a newer tilesleuth; upgrade to open it"
        )
    command.upgrade(config, "head")
