"""A Dask scheduler that stops, freezes or has no workers."""

import os
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack

import pytest
from distributed import Client

from tests.server.harness import PATIENCE, eventually
from tilesleuth import TilesleuthError
from tilesleuth.arena import Match, cluster, run
from tilesleuth.arena.workers import cluster_workers

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals")

ARENA = "arena", "davinci", "novice", "novice", "--games", "2400", "--json"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Starts a Python module as a process, which ends with the test."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setenv("DASK_TEMPORARY_DIRECTORY", str(tmp_path))
    with ExitStack() as stack:

        def start(*arguments, output=subprocess.DEVNULL):
            command = [sys.executable, "-m", *arguments]
            process = stack.enter_context(subprocess.Popen(command, stdout=output, stderr=output, text=True))
            stack.callback(process.kill)
            return process

        yield start


@pytest.fixture
def scheduler(start, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"tcp://127.0.0.1:{free.getsockname()[1]}"
    options = "--no-dashboard", "--dashboard-address", "127.0.0.1:0", "--scheduler-file", tmp_path / "ready"
    process = start("distributed.cli.dask_scheduler", "--host", address, *options)
    eventually((tmp_path / "ready").exists)
    process.address = address
    return process


def add_worker(start, scheduler):
    options = "--no-nanny", "--no-dashboard", "--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"
    return start("distributed.cli.dask_worker", scheduler.address, "--nthreads", "1", *options)


@pytest.mark.slow
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_a_scheduler_that_stops_ends_the_command_with_a_word_and_the_games_are_kept(
    start, scheduler, tmp_path, stop
):
    arena = start("tilesleuth", *ARENA, "--cluster", scheduler.address, output=subprocess.PIPE)
    assert f"{scheduler.address} has no workers" in arena.stderr.readline()
    add_worker(start, scheduler)

    def batches_kept():
        return sum(len(journal.read_text().splitlines()[1:]) for journal in tmp_path.rglob("*.jsonl"))

    eventually(batches_kept)
    scheduler.send_signal(getattr(signal, stop))
    output, error = arena.communicate(timeout=2 * PATIENCE)
    assert (arena.returncode, output) == (2, "")
    assert "The same command goes on from them" in error
    assert f"{scheduler.address} has stopped" in error
    assert "Traceback" not in error, error
    assert batches_kept()


@pytest.mark.slow
def test_a_scheduler_that_freezes_fails_the_work_that_waits_and_any_more(scheduler, monkeypatch):
    monkeypatch.setattr(cluster, "ANSWER_WITHIN", 5)
    with cluster_workers(scheduler.address) as executor:
        waiting = executor.submit(abs, -1)
        scheduler.send_signal(signal.SIGSTOP)
        with pytest.raises(TilesleuthError, match="no longer answers"):
            waiting.result(2 * PATIENCE)
        with pytest.raises(TilesleuthError, match="no longer answers"):
            executor.submit(abs, -1)


def test_a_run_says_when_its_last_worker_leaves_and_goes_on_with_the_next(start, scheduler, caplog):
    worker = add_worker(start, scheduler)
    # A worker that came and went between two looks would go unseen.
    with Client(scheduler.address) as client:
        client.wait_for_workers(1, timeout=PATIENCE)
    with cluster_workers(scheduler.address) as executor:
        assert executor.submit(abs, -1).result(PATIENCE) == 1
        with pytest.raises(ZeroDivisionError):
            executor.submit(divmod, 1, 0).result(PATIENCE)
        worker.kill()
        eventually(lambda: "has no workers" in caplog.text)
        assert executor.submit(abs, -2).cancel()
        add_worker(start, scheduler)
        assert run(Match("davinci", ["novice", "novice"], games=8), executor=executor).games == 8
    assert caplog.text.count("has no workers") == 1
