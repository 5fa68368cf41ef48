"""Executors: this machine's cores, or a Dask cluster."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import closing, contextmanager

from tilesleuth.arena.outside import end_all
from tilesleuth.core.extras import need_extra

MOST_ON_WINDOWS = 61
"""A process pool refuses more workers there."""


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _quit(*_: object) -> None:
    end_all()
    os._exit(1)


def _start_worker() -> None:
    """Set up a worker process.

    It ignores Ctrl-C, which the parent handles. If it is terminated or its parent dies, it ends its outside bots
    and exits.
    """
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _quit)

    def exit_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            _quit()

    threading.Thread(target=exit_with_parent, daemon=True).start()


@contextmanager
def local_workers(count: int | None = None) -> Iterator[Executor]:
    others = set(multiprocessing.active_children())
    count = count or cores()
    if sys.platform == "win32":
        count = min(count, MOST_ON_WINDOWS)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    except BaseException:
        pool.shutdown(wait=False, cancel_futures=True)
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
            worker.join(1)
            worker.kill()
        raise
    pool.shutdown()


@contextmanager
def cluster_workers(address: str) -> Iterator[Executor]:
    with need_extra("cluster", "A cluster"):
        from tilesleuth.arena.cluster import ClusterExecutor

    with closing(ClusterExecutor(address)) as executor:
        yield executor
