"""A WebSocket: the `websockets` library's protocol, on a connection that uvicorn hands over.

It goes around ASGI, whose queues and layers cost more than playing the move does. The hand-over is not a documented
interface of uvicorn, so pyproject.toml allows only the versions that the tests have passed with.
"""

from __future__ import annotations

import asyncio
import logging
import random
import re
from collections import deque
from collections.abc import Callable, Coroutine
from http import HTTPStatus
from typing import Any, Protocol

from uvicorn.server import ServerState
from websockets.exceptions import SecurityError
from websockets.frames import DATA_OPCODES, CloseCode, Frame
from websockets.http11 import Request
from websockets.protocol import Event, State
from websockets.server import ServerProtocol

from tilesleuth.server.limits import Bucket
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import MAX_MESSAGE

PING = 10.0
"""Seconds between pings, and so the time to answer one."""
CUT_OFF = 16 * MAX_MESSAGE
"""A message that is a little too large gets an answer. Past this size the socket is closed."""
SLICE = 2048
"""Bytes that are parsed at a time. One read can hold so many frames that they would halt every table."""
IDLE_FRAMES = 20
"""Pings, pongs and fragments allowed a second, in bursts of ten times that. No limit on messages sees them."""

_COOKIES = re.compile(rb"\r\ncookie:[^\r]*", re.IGNORECASE)

log = logging.getLogger("tilesleuth")


class ClosedError(Exception):
    """No more messages will come."""


class Service(Protocol):
    """What decides on handshakes and talks to the sockets."""

    patience: float
    """Seconds for which a client may take nothing."""

    def admits(self, request: Request) -> bool: ...

    def report_refusal(self, cause: str) -> None:
        """Hear why a handshake that could not be read or accepted was refused."""

    def serve(self, socket: Socket, request: Request) -> Coroutine[Any, Any, None]: ...


def _cause_of(error: BaseException) -> str:
    """Why a handshake failed. The error's own text can quote the request, which must stay out of the log."""
    if isinstance(error, SecurityError) or isinstance(error.__cause__, SecurityError):
        return "it has too many headers, or its address or a header other than Cookie is too long"
    return f"its handshake is not a WebSocket's ({type(error).__name__})"


