"""The worker processes of a server, which do the slow work that requests ask for.

The usual pools do not serve here. A worker takes seconds to load its kernels, so the pool must know which ones are
ready, keep one of those for tables, and choose between ending a worker and letting it finish.
"""

import asyncio
import logging
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Literal, TypeAlias, TypeVar

from tilesleuth.core.kind import Loader
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.workers.jobs import every, in_background
from tilesleuth.server.workers.lanes import REVIEWS, Lane
from tilesleuth.server.workers.loading import call_loader
from tilesleuth.server.workers.messages import Failed, Outcome, Refused, Returned, encode
from tilesleuth.server.workers.processes import Launcher, Usage, WorkerProcess
from tilesleuth.server.workers.turns import Ticket, Turns
from tilesleuth.server.workers.warming import Warming

T = TypeVar("T")

Ending: TypeAlias = Literal["time", "memory", "stalled", "abandoned", "died", "idle"]
"""Why a worker was ended."""

KEPT = 2
"""Workers that stay when there is nothing to do: one for tables, and one for the rest."""
GROW_AFTER = 0.25
"""Seconds for which work waits, or a review runs, before another worker is started."""
RETIRE_AFTER = 120.0
"""Seconds without work after which such a worker goes."""
SHORT_WORK = 1.0
"""Seconds of CPU time that work may take although its caller has left. A new worker would cost more."""
REPLACEMENT = 3.0
"""Seconds of use that an address is charged when its work costs a worker."""
LEFT_OVER = 200
"""Megabytes that a worker may keep from its work before it is replaced."""
MOST_WITH_COMPILING = 600.0
"""Seconds of CPU time for work that has had to compile a kernel. It replaces the lane's limits."""
LOOK_EVERY = 0.05
"""Seconds between two readings of what a busy worker has used."""
STALLED_LOOKS = 600
"""A worker that has had no CPU time at all for so many looks is taken for hung."""
MOST_FAILED_STARTS = 3
"""After so many in a row, only a new request leads to another try."""

log = logging.getLogger("tilesleuth")


@dataclass(eq=False)
class _Worker:
    process: WorkerProcess
    task: asyncio.Task[None] | None = None
    is_ready: bool = False
    """It is neither starting nor loading kernels."""
    loaded: set[Loader] = field(default_factory=set)
    resting_megabytes: float = 0
    free_since: float = 0


@dataclass(frozen=True)
class _Piece:
    work: bytes
    outcome: asyncio.Future[Outcome]
    """It is cancelled when the caller leaves."""
    on_progress: Callable[[float], None]

    def settle(self, outcome: Outcome) -> None:
        if not self.outcome.done():
            self.outcome.set_result(outcome)


