"""The event loop for Windows, where there is no uvloop.

The usual one closes the listening socket after one failed accept, as when a phone drops off the network while it
connects (CPython issue 93821). The selector loop is no way out, since it fails beyond 512 sockets there.
"""

import asyncio
import logging
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

PAUSE = 0.01
"""Seconds between tries, so that a lasting failure, such as a lack of sockets, does not keep a core busy."""

Accepted = tuple[socket.socket, Any]

log = logging.getLogger("tilesleuth")


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """Wait for a connection that works. This fails only once the listener is closed."""
    while True:
        try:
            connection, address = await accept(listener)
            # asyncio leaves this out for the sockets that it accepts on Windows.
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        except OSError as error:
            if listener.fileno() == -1:
                raise
            log.info("Could not accept a connection: %s", error)
            await asyncio.sleep(PAUSE)
        else:
            return connection, address


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Accepted]:
            return asyncio.create_task(accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        return asyncio.ProactorEventLoop(_Proactor())
