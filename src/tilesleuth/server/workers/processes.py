"""The server's hold on one worker process: calling it, measuring it and ending it."""

import asyncio
import os
import threading
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import psutil

from tilesleuth.server.workers import worker
from tilesleuth.server.workers.children import in_thread, start_child
from tilesleuth.server.workers.messages import (
    Compiling,
    Outcome,
    Progress,
    Returned,
    decode,
    encode,
    receive,
    send,
)

MEGABYTE = 1_000_000


class Usage(NamedTuple):
    seconds: float
    """Of CPU time."""
    megabytes: float


class WorkerProcess:
    """It belongs to no event loop, since threads serve its pipes."""

    def __init__(self, modules: Sequence[str]) -> None:
        self._child = start_child(worker.__name__, *modules)
        self._pipes_in_use = threading.Lock()
        self._interpreter: psutil.Process | None = None
        self._usage = Usage(0, 0)
        self.has_compiled = False
        """Whether the latest call has needed the compiler."""
        self.progress = 0.0
        """The part of the latest call's work that is done, if it reports that."""

    @property
    def is_alive(self) -> bool:
        return self._child.poll() is None

    async def greet(self) -> bool:
        """Wait until the process has started, and say whether it has."""
        # On Windows the child may be only a launcher, whose own child does the work and ends with it.
        outcome = await self.call(encode(os.getpid))
        if not isinstance(outcome, Returned):
            return False
        with suppress(psutil.Error):
            self._interpreter = psutil.Process(outcome.value)
        return True

    def call(self, work: bytes) -> asyncio.Future[Outcome | None]:
        """The outcome of an encoded function, or ``None`` if the process ends first."""
        self.has_compiled, self.progress = False, 0.0
        return asyncio.wrap_future(in_thread(lambda: self._exchange(work)))

    def usage(self) -> Usage:
        """What the process has used and holds. Once it has ended, this is the last reading."""
        if self._interpreter:
            with suppress(psutil.Error):
                times, memory = self._interpreter.cpu_times(), self._interpreter.memory_info()
                self._usage = Usage(times.user + times.system, memory.rss / MEGABYTE)
        return self._usage

    def kill(self) -> None:
        self._child.kill()
        in_thread(self._clear_up)

    def _exchange(self, work: bytes) -> Outcome | None:
        assert self._child.stdin and self._child.stdout
        with self._pipes_in_use, suppress(EOFError, OSError):
            if not self._child.stdin.closed:
                send(self._child.stdin, work)
                while isinstance(reply := decode(receive(self._child.stdout)), Compiling | Progress):
                    if isinstance(reply, Progress):
                        self.progress = reply.done
                    else:
                        self.has_compiled = True
                outcome: Outcome = reply
                return outcome
        return None

    def _clear_up(self) -> None:
        with self._pipes_in_use:
            for pipe in filter(None, (self._child.stdin, self._child.stdout)):
                with suppress(OSError):
                    pipe.close()
        self._child.wait()


class Launcher:
    """Where a pool gets its processes. Servers that follow each other in one program can pass theirs on."""

    def start(self, modules: Sequence[str]) -> WorkerProcess:
        """Raises `OSError`."""
        return WorkerProcess(modules)

    def release(self, process: WorkerProcess) -> None:
        """The pool has closed."""
        process.kill()
