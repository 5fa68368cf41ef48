"""Uvicorn's WebSocket protocol, with fewer system calls and less patience."""

import asyncio
import logging
import random
from typing import Any, ClassVar

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol

log = logging.getLogger("tilesleuth")


class _Thrifty:
    """A transport that acts once for each turn of the event loop.

    A state and its answer then leave in one packet, and a pause in reading that ends at once never begins.
    """

    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._soon = transport, asyncio.get_running_loop().call_soon
        self._unsent: list[bytes] = []
        self._wants_pause = self._is_paused = False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def write(self, data: bytes) -> None:
        if not self._unsent:
            self._soon(self._flush)
        self._unsent.append(data)

    def _flush(self) -> None:
        data, self._unsent = b"".join(self._unsent), []
        if data and not self._transport.is_closing():
            self._transport.write(data)

    def close(self) -> None:
        self._flush()
        self._transport.close()

    def pause_reading(self) -> None:
        self._wants_pause = True
        self._soon(self._follow_wish)

    def resume_reading(self) -> None:
        self._wants_pause = False
        self._follow_wish()

    def _follow_wish(self) -> None:
        if self._wants_pause != self._is_paused and not self._transport.is_closing():
            self._is_paused = self._wants_pause
            (self._transport.pause_reading if self._is_paused else self._transport.resume_reading)()


class _Protocol(WebSocketsSansIOProtocol):
    """Cuts off a client that takes nothing. A polite close would wait behind all that it has not read."""

    patience: ClassVar[float]
    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: Any) -> None:
        super().connection_made(_Thrifty(transport))  # type: ignore[arg-type]
        if self.ping_interval:  # after a restart all connect at once, and their pings must not stay in step
            self.ping_interval *= random.uniform(0.5, 1.5)

    def connection_lost(self, exc: Exception | None) -> None:
        self._be_patient()
        super().connection_lost(exc)

    def pause_writing(self) -> None:
        super().pause_writing()
        self._deadline = self.loop.call_later(self.patience, self._drop)

    def resume_writing(self) -> None:
        super().resume_writing()
        self._be_patient()

    def keepalive_timeout(self) -> None:
        super().keepalive_timeout()
        self._drop()

    def _be_patient(self) -> None:
        if self._deadline:
            self._deadline.cancel()

    def _drop(self) -> None:
        log.info("Dropped a client that had stopped reading.")
        self.transport.abort()


def socket_protocol(patience: float) -> type[asyncio.Protocol]:
    return type("Protocol", (_Protocol,), {"patience": patience})
