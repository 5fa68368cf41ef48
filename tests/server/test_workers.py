"""The worker pool, with real processes. Files and suspended processes hold work up, so no test races a clock."""

import asyncio
import os
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.server import chores
from tests.server.harness import PATIENCE, SHARED_WORKERS, TOKENS, eventually, seed_table
from tilesleuth import RecordError, davinci, read_record
from tilesleuth.server.refusal import RefusalError, placed_fault
from tilesleuth.server.workers import pool as pools
from tilesleuth.server.workers import worker
from tilesleuth.server.workers.children import start_child
from tilesleuth.server.workers.lanes import COACH, REVIEWS, STUDY
from tilesleuth.server.workers.messages import encode, send
from tilesleuth.server.workers.pool import WorkerPool
from tilesleuth.server.workers.processes import Launcher
from tilesleuth.server.workers.warming import Warming

COSTLY = {"record": (Path(__file__).parents[1] / "cases/faults/costly-reasons.tiles").read_text()}
SEAT = {"authorization": f"Bearer {TOKENS[0]}"}


def with_pool(check, launcher=None, warming=None):
    async def run():
        pool = WorkerPool(3, warming or Warming(), launcher)
        async with asyncio.timeout(PATIENCE), pool.running():
            await check(pool)

    asyncio.run(run())


async def until(holds):
    while not holds():
        await asyncio.sleep(0.01)


async def holding(pool, lane, folder, name, is_spinning=False):
    """Work that has begun, and the id of its worker."""
    work = asyncio.create_task(pool.run(lane, "here", partial(chores.hold, folder, name, is_spinning)))
    await until((folder / name).exists)
    return work, int((folder / name).read_text())


async def refusal_of(work):
    with pytest.raises(RefusalError) as raised:
        await work
    return raised.value


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_errors_come_back_whole_and_a_fault_is_logged_without_its_text(caplog):
    async def check(pool):
        def run(work):
            return pool.run(COACH, "here", work)

        first = await run(os.getpid)
        with pytest.raises(RecordError) as here:
            read_record("game: davinci\nnames: Ann, Bob\nseat: P1\nP1 holds B13")
        assert here.value.fault and here.value.names
        for error in here.value, RefusalError("record", "wait", 2, placed_fault(here.value)):
            with pytest.raises(type(error)) as there:
                await run(partial(chores.fail, error))
            assert (str(there.value), vars(there.value)) == (str(error), vars(error))
        assert (await refusal_of(run(partial(chores.fail, KeyError("B7"))))).code == "work_failed"
        assert not has_ended(first)

    with_pool(check, SHARED_WORKERS)
    assert "chores.py" in caplog.text and "KeyError" in caplog.text and "B7" not in caplog.text


def test_a_review_holds_up_no_study_and_neither_holds_up_a_table(tmp_path, monkeypatch):
    async def check(pool):
        review, _ = await holding(pool, REVIEWS, tmp_path, "review")
        study, _ = await holding(pool, STUDY, tmp_path, "study")
        later = [asyncio.create_task(pool.run(lane, "there", os.getpid)) for lane in (REVIEWS, STUDY)]
        await until(lambda: len(pool.turns.waiting) == 2)
        await pool.run(COACH, "here", os.getpid, "TABLE")
        assert len(pool.turns.waiting) == 2
        for name in "review", "study":
            (tmp_path / f"{name}.go").touch()
        assert len(set(await asyncio.gather(review, study, *later))) > 1
        monkeypatch.setattr(pools, "RETIRE_AFTER", 0)
        await until(lambda: pool.endings)
        assert (pool.endings, pool.states()) == ({"idle": 1}, {"starting": 0, "busy": 0, "free": 2})

    with_pool(check)


def test_when_its_caller_leaves_short_work_finishes_and_long_work_is_ended(tmp_path, monkeypatch):
    async def check(pool):
        short, pid = await holding(pool, STUDY, tmp_path, "short")
        unbegun = asyncio.create_task(pool.run(STUDY, "here", (tmp_path / "unbegun").touch))
        await asyncio.sleep(0)
        for work in unbegun, short:
            work.cancel()
        await asyncio.sleep(3 * pools.LOOK_EVERY)
        (tmp_path / "short.go").touch()
        await until(lambda: not pool.turns.running)
        assert not (has_ended(pid) or pool.turns.waiting or (tmp_path / "unbegun").exists())

        monkeypatch.setattr(pools, "SHORT_WORK", 0.05)
        long, pid = await holding(pool, STUDY, tmp_path, "long", is_spinning=True)
        long.cancel()
        await until(lambda: has_ended(pid))
        assert pool.endings == {"abandoned": 1}

    with_pool(check, SHARED_WORKERS)


