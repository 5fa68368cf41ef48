"""Saving, failing to save, and deleting."""

import asyncio
import logging

import pytest

from tests.server.harness import (
    TOKENS,
    another_program,
    eventually,
    on_both_databases,
    on_postgresql,
    seed_table,
    seeded,
    sql,
)
from tests.server.test_tables import davinci_game
from tilesleuth import davinci
from tilesleuth.server.storage.commits import ConflictError
from tilesleuth.server.storage.database import Database, StorageError
from tilesleuth.server.tables.store import TableStore
from tilesleuth.server.tables.table import Change

HIT = "guess P2 1 0"


@on_both_databases
def test_changes_share_a_commit_and_only_those_that_are_behind_fail(database):
    store = TableStore(opened := Database(database))
    tables = [seeded(davinci.Game(seed=n), code=f"TABLE{n}") for n in range(300)]

    async def save_all():
        for table in tables:
            await store.create(table, limit=1000)
            table.version += 1
            table.game.play("draw B")
        tables[7].version = 5
        changes = [Change(table, overview=False, game=True) for table in [tables[0], *tables]]
        results = await asyncio.gather(*map(store.save, changes), return_exceptions=True)
        return results, [(await store.load(table.code))[0] for table in tables]

    results, loaded = asyncio.run(save_all())
    opened.close()
    assert {n: type(result) for n, result in enumerate(results) if result} == {
        1: ConflictError,
        8: ConflictError,
    }
    assert (store.commits.groups, store.commits.changes) == (2, 299)
    assert [n for n, table in enumerate(loaded) if table.game.record() != tables[n].game.record()] == [7]


@on_both_databases
def test_a_second_writers_change_is_taken_in_and_not_overwritten(serve, database):
    seed_table(database, davinci_game())
    player = serve(heartbeat=1000).client(token=TOKENS[0])
    sql(database, "UPDATE tables SET version = 7, coach = true")
    assert (player.move(HIT), player.state["version"], player.state["coach"]) == ("ok", 8, True)


def assert_refused_until(server, player, mend, is_failing=True):
    before = server.http.get("/api/tables/SEEDED").json()
    player.send("move", move=HIT, step=player.state["step"])
    assert player.next_of("answer")["error"] == {
        "code": "storage",
        "message": "the server cannot save right now; try again in a moment",
    }
    assert server.http.get("/api/tables/SEEDED").json() == before
    assert server.metric('tilesleuth_database_failing{kind="write"}') == is_failing
    mend()
    assert player.move(HIT) == "ok"
    assert [event["line"] for event in player.events].count("P1 guesses P2 1 0 hit") == 1


@on_both_databases
def test_a_locked_database(serve, database):
    seed_table(database, davinci_game())
    server = serve()
    player = server.client(token=TOKENS[0])
    with another_program(database) as connection:
        connection.execute("BEGIN")
        connection.execute("UPDATE tables SET coach = coach")
        # SQLite locks the whole file. PostgreSQL locks one row, and goes on writing the others.
        is_failing = "://" not in database
        assert_refused_until(server, player, lambda: connection.execute("ROLLBACK"), is_failing)


def test_a_full_database(serve, database):
    seed_table(database, davinci_game())
    server = serve()
    player = server.client(token=TOKENS[0])
    sql(database, "CREATE TABLE ballast (load)")
    sql(
        database,
        "CREATE TRIGGER grow AFTER UPDATE ON games BEGIN INSERT INTO ballast VALUES (zeroblob(99999)); END",
    )

    def limit(pages):
        server.inside(
            server.database.write(lambda c: c.exec_driver_sql(f"PRAGMA max_page_count={pages}").all())
        )

    limit(1)
    assert_refused_until(server, player, lambda: limit(10**6))


