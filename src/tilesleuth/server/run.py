"""Listening on a port."""

import contextlib
import gc
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable, Iterator
from functools import partial
from types import FrameType

import uvicorn

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.server.app import build_routes, create_app
from tilesleuth.server.settings import MAX_HEADERS, Settings
from tilesleuth.server.sockets.transport import Socket
from tilesleuth.server.workers.jobs import in_background
from tilesleuth.server.workers.pool import WorkerPool
from tilesleuth.server.workers.processes import Launcher
from tilesleuth.server.workers.warming import Warming

USUAL_PORT = 7770
STOP_WITHIN = 20.0

log = logging.getLogger("tilesleuth")


def listen(host: str, port: int | None) -> socket.socket:
    """Without a port, take the usual one or one of the next few."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(USUAL_PORT, USUAL_PORT + 10) if port is None else [port]:
        try:
            listener = socket.create_server(
                (host, candidate), family=family, dualstack_ipv6=host == "::", backlog=2048
            )
        except (OSError, ValueError, TypeError) as error:
            cause = getattr(error, "strerror", None) or error
        else:
            # Connections inherit this. Without uvloop nothing else sets it, and small messages would be held back.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise TilesleuthError(f"cannot listen on {host}, port {candidate}: {cause}")


class Server(uvicorn.Server):
    def __init__(
        self,
        settings: Settings,
        on_ready: Callable[[], None],
        warming: Warming | None = None,
        launcher: Launcher | None = None,
    ) -> None:
        app = create_app(settings, warming, launcher)
        super().__init__(
            uvicorn.Config(
                app,
                loop="tilesleuth.server.windows_loop:new_loop" if sys.platform == "win32" else "auto",
                log_config=None,
                log_level="warning",
                access_log=False,
                forwarded_allow_ips=settings.trusted_proxies,
                ws=partial(Socket, app.state.sockets),  # type: ignore[arg-type]
                h11_max_incomplete_event_size=MAX_HEADERS,
                timeout_graceful_shutdown=5,
                server_header=False,
            )
        )
        self._on_ready = on_ready
        self._app, self._warming = app, warming
        self._workers: WorkerPool = app.state.services.workers
        self._background = contextlib.AsyncExitStack()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        log.info("Serving.")
        self._on_ready()
        # This comes last, since it would slow down what every first request waits for.
        if self._warming:
            build_routes(self._app)
            self._workers.start()
            await self._background.enter_async_context(in_background(self._warming.run()))
            self._background.callback(self._warming.refuse_waiters)

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        super().handle_exit(sig, frame)
        deadline = threading.Timer(STOP_WITHIN, _give_up)
        deadline.daemon = True
        deadline.start()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping.")
        self._workers.close()  # uvicorn would wait for the requests that they serve
        await self._background.aclose()
        await super().shutdown(sockets)


def _give_up() -> None:
    """A thread that waits for a frozen database cannot be ended. All that was acknowledged is stored."""
    log.error("Stopped without waiting any longer, after %g seconds.", STOP_WITHIN)
    os._exit(1)


@contextlib.contextmanager
def ending_at_once(warming: Warming) -> Iterator[None]:
    """After a clean stop, end the process without unloading Numba if a thread is still inside it.

    That thread cannot be interrupted, and could crash a normal exit. The kernel cache survives any kill.
    """

    def end_if_busy() -> None:
        if warming.loading.is_busy:
            sys.stdout.flush()
            os._exit(0)

    try:
        yield
    except SystemExit as stop:
        if not stop.code:
            end_if_busy()
        raise
    end_if_busy()


def take_over_process() -> None:
    """Settings for a process that does nothing but serve."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))  # uvicorn stops cleanly first, then passes it on
    sys.setswitchinterval(0.001)  # the threads that commit and think hand over sooner
    # Each move replaces its table's objects, so even a young collection goes through every table in use, and halts them
    # all meanwhile. Collections are therefore rare, and each fifth one is full, for the cycles that requests leave.
    gc.set_threshold(300_000, 0, 1)
    if sys.platform != "win32":
        import resource

        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        with contextlib.suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (most if most > 0 else 65_536, most))