def test_work_past_a_limit_is_refused_and_a_lost_worker_is_replaced(tmp_path, monkeypatch):
    async def check(pool):
        lane = replace(COACH, seconds=0.1)
        refusal = await refusal_of(pool.run(lane, "here", partial(chores.spin, 1000)))
        assert (refusal.code, "0.1 seconds" in str(refusal)) == ("too_costly", True)
        refusal = await refusal_of(pool.run(replace(COACH, megabytes=20), "here", partial(chores.hoard, 40)))
        assert (refusal.code, "20 MB" in str(refusal)) == ("too_costly", True)

        work, pid = await holding(pool, COACH, tmp_path, "killed")
        psutil.Process(pid).kill()
        assert (await refusal_of(work)).code == "work_failed"
        psutil.Process(await pool.run(COACH, "here", os.getpid)).kill()
        await until(lambda: pool.endings["died"] == 2)

        monkeypatch.setattr(pools, "STALLED_LOOKS", 2)
        assert (await refusal_of(pool.run(COACH, "here", partial(time.sleep, 1000)))).code == "work_failed"
        assert pool.endings == {"time": 1, "memory": 1, "died": 2, "stalled": 1}

    with_pool(check)


def test_loading_compiling_and_waiting_for_a_core_do_not_count_against_a_lane_s_limit(monkeypatch):
    async def check(pool):
        lane = replace(COACH, seconds=0.1)
        assert await pool.run(lane, "here", partial(os.getenv, "LOADED")) == "yes"
        await pool.run(lane, "here", partial(chores.compile_for, 0.3))
        await pool.run(lane, "here", partial(time.sleep, 0.3))
        assert not pool.endings
        monkeypatch.setattr(pools, "MOST_WITH_COMPILING", 0.1)
        endless = pool.run(COACH, "here", partial(chores.compile_for, 1000))
        assert (await refusal_of(endless)).code == "too_costly"

    warming = Warming()
    warming.loaded.append(chores.load_slowly)
    with_pool(check, warming=warming)


def test_if_no_worker_can_start_each_request_is_told_and_tries_again(caplog):
    class Broken(Launcher):
        def start(self, modules):
            raise OSError(12, "Cannot allocate memory")

    async def check(pool):
        for requests in 1, 2:
            assert (await refusal_of(pool.run(STUDY, "here", os.getpid))).code == "work_failed"
            assert caplog.text.count("Cannot allocate memory") == requests * pools.MOST_FAILED_STARTS

    with_pool(check, Broken())


@contextmanager
def next_worker_suspended(server):
    """The next piece of work lasts until the block ends."""
    workers = server.services.workers
    server.inside(workers.run(STUDY, "tests", os.getpid))
    eventually(lambda: not workers.turns.running and not workers.states()["busy"])
    process = psutil.Process(server.inside(workers.run(COACH, "tests", os.getpid)))
    process.suspend()
    try:
        yield process.pid
    finally:
        with suppress(psutil.NoSuchProcess):
            process.resume()


def test_another_table_s_coach_answers_while_the_costliest_request_runs(serve, database):
    seed_table(database, davinci.Game(seed=1, first=0), people=1)
    server = serve()
    with ThreadPoolExecutor() as threads:
        with next_worker_suspended(server):
            costliest = threads.submit(
                server.http.post, "/api/study/companion", json=COSTLY, timeout=PATIENCE
            )
            eventually(lambda: server.metric('tilesleuth_queued{queue="study"}') == 1)
            coach = server.http.get("/api/tables/SEEDED/coach?hint=true", headers=SEAT, timeout=PATIENCE)
            assert coach.json()["hint"] and not costliest.done()
            assert server.metric('tilesleuth_workers{state="busy"}') == 1
        assert costliest.result().json()["odds"]


def test_a_request_is_dropped_when_its_connection_closes(serve, caplog):
    server = serve(workers=2)
    host, port = server.address.split(":")
    with next_worker_suspended(server):
        for queued in 1, 2:  # The first has the worker, and the second waits.
            with socket.create_connection((host, int(port)), PATIENCE) as line:
                line.sendall(b"GET /api/puzzles/code777/easy/1 HTTP/1.1\r\nHost: here\r\n\r\n")
                eventually(lambda queued=queued: server.metric('tilesleuth_queued{queue="study"}') == queued)
            eventually(lambda: not server.services.workers._pieces)
            assert server.metric('tilesleuth_queued{queue="study"}') == 1
    assert not caplog.text


def test_a_worker_ends_in_the_middle_of_its_work_when_the_server_is_gone(tmp_path):
    """However a server ends, the system closes its pipes."""
    with start_child(worker.__name__) as child:
        try:
            send(child.stdin, encode(partial(chores.hold, tmp_path, "endless", is_spinning=True)))
            eventually((tmp_path / "endless").exists)
            child.stdin.close()
            assert child.wait(PATIENCE) == 0
        finally:
            child.kill()


@pytest.mark.slow
def test_a_stop_waits_for_no_work(serve):
    server = serve(launcher=Launcher())
    with ThreadPoolExecutor() as threads, next_worker_suspended(server) as pid:
        answer = threads.submit(server.http.post, "/api/study/companion", json=COSTLY, timeout=PATIENCE)
        eventually(lambda: server.services.workers.turns.running)
        server._server.should_exit = True
        assert answer.result().json()["error"]["code"] == "busy"
        eventually(lambda: has_ended(pid))
