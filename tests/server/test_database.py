import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from tests.server.harness import TOKENS, on_both_databases, on_postgresql, sql
from tilesleuth import TilesleuthError, read_record
from tilesleuth.server.app import create_app
from tilesleuth.server.settings import Settings
from tilesleuth.server.storage.engines import open_engine
from tilesleuth.server.storage.schema import metadata


@on_both_databases
def test_the_migrations_lead_to_the_schema(database):
    engine = open_engine(database)
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_a_database_of_the_first_version_opens_whole(serve, database):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((Path(__file__).parent / "version_1.sql").read_text(encoding="utf-8"))
    server = serve(keep_empty=1e6)  # The waiting table was stored long ago.
    assert server.client("WAITIN", TOKENS[0]).state["seats"][0]["name"] == "민수"
    assert read_record(server.http.get("/api/tables/FINISH/games/1/record").content).over
    assert server.client("SEALED", TOKENS[0]).state["position"]["sealed"] == "call 3 5 7"
    assert server.client("SEALED", TOKENS[1]).move("pass") == "ok"


@on_both_databases
def test_a_newer_database_is_refused_by_name(database):
    open_engine(database).dispose()
    sql(database, "UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(TilesleuthError, match="version 999, from a newer tilesleuth"):
        open_engine(database)


def test_a_file_that_is_no_database_is_refused_and_kept(database):
    Path(database).write_text("my notes " * 200)
    with pytest.raises(TilesleuthError, match="not a database"):
        open_engine(database)
    assert Path(database).read_text() == "my notes " * 200


def test_another_programs_database_is_refused_and_kept(database):
    sql(database, "CREATE TABLE recipes (name)")
    before = Path(database).read_bytes()
    with pytest.raises(TilesleuthError, match="another program's database"):
        open_engine(database)
    assert Path(database).read_bytes() == before


def test_a_second_server_on_a_file_is_refused_until_the_first_stops(serve, database, tmp_path):
    serve()
    (tmp_path / "link").symlink_to(database)
    for name in database, f"sqlite:///{database}", str(tmp_path / "link"):
        with pytest.raises(TilesleuthError, match="another tilesleuth server is using"):
            create_app(Settings(name))
    assert serve().create()["code"]


@pytest.mark.slow
@on_postgresql
def test_processes_that_start_together_migrate_once(database):
    program = f"from tilesleuth.server.storage.engines import open_engine; open_engine({database!r})"
    starting = [subprocess.Popen([sys.executable, "-c", program]) for _ in range(3)]
    assert [process.wait() for process in starting] == [0, 0, 0]


def test_a_database_that_cannot_be_used_is_named_without_its_password(postgres):
    for url, cause in [
        (f"{postgres.url}/nosuch".replace("@", ":hunter2@"), '"nosuch" does not exist'),
        (postgres.new_database("ENCODING LATIN1 TEMPLATE template0"), "must have the encoding UTF8"),
        ("postgresql://me:hunter2@127.0.0.1:port/games", "neither a file nor a URL"),
        ("mysql://me:hunter2@127.0.0.1/games", "must be SQLite or PostgreSQL, not mysql"),
    ]:
        with pytest.raises(TilesleuthError, match=cause) as caught:
            open_engine(url)
        assert "hunter2" not in str(caught.value)
