"""Who may open a socket, and the way from its hello to its table."""

import asyncio
import logging
import re
from typing import Any
from urllib.parse import unquote, urlsplit

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware
from websockets.frames import CloseCode
from websockets.http11 import Request

from tilesleuth.server.limits import RateLimit, address
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.sockets.connection import Connection
from tilesleuth.server.sockets.transport import ClosedError, Socket

PATH = re.compile("/api/tables/([^/]+)/socket")

log = logging.getLogger("tilesleuth")


def _same_origin(request: Request) -> bool:
    """Browsers say which page opened a socket. Programs send no origin."""
    hosts = [host.lower() for host in request.headers.get_all("host")]
    try:
        return all([urlsplit(origin).netloc.lower()] == hosts for origin in request.headers.get_all("origin"))
    except ValueError:
        return False


def _code_in(request: Request) -> str:
    found = PATH.fullmatch(unquote(request.path.partition("?")[0]))
    return found[1] if found else ""


class Sockets:
    def __init__(self, rooms: Rooms, requests: RateLimit, metrics: Metrics) -> None:
        self._rooms, self._requests, self._metrics = rooms, requests, metrics
        self.patience = rooms.settings.patience
        self._forwarding: Any = ProxyHeadersMiddleware(
            lambda *_: asyncio.sleep(0), rooms.settings.trusted_proxies
        )

    def admits(self, request: Request) -> bool:
        return bool(_code_in(request)) and _same_origin(request)

    async def serve(self, socket: Socket, request: Request) -> None:
        connection = Connection(socket, self._rooms.settings, self._metrics)
        self._metrics.sockets += 1
        try:
            if self._metrics.sockets > (limit := self._rooms.settings.max_sockets):
                raise RefusalError("busy", f"this server has reached its limit of {limit} connections")
            self._requests.take(await self._address(socket, request))
            async with asyncio.timeout(self.patience):
                token = await connection.greeting()
            await connection.attend(await self._rooms.get(_code_in(request)), token)
        except RefusalError as refusal:
            connection.refuse(refusal)
        except (ClosedError, TimeoutError):
            pass
        except Exception:
            log.exception("A socket failed.")
            socket.close(CloseCode.INTERNAL_ERROR)
        finally:
            self._metrics.sockets -= 1
            socket.close(CloseCode.POLICY_VIOLATION)

    async def _address(self, socket: Socket, request: Request) -> str:
        """The client's, with forwarding headers read as they are for HTTP."""
        forwarded = request.headers.get_all("x-forwarded-for")
        headers = [(b"x-forwarded-for", value.encode("ascii", "replace")) for value in forwarded]
        scope = {"type": "websocket", "client": socket.peer, "headers": headers}
        await self._forwarding(scope, None, None)
        return address(scope)