class Socket(asyncio.Protocol):
    """One client's WebSocket.

    Sending never waits. While the client reads nothing, nothing is read from it either, and in time it is dropped.
    """

    def __init__(self, service: Service, server_state: ServerState, **_: object) -> None:
        self.is_open = self.is_full = False
        self.on_drain: Callable[[], None] | None = None
        """Called once, when the socket is no longer full."""
        self._service, self._server, self._loop = service, server_state, asyncio.get_running_loop()
        self._protocol = ServerProtocol(max_size=CUT_OFF, logger=logging.getLogger("uvicorn.error"))
        self._unparsed = bytearray()
        self._idle_frames = Bucket("frames", IDLE_FRAMES, 10 * IDLE_FRAMES)
        self._unread: deque[bytes] = deque()
        self._fragments = bytearray()
        self._reader: asyncio.Future[None] | None = None
        self._is_paused, self._has_spoken = False, True
        self._deadline: asyncio.TimerHandle | None = None

    @property
    def peer(self) -> tuple[str, int] | None:
        address = self._transport.get_extra_info("peername")
        return (address[0], address[1]) if address else None

    async def receive(self) -> bytes:
        """Wait for the next whole message. Raises `ClosedError` once there will be none."""
        if self._is_paused:
            self._parse()
        while self.is_open and (self.is_full or not self._unread):
            self._reader = self._loop.create_future()
            await self._reader
        if not self._unread:
            raise ClosedError
        return self._unread.popleft()

    def send(self, *texts: bytes) -> None:
        """Send text messages, in one packet. Those for a socket that has closed are dropped."""
        if self.is_open and not self._transport.is_closing():
            for text in texts:
                self._protocol.send_text(text)
            self._flush()

    def close(self, code: CloseCode) -> None:
        if self.is_open:
            self._protocol.fail(code)
            self._flush()

    def _parse(self) -> None:
        """Parse what has arrived, up to the end of the next message. Reading is paused while some is left."""
        while self._unparsed and not self._unread and not self.is_full:
            self._protocol.receive_data(self._unparsed[:SLICE])
            del self._unparsed[:SLICE]
            try:
                for event in self._protocol.events_received():
                    self._take(event)
            except RefusalError:
                self.close(CloseCode.POLICY_VIOLATION)
            self._flush()
        if self._unread:
            self._wake_reader()
        self._pause(self.is_open and (self.is_full or bool(self._unparsed)))

    def _take(self, event: Event) -> None:
        if isinstance(event, Request):
            self._shake_hands(event)
        elif isinstance(event, Frame):
            if is_data := event.opcode in DATA_OPCODES:
                self._fragments += event.data
            if is_data and event.fin:
                self._unread.append(bytes(self._fragments))
                self._fragments.clear()
            else:
                self._idle_frames.take()

    def _shake_hands(self, request: Request) -> None:
        protocol = self._protocol
        if self._service.admits(request):
            response = protocol.accept(request)
        else:
            response = protocol.reject(HTTPStatus.FORBIDDEN, "")
        protocol.send_response(response)
        if response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self.is_open = True
            self._server.tasks.add(task := self._loop.create_task(self._service.serve(self, request)))
            task.add_done_callback(self._server.tasks.discard)

    def _flush(self) -> None:
        if not (chunks := self._protocol.data_to_send()) or self._transport.is_closing():
            return
        self._transport.write(b"".join(chunks))
        if not chunks[-1]:  # Half a close: a whole one, with input unread, could wipe out the last words.
            self._end()
            self._pause(False)
            self._transport.write_eof()
            self._abort_in_time(self._transport.abort)

    def _end(self) -> None:
        self.is_open, self.on_drain = False, None
        self._unparsed.clear()
        self._pinger.cancel()
        self._wake_reader()

    def _wake_reader(self) -> None:
        if self._reader and not self._reader.done():
            self._reader.set_result(None)

    def _pause(self, wanted: bool) -> None:
        if wanted != self._is_paused and not self._transport.is_closing():
            self._is_paused, self._has_spoken = wanted, True
            (self._transport.pause_reading if wanted else self._transport.resume_reading)()

    def _ping(self) -> None:
        if not (self._has_spoken or self._is_paused):
            log.info("Dropped a client that answered no ping.")
            self._transport.abort()
            return
        self._has_spoken, self._pinger = False, self._loop.call_later(PING, self._ping)
        self._protocol.send_ping(b"")
        self._flush()

    def _abort_in_time(self, abort: Callable[[], None]) -> None:
        self._deadline = self._deadline or self._loop.call_later(self._service.patience, abort)

    def _drop(self) -> None:
        """A polite close would wait behind all that the client has not read."""
        log.info("Dropped a client that had stopped reading.")
        self._transport.abort()

    # What asyncio and uvicorn call:

    def connection_made(self, transport: Any) -> None:
        self._transport: asyncio.Transport = transport
        self._server.connections.add(self)  # type: ignore[arg-type]
        # After a restart all connect at once, and their pings must not stay in step.
        self._pinger = self._loop.call_later(PING * random.uniform(0.5, 1.5), self._ping)

    def data_received(self, data: bytes) -> None:
        self._has_spoken = True
        if self._protocol.eof_sent:
            return
        # uvicorn hands the handshake over in one piece. The library refuses a header of over 8 KB, which other
        # programs' cookies can fill, and tilesleuth has no cookies of its own.
        is_handshake = self._protocol.state is State.CONNECTING
        self._unparsed += _COOKIES.sub(b"", data) if is_handshake else data
        self._parse()
        if is_handshake and (error := self._protocol.handshake_exc):
            self._service.report_refusal(_cause_of(error))

    def pause_writing(self) -> None:
        if self.is_open:
            self.is_full = True
            self._pause(True)
            self._abort_in_time(self._drop)

    def resume_writing(self) -> None:
        if self.is_open and self._deadline:
            self._deadline.cancel()
            self.is_full, self._deadline = False, None
            self._parse()
            on_drain, self.on_drain = self.on_drain, None
            if on_drain:
                on_drain()

    def connection_lost(self, _: Exception | None) -> None:
        self._server.connections.discard(self)
        self._end()
        if self._deadline:
            self._deadline.cancel()
        self._protocol.parser.close()  # it refers to its owner, which only a full collection would free

    def shutdown(self) -> None:
        self.close(CloseCode.SERVICE_RESTART)
        (self._transport.abort if self._transport.get_write_buffer_size() else self._transport.close)()

    def retire(self, within: float) -> None:
        """A socket has no way to ask its client to move on."""
