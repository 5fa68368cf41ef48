"""An executor on a Dask cluster, which says so when the scheduler is gone or has no workers."""

import logging
import threading
from collections.abc import Callable
from concurrent import futures
from concurrent.futures import Executor, Future, InvalidStateError
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from distributed import Client, KilledWorker

from tilesleuth.core.errors import TilesleuthError

T = TypeVar("T")

CONNECT_WITHIN = 10
"""Seconds to reach the scheduler."""
ANSWER_WITHIN = 60.0
"""Seconds for which a scheduler may be silent before it is taken for gone."""
ASK_EVERY = 1.0
"""Seconds between looks at the scheduler's workers."""

log = logging.getLogger("tilesleuth.arena")
_dask_log = logging.getLogger("distributed.client")


class ClusterExecutor(Executor):
    """Once the scheduler is gone, every unfinished future fails with a `TilesleuthError`.

    Dask's own futures would be cancelled with no cause, or would never end. Without workers it warns and goes on
    waiting, since many clusters start their workers only when there is work.
    """

    def __init__(self, address: str) -> None:
        self._address = address
        self._client: Any
        try:
            self._client = Client(address, timeout=CONNECT_WITHIN)  # type: ignore[no-untyped-call]
        except (OSError, ValueError) as error:
            raise TilesleuthError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._lock = threading.Lock()
        self._unfinished: set[Future[Any]] = set()
        self._is_lost, self._closed = False, threading.Event()
        _dask_log.addFilter(self._is_news)
        threading.Thread(target=self._watch, name="scheduler", daemon=True).start()

    def submit(self, function: Callable[..., T], /, *arguments: Any, **options: Any) -> Future[T]:
        future: Future[T] = Future()
        with self._lock:
            if self._is_lost:
                raise self._loss()
            self._unfinished.add(future)
        future.add_done_callback(self._forget)
        try:
            remote = self._executor.submit(function, *arguments, **options)
        except Exception:
            future.cancel()
            if self._client.status == "running":
                raise
            self._lose()
            raise self._loss() from None
        future.add_done_callback(lambda _: future.cancelled() and not self._is_lost and remote.cancel())
        remote.add_done_callback(partial(self._pass_on, future))
        return future

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        with self._lock:
            unfinished = list(self._unfinished)
        if cancel_futures or not wait:
            for future in unfinished:
                future.cancel()
        else:
            futures.wait(unfinished)

    def close(self) -> None:
        """Leave the cluster, which drops any work that is left."""
        self._closed.set()
        with suppress(OSError):  # The scheduler may be gone.
            self._client.close(timeout=1 if self._is_lost else CONNECT_WITHIN)
        _dask_log.removeFilter(self._is_news)

    def _is_news(self, _: logging.LogRecord) -> bool:
        """Dask logs a traceback for each try to reconnect that is cut short. The loss has its own error."""
        return not self._is_lost

    def _forget(self, future: Future[Any]) -> None:
        with self._lock:
            self._unfinished.discard(future)
        if future.cancelled():
            future.set_running_or_notify_cancel()  # wakes whoever waits for it

    def _pass_on(self, future: Future[T], remote: Future[T]) -> None:
        with suppress(InvalidStateError):  # It has been cancelled, or has failed already.
            if remote.cancelled():
                if not future.done():
                    self._lose()
            elif isinstance(error := remote.exception(), KilledWorker):
                future.set_exception(
                    TilesleuthError(
                        f"workers of the Dask scheduler at {self._address} keep dying; see their logs"
                    )
                )
            elif error:
                future.set_exception(error)
            else:
                future.set_result(remote.result())

    def _watch(self) -> None:
        had_workers = True
        while not self._closed.is_set():
            try:
                workers = self._client.sync(self._client.scheduler.ncores, callback_timeout=ANSWER_WITHIN)
            except Exception:  # A client that is closing or reconnecting fails in many ways.
                self._lose()
                return
            if had_workers and not workers and not self._closed.is_set():
                log.warning(
                    "The Dask scheduler at %s has no workers. Waiting for one; to start it, run: dask worker %s",
                    self._address,
                    self._address,
                )
            had_workers = bool(workers)
            self._closed.wait(ASK_EVERY)

    def _lose(self) -> None:
        with self._lock:
            self._is_lost, unfinished = True, list(self._unfinished)
        for future in unfinished:
            with suppress(InvalidStateError):
                future.set_exception(self._loss())

    def _loss(self) -> TilesleuthError:
        return TilesleuthError(f"the Dask scheduler at {self._address} has stopped, or no longer answers")