@pytest.mark.slow
@on_postgresql
def test_a_database_that_is_away(serve, database, postgres):
    seed_table(database, davinci_game())
    server = serve(heartbeat=0.1)
    player = server.client(token=TOKENS[0])
    postgres.crash()
    try:
        eventually(lambda: server.http.get("/healthz").status_code == 503)
        assert server.http.post("/api/tables", json={"game": "davinci"}).json()["error"]["code"] == "storage"
    except BaseException:
        postgres.start()
        raise
    assert_refused_until(server, player, postgres.start)
    eventually(lambda: server.http.get("/healthz").status_code == 200)


@on_postgresql
def test_the_log_of_a_failed_write_quotes_no_row(serve, database, caplog):
    seed_table(database, davinci_game())
    player = serve().client(token=TOKENS[0])
    sql(database, "ALTER TABLE games ADD CONSTRAINT never CHECK (over) NOT VALID")
    with caplog.at_level(logging.INFO, "tilesleuth"):
        assert player.move(HIT) == "storage"
    assert [record.getMessage() for record in caplog.records if "cannot" in record.getMessage()] == [
        'The database cannot write: new row for relation "games" violates check constraint "never"'
    ]


@on_both_databases
@pytest.mark.parametrize(("days", "left"), [(None, {"FINISH"}), (40, {"FINISH"}), (20, set())])
def test_old_tables_are_deleted_if_empty_or_if_finished_and_past_the_limit(serve, database, days, left):
    finished = davinci_game("P1 holds B1; P2 holds B0; P1 draws W4; P1 places 2; P1 guesses P2 1 0 hit")
    seed_table(database, finished, code="FINISH")
    seed_table(database, davinci_game(), code="PAUSED")
    server = serve(keep_finished=days)
    _, attended = server.create(), server.create()
    server.client(**attended)
    sql(database, "UPDATE tables SET updated = updated - 30 * 86400")
    fresh = server.create()
    server.inside(server.upkeep.expire())
    assert {code for (code,) in sql(database, "SELECT code FROM tables")} == {
        "PAUSED",
        attended["code"],
        fresh["code"],
        *left,
    }
    assert {code for (code,) in sql(database, "SELECT code FROM games")} == {"PAUSED", *left}


@pytest.mark.slow
@on_postgresql
def test_a_locked_row_keeps_no_other_table_waiting(serve, database):
    for code in "LOCKED", "SEEDED":
        seed_table(database, davinci_game(), code=code)
    server = serve()
    stuck, free = server.client("LOCKED", TOKENS[0]), server.client(token=TOKENS[0])
    with another_program(database) as connection, connection.transaction():
        connection.execute("UPDATE tables SET coach = coach WHERE code = 'LOCKED'")
        stuck.send("move", move=HIT, step=0)
        assert (free.move(HIT), stuck.answer()) == ("ok", "storage")


def test_nobody_gets_a_stand_in_while_the_database_fails(serve, database):
    seed_table(database, davinci_game())
    server = serve(grace=3600, heartbeat=1000)
    watcher, room = server.client(token=TOKENS[1]), server.inside(server.rooms.get("SEEDED"))

    async def let_the_warning_run_out():
        room.attendance.warnings[0] = room.attendance.warnings[0]._replace(ends=0)
        room.refresh()
        return bool(room.due_action(room.table))

    server.database.trouble["write"] = "the disk is full"
    assert not server.inside(let_the_warning_run_out())
    server.inside(server.upkeep.poll())
    assert server.inside(let_the_warning_run_out())
    watcher.until(lambda state: state["seats"][0]["stand_in"])


def test_a_change_that_was_stored_though_its_write_failed_shows_later(serve, database):
    seed_table(database, davinci_game())
    server = serve(heartbeat=0.1)
    player = server.client(token=TOKENS[0])
    sql(database, "UPDATE tables SET version = 1, coach = true")
    with pytest.raises(StorageError):
        server.inside(server.database.write(lambda connection: connection.exec_driver_sql("NONSENSE")))
    server.create()
    player.until(lambda state: state["coach"])