class WorkerPool:
    """Up to ``most`` workers. Each loads the kernels that ``warming`` has got ready, before it takes more work."""

    def __init__(self, most: int, warming: Warming, launcher: Launcher | None = None) -> None:
        self.modules: list[str] = []
        """What a worker imports when it starts. A feature adds the modules of the functions that it sends."""
        self.turns = Turns()
        self.endings: Counter[Ending] = Counter()
        self._most, self._warming, self._launcher = max(most, KEPT), warming, launcher or Launcher()
        self._workers: list[_Worker] = []
        self._pieces: dict[Ticket, _Piece] = {}
        self._starts_left = 0
        self._is_closed = False
        warming.on_change(self._tend)

    async def run(
        self,
        lane: Lane,
        address: str,
        work: Callable[[], T],
        table: str | None = None,
        on_progress: Callable[[float], None] = lambda done: None,
    ) -> T:
        """Return what ``work`` returns in a worker, or raise its `TilesleuthError` or `RefusalError`.

        ``work`` must be picklable, as is a `functools.partial` of a module's function. Cancelling drops it. Refuses as
        ``busy`` if too much waits, as ``too_costly`` past the lane's limits, and otherwise as ``work_failed``.
        While the work runs, ``on_progress`` hears what it has last given to `report_progress`.
        """
        if self._is_closed:
            raise _stopping()
        ticket = Ticket(lane, address, table)
        piece = _Piece(encode(work), asyncio.get_running_loop().create_future(), on_progress)
        self.turns.join(ticket)
        self._pieces[ticket] = piece
        try:
            self.start()
            outcome = await piece.outcome
        finally:
            del self._pieces[ticket]
            if ticket in self.turns.waiting:
                self.turns.waiting.remove(ticket)
        if isinstance(outcome, Returned):
            value: T = outcome.value
            return value
        raise outcome.error if isinstance(outcome, Refused) else _failure()

    def start(self) -> None:
        """Start the workers that are kept. Otherwise the first piece of work does so."""
        self._starts_left = self._starts_left or MOST_FAILED_STARTS
        self._tend()

    def close(self) -> None:
        """End every worker at once, and refuse all work as ``busy``."""
        self._is_closed = True
        for piece in self._pieces.values():
            piece.settle(Refused(_stopping()))
        while self._workers:
            worker = self._workers.pop()
            if worker.task:
                worker.task.cancel()
            self._launcher.release(worker.process)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        async def tend() -> None:
            self._tend()

        try:
            async with in_background(every(GROW_AFTER, tend)):
                yield
        finally:
            self.close()

    def states(self) -> dict[str, int]:
        """How many workers are in each state."""
        ready, free = len(self._ready), len(self._free)
        return {"starting": len(self._workers) - ready, "busy": ready - free, "free": free}

    def megabytes(self) -> float:
        return sum(worker.process.usage().megabytes for worker in self._workers)

    @property
    def _ready(self) -> list[_Worker]:
        return [worker for worker in self._workers if worker.is_ready]

    @property
    def _free(self) -> list[_Worker]:
        """Work goes to the oldest, so that its caches serve and the newest can retire."""
        return [worker for worker in self._workers if not worker.task]

    def _tend(self) -> None:
        """Do whatever the present state calls for."""
        if self._is_closed:
            return
        for worker in self._free:
            if not worker.process.is_alive:
                self._end(worker, "died")
            elif not worker.loaded.issuperset(self._warming.loaded):
                worker.is_ready = False
                self._occupy(worker, self._prepare(worker))
        for worker in self._free:
            if ticket := self.turns.take_next(len(self._ready), self._most):
                self._occupy(worker, self._carry_out(worker, ticket, self._pieces[ticket]))
        while self._starts_left and (len(self._workers) < KEPT or self._should_grow()):
            self._add_worker()
        if len(self._free) > KEPT and time.monotonic() - self._free[-1].free_since > RETIRE_AFTER:
            self._end(self._free[-1], "idle")

    def _should_grow(self) -> bool:
        if len(self._workers) >= self._most or len(self._free) >= KEPT or self.states()["starting"]:
            return False
        reviews = [ticket for ticket in self.turns.running if ticket.lane == REVIEWS]
        return any(time.monotonic() - ticket.since > GROW_AFTER for ticket in self.turns.waiting + reviews)

    def _occupy(self, worker: _Worker, activity: Coroutine[object, object, None]) -> None:
        def set_free(task: asyncio.Task[None]) -> None:
            worker.task, worker.free_since = None, time.monotonic()
            if not task.cancelled():
                self._tend()
                task.result()

        worker.task = asyncio.create_task(activity)
        worker.task.add_done_callback(set_free)

    def _add_worker(self) -> None:
        try:
            worker = _Worker(self._launcher.start(self.modules))
        except OSError as error:
            log.error("No worker can be started: %s", error.strerror)
            self._count_failed_start()
        else:
            self._workers.append(worker)
            self._occupy(worker, self._prepare(worker))

    def _count_failed_start(self) -> None:
        self._starts_left = max(0, self._starts_left - 1)
        if not self._starts_left and len(self._ready) < KEPT:
            while self.turns.waiting:
                self._pieces[self.turns.waiting.pop()].settle(Refused(_failure()))

    async def _prepare(self, worker: _Worker) -> None:
        """Starting and loading have no limits, and are charged to nobody."""
        is_alive = await worker.process.greet()
        while is_alive and (missing := [one for one in self._warming.loaded if one not in worker.loaded]):
            is_alive = await self._call(worker, encode(partial(call_loader, missing[0]))) is not None
            worker.loaded.add(missing[0])
        if is_alive:
            worker.is_ready, worker.resting_megabytes = True, worker.process.usage().megabytes
            self._starts_left = self._starts_left and MOST_FAILED_STARTS
        else:
            self._end(worker, "died")
            self._count_failed_start()

    async def _call(self, worker: _Worker, work: bytes) -> Outcome | None:
        try:
            outcome = await worker.process.call(work)
        except Exception:
            log.exception("A worker's reply cannot be read.")
            return None
        if isinstance(outcome, Failed):
            log.error("Work failed in a worker.\n%s", outcome.trace)
        return outcome

    async def _carry_out(self, worker: _Worker, ticket: Ticket, piece: _Piece) -> None:
        process, before = worker.process, worker.process.usage()
        call = asyncio.create_task(self._call(worker, piece.work))
        try:
            ending = await self._watch(call, process, before, ticket.lane, piece)
        finally:
            call.cancel()
        if ending in ("time", "memory"):
            piece.settle(Refused(_too_costly(ticket.lane, ending)))
        elif not ending and (outcome := call.result()):
            piece.settle(outcome)
            megabytes = process.usage().megabytes
            if process.has_compiled:
                worker.resting_megabytes = megabytes
            elif megabytes > worker.resting_megabytes + LEFT_OVER:
                ending = "memory"
        else:
            ending = ending or "died"
            piece.settle(Refused(_failure()))
        self.turns.finish(ticket, REPLACEMENT if ending else 0)
        if ending:
            self._end(worker, ending)

    async def _watch(
        self,
        call: asyncio.Task[Outcome | None],
        process: WorkerProcess,
        before: Usage,
        lane: Lane,
        piece: _Piece,
    ) -> Ending | None:
        """Wait until the call is over, or until there is a reason to end its worker."""
        latest, looks_in_vain = before, 0
        while not (await asyncio.wait([call], timeout=LOOK_EVERY))[0]:
            if not piece.outcome.done():
                piece.on_progress(process.progress)
            earlier, latest = latest, process.usage()
            seconds = latest.seconds - before.seconds
            if process.has_compiled:
                # That cost is not the work's own, and the next worker would have it again.
                if seconds > MOST_WITH_COMPILING:
                    return "time"
                continue
            looks_in_vain = looks_in_vain + 1 if latest.seconds == earlier.seconds else 0
            if seconds > lane.seconds:
                return "time"
            if latest.megabytes - before.megabytes > lane.megabytes:
                return "memory"
            if looks_in_vain >= STALLED_LOOKS:
                return "stalled"
            if piece.outcome.cancelled() and seconds > SHORT_WORK and len(self._ready) > 1:
                return "abandoned"
        return None

    def _end(self, worker: _Worker, ending: Ending) -> None:
        level = logging.INFO if ending in ("abandoned", "idle") else logging.WARNING
        log.log(level, "A worker has been ended (%s).", ending)
        self.endings[ending] += 1
        self._workers.remove(worker)
        worker.process.kill()


def _stopping() -> RefusalError:
    return RefusalError("busy", "the server is stopping; try again in a moment")


def _failure() -> RefusalError:
    return RefusalError("work_failed", "the server failed while it was working that out; try again")


def _too_costly(lane: Lane, ending: Ending) -> RefusalError:
    limit = f"{lane.seconds:g} seconds" if ending == "time" else f"{lane.megabytes:g} MB"
    return RefusalError("too_costly", f"that takes more than the {limit} that the server allows for it")
