import errno
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from tests.server.harness import TOKENS, another_program, eventually, seed_table, sql
from tests.server.test_tables import davinci_game
from tilesleuth.server.storage import backups

on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limits and signals")


@pytest.fixture
def games(database):
    seed_table(database, davinci_game())
    return database


def contents(file):
    with closing(sqlite3.connect(file)) as connection:
        return list(connection.iterdump())


def files_beside(database):
    return {file.name for file in Path(database).parent.iterdir() if not file.name.startswith("games.")}


def test_backups_under_load_hold_every_answered_change_and_can_be_restored(run, serve, games):
    sql(games, "CREATE TABLE ballast AS SELECT zeroblob(8000000)")  # so that changes come during each copy
    server = serve()
    player = server.client("SEEDED", TOKENS[0])
    assert player.move("guess P2 1 0") == "ok"
    events = server.client("SEEDED", TOKENS[0]).events
    seats = [server.create(name="0") for _ in range(3)]
    answered, stop = {seat["code"]: 0 for seat in seats}, threading.Event()

    def keep_renaming(code, client):
        while not stop.is_set():
            assert client.command("rename", name=str(answered[code] + 1)) == "ok"
            answered[code] += 1

    with ThreadPoolExecutor() as threads:
        load = [threads.submit(keep_renaming, seat["code"], server.client(**seat)) for seat in seats]
        try:
            eventually(lambda: all(answered.values()))
            for _ in range(3):
                before = dict(answered)
                assert run("backup", "copy", "--database", games, "--overwrite").status == 0
                after = dict(answered)
                assert sql("copy", "PRAGMA integrity_check") == [("ok",)]
            eventually(lambda: all(answered[code] > after[code] + 1 for code in answered))
        finally:
            stop.set()
    assert [work.exception() for work in load] == [None] * 3
    assert server.database.failures == 0

    server.stop()
    for suffix in "-wal", "-shm":
        Path(games + suffix).unlink(missing_ok=True)
    shutil.copy("copy", games)
    restored = serve()
    for seat in seats:
        name = restored.client(**seat).state["seats"][0]["name"]
        assert before[seat["code"]] <= int(name) <= after[seat["code"]] + 1
    player = restored.client("SEEDED", TOKENS[0])
    assert player.events == events
    assert player.command("resign") == "ok"


def test_a_backup_waits_for_no_writer_and_has_only_what_was_committed(run, games):
    with another_program(games) as writer:
        writer.execute("UPDATE tables SET version = 41")  # This is in the -wal file alone.
        writer.execute("BEGIN IMMEDIATE")
        writer.execute("UPDATE tables SET version = 42")
        assert run("backup", "copy", "--database", games).status == 0
    assert sql("copy", "SELECT version FROM tables") == [(41,)]


@pytest.mark.parametrize("version", ["1", "999"])
def test_any_version_is_copied_as_it_is(run, database, version):
    with closing(sqlite3.connect(database)) as connection:
        connection.executescript((Path(__file__).parents[1] / "server/version_1.sql").read_text("utf-8"))
    sql(database, f"UPDATE alembic_version SET version_num = '{version}'")
    before = Path(database).read_bytes()
    assert run("backup", "copy", "--database", database).status == 0
    assert Path(database).read_bytes() == before
    assert contents("copy") == contents(database)


@on_posix
def test_the_database_is_found_as_the_server_finds_it_and_the_copy_is_private(
    run, games, monkeypatch, tmp_path
):
    odd = Path(games).rename(tmp_path / "민수's #1 100%25?.db")
    monkeypatch.setenv("TILESLEUTH_DATABASE", str(odd))
    assert str(odd) in run("backup", "it's a copy?").out
    assert contents("it's a copy?") == contents(odd)
    assert Path("it's a copy?").stat().st_mode & 0o077 == 0


def test_a_file_is_replaced_only_on_request(run, games):
    Path("copy").write_text("last week's")
    status, _, error = run("backup", "copy", "--database", games)
    assert (status, Path("copy").read_text()) == (2, "last week's")
    assert "--overwrite" in error
    assert run("backup", "copy", "--database", games, "--overwrite").status == 0
    assert contents("copy") == contents(games)
    assert files_beside(games) == {"copy"}


@pytest.mark.parametrize("has_links", [True, False])
def test_a_file_that_appears_meanwhile_is_kept(run, games, monkeypatch, has_links):
    def refuse(*_):
        raise PermissionError

    if not has_links:
        monkeypatch.setattr(Path, "hardlink_to", refuse)
    assert run("backup", "first", "--database", games).status == 0
    assert contents("first") == contents(games)
    monkeypatch.setattr(backups, "_flush", lambda _: Path("second").write_text("mine"))
    assert "exists already" in run("backup", "second", "--database", games).err
    assert Path("second").read_text() == "mine"


@pytest.mark.parametrize(
    ("target", "cause"),
    [("games.sqlite3", "database's own file"), ("games.sqlite3-wal", "database's own file"),
     ("link", "database's own file"), (".", "is a folder"), ("nowhere/copy", "there is no folder"),
     ("served", "is in use")],
)  # fmt: skip
def test_a_target_that_would_do_harm_is_refused(run, games, target, cause):
    Path("link").symlink_to(games)
    Path("served-wal").touch()
    before = contents(games)
    status, _, error = run("backup", target, "--database", games, "--overwrite")
    assert status == 2
    assert cause in error
    assert (contents(games), files_beside(games)) == (before, {"link", "served-wal"})


@pytest.mark.parametrize(
    ("source", "cause"),
    [("missing", "there is no database at missing"), ("sqlite:///gone/missing", "there is no database"),
     ("postgresql://me:hunter2@127.0.0.1/games", "pg_dump"), (":memory:", "in memory"),
     ("games.txt", "not a database"), ("games.empty", "not a tilesleuth database"),
     ("games.other", "not a tilesleuth database"), ("games.damaged", "malformed")],
)  # fmt: skip
def test_a_source_that_cannot_be_copied_is_named_and_nothing_is_made(run, games, source, cause):
    Path("games.txt").write_text("my notes " * 200)
    Path("games.empty").touch()
    sql("games.other", "CREATE TABLE recipes (name)")
    Path("games.damaged").write_bytes(Path(games).read_bytes()[:20_000])
    status, _, error = run("backup", "copy", "--database", source)
    assert (status, files_beside(games)) == (2, set())
    assert cause in error
    assert "hunter2" not in error


@on_posix
def test_a_disk_that_fills_up_keeps_the_last_backup(games, tmp_path):
    sql(games, "CREATE TABLE ballast AS SELECT zeroblob(1000000)")
    (copy := tmp_path / "copy").write_text("last week's")
    program = (
        "import resource; from tilesleuth.cli.main import main; "
        "resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)); main()"
    )
    command = [sys.executable, "-c", program, "backup", copy, "--database", games, "--overwrite"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.returncode == 2
    assert result.stderr == f"cannot write {copy}: the disk is full, or takes no more\n"
    assert (copy.read_text(), files_beside(games)) == ("last week's", {"copy"})


def test_a_disk_that_fails_at_the_end_leaves_nothing(run, games, monkeypatch):
    def fail(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fail)
    assert "No space left" in run("backup", "copy", "--database", games).err
    assert files_beside(games) == set()


@on_posix
def test_a_backup_that_is_terminated_leaves_nothing(run, games, monkeypatch):
    monkeypatch.setattr(backups, "_flush", lambda _: signal.raise_signal(signal.SIGTERM))
    assert run("backup", "copy", "--database", games).status != 0
    assert files_beside(games) == set()
