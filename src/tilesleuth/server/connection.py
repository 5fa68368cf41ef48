"""One socket: a hello, then commands in, and answers and states out."""

import asyncio
import contextlib
import logging
import re
import time
from typing import Any
from urllib.parse import urlsplit

import orjson
from pydantic import ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from tilesleuth.server import messages
from tilesleuth.server.limits import Bucket, RateLimit, address, too_large
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.room import Room
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.settings import MAX_MESSAGE, Settings
from tilesleuth.server.snapshot import snapshot

POLICY_VIOLATION, INTERNAL_ERROR = 1008, 1011
MOST_TOO_FAST = 200
"""Refusals in a row, after which a client that floods is hung up on."""

log = logging.getLogger("tilesleuth")


def same_origin(socket: WebSocket) -> bool:
    """Browsers say which page opened a socket. Programs send no origin."""
    origin = socket.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == socket.headers.get("host", "").lower()
    except ValueError:
        return False


class Sockets:
    """Middleware that serves the sockets itself, so that each message passes through no other."""

    PATH = re.compile("/api/tables/([^/]+)/socket")

    def __init__(self, app: ASGIApp, rooms: Rooms, requests: RateLimit, metrics: Metrics) -> None:
        self._app, self._rooms, self._requests, self._metrics = app, rooms, requests, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "websocket":
            await self._app(scope, receive, send)
            return
        socket, path = WebSocket(scope, receive, send), self.PATH.fullmatch(scope["path"])
        self._metrics.sockets += 1
        try:
            with contextlib.suppress(WebSocketDisconnect, TimeoutError, OSError):
                if path and same_origin(socket):
                    await socket.accept()
                    await self._serve(
                        Connection(receive, send, self._rooms.settings, self._metrics), scope, path[1]
                    )
                await send({"type": "websocket.close", "code": POLICY_VIOLATION})
        finally:
            self._metrics.sockets -= 1

    async def _serve(self, connection: "Connection", scope: Scope, code: str) -> None:
        try:
            self._requests.take(address(scope))
            if self._metrics.sockets > (limit := self._rooms.settings.max_sockets):
                raise RefusalError("busy", f"this server has reached its limit of {limit} connections")
            token = await connection.greeting()
            room = await self._rooms.get(code)
            connection.key = None if token is None else await room.key_for(token)
            room.attach(connection)
        except RefusalError as refusal:
            await connection.send({"type": "refused", "error": connection.counted(refusal)})
            return
        teller = asyncio.create_task(connection.keep_told(room))
        try:
            await connection.listen(room)
        finally:
            teller.cancel()
            room.detach(connection)


class Connection:
    """Nothing queues up for a slow reader: it gets the newest state when it is ready for one."""

    def __init__(self, receive: Receive, send: Send, settings: Settings, metrics: Metrics) -> None:
        self.key: int | None = None
        self._receive, self._send, self._metrics, self._patience = receive, send, metrics, settings.patience
        self._rate = Bucket("messages", settings.message_rate, 5 * settings.message_rate)
        self._has_news = self._obeying = False
        self._wake = asyncio.Event()
        self._telling = asyncio.Lock()
        self._game_number = 0
        self._events_sent = 0

    def notify(self) -> None:
        self._has_news = True
        if not self._obeying:  # or else the state goes out with the answer
            self._wake.set()

    async def send(self, message: dict[str, Any]) -> None:
        try:
            await self._send({"type": "websocket.send", "text": orjson.dumps(message).decode()})
        except (RuntimeError, OSError):  # closed from the other side a moment ago
            raise WebSocketDisconnect from None

    def counted(self, refusal: RefusalError) -> dict[str, str]:
        self._metrics.refusals.labels(refusal.code).inc()
        return refusal.json()

    async def _next_text(self) -> str:
        message = await self._receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return message.get("text") or (message.get("bytes") or b"").decode(errors="replace")

    def _parse(self, text: str) -> messages.Hello | messages.Ping | messages.AnyCommand:
        self._rate.take()
        if len(text.encode()) > MAX_MESSAGE:
            raise too_large()
        try:
            return messages.INCOMING.validate_json(text)
        except ValidationError as error:
            raise RefusalError("malformed", messages.first_problem(error)) from None

    async def greeting(self) -> str | None:
        """The token of the hello. It comes in a message, since addresses end up in logs."""
        async with asyncio.timeout(self._patience):
            hello = self._parse(await self._next_text())
        if not isinstance(hello, messages.Hello):
            raise RefusalError("malformed", "the first message must be a hello")
        return hello.token

    async def listen(self, room: Room) -> None:
        """Returns only to hang up."""
        too_fast = 0
        while too_fast < MOST_TOO_FAST:
            text, self._obeying = await self._next_text(), True
            try:
                answer = await self._obey(room, text)
                too_fast = 0
            except RefusalError as refusal:
                answer = {"type": "answer", "id": _id_in(text), "ok": False, "error": self.counted(refusal)}
                too_fast = too_fast + 1 if refusal.code == "too_fast" else 0
                await asyncio.sleep(0)  # a heap of bad messages must not keep the other sockets waiting
            self._obeying = False
            await self._tell(room)  # so that an answer always follows the state that it led to
            await self.send(answer)

    async def _obey(self, room: Room, text: str) -> dict[str, Any]:
        start, message = time.perf_counter(), self._parse(text)
        if type(message) is messages.Ping:
            return {"type": "pong"}
        if not isinstance(message, messages.Command):
            raise RefusalError("malformed", "a socket says hello only once")
        await room.obey(self.key, message)
        self._metrics.commands.observe(time.perf_counter() - start)
        return {"type": "answer", "id": message.id, "ok": True}

    async def keep_told(self, room: Room) -> None:
        try:
            while True:
                await self._wake.wait()
                self._wake.clear()
                await self._tell(room)
        except WebSocketDisconnect:
            pass  # `listen` finds that out too
        except Exception:
            log.exception("A state of table %s could not be sent.", room.table.code)
            with contextlib.suppress(RuntimeError, OSError):
                await self._send({"type": "websocket.close", "code": INTERNAL_ERROR})

    async def _tell(self, room: Room) -> None:
        async with self._telling:
            if not self._has_news:
                return
            self._has_news = False
            if room.table.number != self._game_number:
                self._game_number, self._events_sent = room.table.number, 0
            state = snapshot(room, self.key, self._events_sent)
            if "log" in state:
                self._events_sent += len(state["log"]["events"])
            await self.send(state)


def _id_in(text: str) -> str | None:
    """Even a command that is refused unread gets its own id back, if it has one."""
    try:
        found = orjson.loads(text).get("id")
    except (ValueError, AttributeError):
        return None
    return found if isinstance(found, str) and len(found) <= 64 else None
