"""Deciding who may open a socket, and handing it to the feature whose path it names."""

import asyncio
import logging
import re
import time
from collections.abc import Sequence
from typing import Any, NamedTuple
from urllib.parse import unquote, urlsplit

from pydantic import TypeAdapter
from starlette.routing import compile_path
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from websockets.frames import CloseCode
from websockets.http11 import Request

from tilesleuth.server.limits import RateLimit, address
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import Settings
from tilesleuth.server.sockets.broadcasts import Broadcasts
from tilesleuth.server.sockets.connection import Connection, Parser
from tilesleuth.server.sockets.protocol import AnySocketRoute
from tilesleuth.server.sockets.topics import Topics
from tilesleuth.server.sockets.transport import ClosedError, Socket

REPORT_EVERY = 60.0
"""Seconds before the same cause of a refusal is logged again, since pages retry and anyone can ask."""

log = logging.getLogger("tilesleuth")


class _Entry(NamedTuple):
    route: AnySocketRoute
    pattern: re.Pattern[str]
    parser: Parser


class SocketRouter:
    """Serves all of a process's sockets. Opening one counts towards the limit on ``requests``."""

    def __init__(
        self,
        routes: Sequence[AnySocketRoute],
        topics: Topics,
        broadcasts: Broadcasts,
        settings: Settings,
        requests: RateLimit,
        metrics: Metrics,
    ) -> None:
        self._entries = [
            _Entry(route, compile_path(route.path)[0], TypeAdapter(route.client_messages)) for route in routes
        ]
        self._topics, self._broadcasts = topics, broadcasts
        self._settings, self._requests, self._metrics = settings, requests, metrics
        self._forwarding: Any = ProxyHeadersMiddleware(lambda *_: asyncio.sleep(0), settings.trusted_proxies)
        self.patience = settings.patience
        self._open_sockets = 0
        self._quiet_until: dict[str, float] = {}
        metrics.add_gauge("sockets", "Open sockets.", lambda: self._open_sockets)

    def admits(self, request: Request) -> bool:
        """Whether to accept a handshake: its path must have a route, and no other site's page may have sent it."""
        if not self._matches(request):
            self.report_refusal("no socket has its path")
        elif not _same_origin(request):
            self.report_refusal(
                "its Origin is not its Host. Another site opened it, or a proxy does not pass Host on"
            )
        else:
            return True
        return False

    def report_refusal(self, cause: str) -> None:
        """Log it for the host, since a browser does not tell a page why its handshake failed."""
        if (now := time.monotonic()) >= self._quiet_until.get(cause, now):
            self._quiet_until[cause] = now + REPORT_EVERY
            log.warning("Refused a socket: %s.", cause)

    async def serve(self, socket: Socket, request: Request) -> None:
        """Talk to an admitted client until it goes or is refused."""
        (route, _, parser), parameters = self._matches(request)[0]
        connection = Connection(socket, parser, self._settings, self._metrics)
        self._open_sockets += 1
        try:
            if self._open_sockets > (limit := self._settings.max_sockets):
                self.report_refusal(f"this process has reached --max-sockets, which is {limit}")
                raise RefusalError("busy", f"this server has reached its limit of {limit} connections")
            self._requests.take(await self._address(socket, request))
            async with asyncio.timeout(self.patience):
                hello = await connection.receive_hello()
            await connection.serve(await route.open(parameters, hello.token), self._topics, self._broadcasts)
        except RefusalError as refusal:
            connection.refuse(refusal)
        except (ClosedError, TimeoutError):
            pass
        except Exception:
            log.exception("A socket failed.")
            socket.close(CloseCode.INTERNAL_ERROR)
        finally:
            self._open_sockets -= 1
            socket.close(CloseCode.POLICY_VIOLATION)

    def _matches(self, request: Request) -> list[tuple[_Entry, dict[str, str]]]:
        """The routes that fit a request's path, each with the path's parameters."""
        path = unquote(request.path.partition("?")[0])
        return [
            (entry, found.groupdict()) for entry in self._entries if (found := entry.pattern.fullmatch(path))
        ]

    async def _address(self, socket: Socket, request: Request) -> str:
        """The client's address, with forwarding headers read as they are for HTTP."""
        forwarded = request.headers.get_all("x-forwarded-for")
        headers = [(b"x-forwarded-for", value.encode("ascii", "replace")) for value in forwarded]
        scope = {"type": "websocket", "client": socket.peer, "headers": headers}
        await self._forwarding(scope, None, None)
        return address(scope)


def _same_origin(request: Request) -> bool:
    """Browsers say which page opened a socket. Programs send no origin."""
    hosts = [host.lower() for host in request.headers.get_all("host")]
    try:
        return all([urlsplit(origin).netloc.lower()] == hosts for origin in request.headers.get_all("origin"))
    except ValueError:
        return False
