import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.server.harness import TOKENS
from tilesleuth import TilesleuthError, read_record
from tilesleuth.server.database import open_database
from tilesleuth.server.schema import metadata


def test_the_migrations_lead_to_the_schema(database):
    with open_database(f"sqlite:///{database}").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_database_of_the_first_version_opens_whole(serve, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((Path(__file__).parent / "version_1.sql").read_text(encoding="utf-8"))
    server = serve()
    assert server.client("WAITIN", TOKENS[0]).state["seats"][0]["name"] == "민수"
    assert read_record(server.http.get("/api/tables/FINISH/games/1/record").content).over
    assert server.client("SEALED", TOKENS[0]).state["position"]["sealed"] == "call 3 5 7"
    assert server.client("SEALED", TOKENS[1]).move("pass") == "ok"


def test_a_newer_database_is_refused_by_name(database):
    open_database(str(database)).dispose()
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        connection.execute("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(TilesleuthError, match="version 999, from a newer tilesleuth"):
        open_database(str(database))


def test_a_file_that_is_no_database_is_refused_and_kept(database):
    database.write_text("my notes " * 200)
    with pytest.raises(TilesleuthError, match="not a database"):
        open_database(str(database))
    assert database.read_text() == "my notes " * 200
