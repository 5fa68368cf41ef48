"""Opening a SQLite or PostgreSQL database as a SQLAlchemy engine, with the settings that the server relies on."""

from contextlib import AbstractContextManager, ExitStack, nullcontext
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url
from sqlalchemy.exc import SQLAlchemyError

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.extras import need_extra
from tilesleuth.server.storage.upgrades import is_our_file, migrate

LOCK_WAIT = 2
"""Seconds that a write waits for another program's lock."""

_POSTGRESQL = {
    "application_name": "tilesleuth",
    "client_encoding": "utf8",
    "connect_timeout": "3",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "tcp_user_timeout": "10000",
}
"""For whatever the URL does not set."""


def parse_url(where: str) -> URL:
    """``where`` is a SQLite file or a URL. Errors never repeat it, since it may hold a password."""
    try:
        url = make_url(where) if "://" in where else URL.create("sqlite", database=where)
    except (SQLAlchemyError, ValueError):
        raise TilesleuthError(
            "the database is neither a file nor a URL like postgresql://user@host/name"
        ) from None
    if url.get_backend_name() in ("postgresql", "postgres"):
        return url.set(drivername="postgresql+psycopg", query=_POSTGRESQL | dict(url.query))
    if url.get_backend_name() != "sqlite":
        raise TilesleuthError(f"the database must be SQLite or PostgreSQL, not {url.get_backend_name()}")
    return url.set(drivername="sqlite")


def file_of(url: URL) -> Path | None:
    in_a_file = url.drivername == "sqlite" and url.database not in (None, "", ":memory:")
    return Path(url.database or "") if in_a_file else None


def describe(where: str) -> str:
    """Where the games are, with no password."""
    url = parse_url(where)
    if url.drivername != "sqlite":
        return f"the PostgreSQL database {url.database or url.username or 'of this user'}"
    return str(file.resolve()) if (file := file_of(url)) else "memory, until the server stops"


def cause_of(error: BaseException) -> str:
    """The driver's first line. Its further lines can quote a row, hidden tiles and all."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0] or type(error).__name__


def claim(where: str) -> AbstractContextManager[object]:
    """Keep other servers off a SQLite file until the result is exited. They could not hear of each other's moves."""
    if (file := file_of(parse_url(where))) is None:
        return nullcontext()
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        return FileLock(f"{file.resolve()}.lock", thread_local=False).acquire(blocking=False)
    except Timeout:
        raise TilesleuthError(
            f"another tilesleuth server is using {file}. Stop it, give this one another --database, "
            "or use PostgreSQL, which several can share"
        ) from None
    except OSError as error:
        raise TilesleuthError(f"cannot open the database: {error}") from None


def open_engine(where: str) -> Engine:
    """Raises `TilesleuthError` if it cannot be used. A connection that writes must say ``writes=True``."""
    url = parse_url(where)
    try:
        engine = _sqlite(url) if url.drivername == "sqlite" else _postgresql(url)
        with ExitStack() as on_failure:
            on_failure.callback(engine.dispose)
            with engine.execution_options(writes=True).begin() as connection:
                migrate(connection)
            on_failure.pop_all()
    except (SQLAlchemyError, OSError) as error:
        raise TilesleuthError(f"cannot open the database: {cause_of(error)}") from None
    return engine


def _sqlite(url: URL) -> Engine:
    if file := file_of(url):
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            file.touch(0o600)  # it will hold hidden tiles
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": LOCK_WAIT})

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        connection.isolation_level = None  # the driver's own transactions would leave migrations out
        has_tables = connection.execute("SELECT 1 FROM sqlite_master WHERE type = 'table'").fetchall()
        if has_tables and not is_our_file(connection):
            connection.close()
            raise TilesleuthError(f"{file} is another program's database; give tilesleuth a file of its own")
        for pragma in "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON":
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if connection.get_execution_options().get("writes") else "BEGIN"
        )

    return engine


def _postgresql(url: URL) -> Engine:
    with need_extra("postgres", "PostgreSQL"):
        engine = create_engine(
            url,
            hide_parameters=True,
            # Each statement must see what was committed while it waited for a lock. A stricter default would make
            # that an error, and would hide one process's migration from the next.
            isolation_level="READ COMMITTED",
            connect_args={"prepare_threshold": None},
        )

    @event.listens_for(engine, "connect")
    def set_up(connection: Any, _: object) -> None:
        if (encoding := connection.info.parameter_status("server_encoding")) not in ("UTF8", "SQL_ASCII"):
            raise TilesleuthError(f"the database must have the encoding UTF8 to hold names, not {encoding}")
        # A process that freezes in a transaction must not hold its tables' rows for ever.
        connection.execute(
            f"SET lock_timeout = '{LOCK_WAIT}s'; SET idle_in_transaction_session_timeout = '10s'"
        )
        # A move must be on disk before anyone sees it. Every other value of this setting sees to that.
        if connection.execute("SHOW synchronous_commit").fetchone() == ("off",):
            connection.execute("SET synchronous_commit = on")
        connection.commit()

    return engine
