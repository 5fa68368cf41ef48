"""Databases as hosts really have them: restored, shared with other programs, or with defaults of their own."""

import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import create_engine

from tests.server.harness import (
    TOKENS,
    another_program,
    eventually,
    on_both_databases,
    on_postgresql,
    seed_table,
    sql,
)
from tests.server.postgres import find_programs
from tests.server.test_tables import davinci_game
from tilesleuth import TilesleuthError
from tilesleuth.server.storage.engines import open_engine, parse_url
from tilesleuth.server.storage.upgrades import MIGRATION_LOCK


def dump(database, file):
    subprocess.run([find_programs() / "pg_dump", "--format=custom", f"--file={file}", database], check=True)


def restore(database, file):
    """As docs/hosting.md has it."""
    options = "--single-transaction", "--no-owner", f"--dbname={database}"
    subprocess.run([find_programs() / "pg_restore", *options, file], check=True)


def make_old(database, version):
    engine = create_engine(parse_url(database))
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", "tilesleuth.server.storage:migrations")
        command.upgrade(config, version)
    engine.dispose()


def set_default(database, setting):
    sql(database, f"ALTER DATABASE {database.rpartition('/')[2]} SET {setting}")


@on_postgresql
def test_a_dump_of_a_running_server_is_restored_into_a_fresh_database(serve, database, postgres, tmp_path):
    seed_table(database, davinci_game())
    server = serve()
    assert server.client("SEEDED", TOKENS[0]).move("guess P2 1 0") == "ok"
    events = server.client("SEEDED", TOKENS[0]).events
    dump(database, tmp_path / "dump")
    later = server.create()["code"]
    server.stop()
    name = database.rpartition("/")[2]
    sql(f"{postgres.url}/postgres", f"DROP DATABASE {name} WITH (FORCE)")
    sql(f"{postgres.url}/postgres", f"CREATE DATABASE {name}")
    restore(database, tmp_path / "dump")
    server = serve()
    assert server.http.get(f"/api/tables/{later}").status_code == 404
    player = server.client("SEEDED", TOKENS[0])
    assert player.events == events
    assert player.command("resign") == "ok"


@on_postgresql
@pytest.mark.parametrize("version", "123")
def test_an_old_dump_restored_over_newer_tables_is_named_and_opens_in_a_fresh_database(
    database, postgres, tmp_path, version
):
    make_old(database, version)
    dump(database, file := tmp_path / "dump")
    open_engine(database).dispose()
    options = "--clean", "--if-exists", f"--dbname={database}"
    subprocess.run([find_programs() / "pg_restore", *options, file], check=True)
    with pytest.raises(TilesleuthError, match=f"version {version} mixed with .* into a new, empty database"):
        open_engine(database)
    assert sql(database, "SELECT * FROM alembic_version") == [(version,)]
    restore(fresh := postgres.new_database(), file)
    open_engine(fresh).dispose()


@on_both_databases
@pytest.mark.parametrize(
    ("damage", "cause"),
    [("DROP TABLE uptime", "no table for uptime"), ("DELETE FROM alembic_version", "empty alembic_version"),
     ("UPDATE alembic_version SET version_num = 'ae1027a6acf'", "another program's version"),
     ("INSERT INTO alembic_version VALUES ('27')", "another program's version")],
)  # fmt: skip
def test_a_damaged_database_is_named(database, damage, cause):
    open_engine(database).dispose()
    sql(database, damage)
    with pytest.raises(TilesleuthError, match=cause):
        open_engine(database)


@on_both_databases
@pytest.mark.parametrize("versions", [["ae1027a6acf"], ["999"], ["4"], ["1"], ["a", "b"], []], ids=str)
@pytest.mark.parametrize("tables", [["recipes"], ["tables", "games"]], ids=str)
def test_another_programs_alembic_version_is_not_taken_for_ours(database, versions, tables):
    sql(database, "CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
    for table in tables:
        sql(database, f"CREATE TABLE {table} (name TEXT)")
    for version in versions:
        sql(database, f"INSERT INTO alembic_version VALUES ('{version}')")
    before = "://" in database or Path(database).read_bytes()
    with pytest.raises(TilesleuthError, match="another program's"):
        open_engine(database)
    assert sql(database, "SELECT * FROM alembic_version") == [(version,) for version in versions]
    assert before == ("://" in database or Path(database).read_bytes())


@on_postgresql
def test_another_programs_tables_are_in_the_way_only_if_they_have_our_names(database):
    sql(database, "CREATE TABLE games (name TEXT)")
    with pytest.raises(TilesleuthError, match=r'tables of another program.*"games"'):
        open_engine(database)
    sql(database, "ALTER TABLE games RENAME TO recipes")
    open_engine(database).dispose()


@on_postgresql
@pytest.mark.parametrize("level", ["repeatable read", "serializable"])
def test_processes_that_wait_to_migrate_see_each_others_work_whatever_the_default_isolation(database, level):
    set_default(database, f"default_transaction_isolation = '{level}'")
    waiting = "SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND NOT granted"
    with ThreadPoolExecutor() as threads:
        with another_program(database) as holder:
            holder.execute(f"SELECT pg_advisory_lock({MIGRATION_LOCK})")
            opening = [threads.submit(open_engine, database) for _ in range(2)]
            eventually(lambda: len(sql(database, waiting)) == 2)
        for engine in opening:
            engine.result().dispose()


@on_postgresql
@pytest.mark.parametrize(("default", "used"), [("off", "on"), ("remote_apply", "remote_apply")])
def test_reads_and_writes_get_the_settings_that_they_rely_on(serve, database, default, used):
    set_default(database, "default_transaction_isolation = serializable")
    set_default(database, f"synchronous_commit = {default}")
    server = serve()

    def settings(connection):
        names = "transaction_isolation", "synchronous_commit"
        return [connection.exec_driver_sql(f"SHOW {name}").scalar() for name in names]

    for work in server.database.read, server.database.write:
        assert server.inside(work(settings)) == ["read committed", used]
