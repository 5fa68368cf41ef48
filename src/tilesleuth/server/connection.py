"""One socket: a hello, then commands in, and answers and states out."""

import asyncio
import contextlib
import json
from collections.abc import Coroutine
from typing import Any
from urllib.parse import urlsplit

from pydantic import ValidationError
from starlette.websockets import WebSocket, WebSocketDisconnect

from tilesleuth.server import messages
from tilesleuth.server.limits import RateLimit, address, too_large
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.room import Room
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.settings import MAX_MESSAGE
from tilesleuth.server.snapshot import snapshot

PATIENCE = 10.0
"""Seconds for a hello to come, and for a message to be taken."""
POLICY_VIOLATION = 1008


def same_origin(socket: WebSocket) -> bool:
    """Browsers say which page opened a socket. Programs send no origin."""
    origin = socket.headers.get("origin")
    try:
        return origin is None or urlsplit(origin).netloc.lower() == socket.headers.get("host", "").lower()
    except ValueError:
        return False


async def serve_socket(socket: WebSocket, code: str, rooms: Rooms, requests: RateLimit) -> None:
    if not same_origin(socket):
        await socket.close(POLICY_VIOLATION, "this page is not from this server")
        return
    await socket.accept()
    connection = Connection(socket, rooms.settings.message_rate)
    with contextlib.suppress(WebSocketDisconnect, TimeoutError):
        try:
            requests.take(address(socket.scope))
            token = await connection.greeting()
            room = await rooms.get(code)
            connection.key = None if token is None else room.table.key_for(token)
            room.attach(connection)
        except RefusalError as refusal:
            await connection.send({"type": "refused", "error": refusal.json()})
            await socket.close(POLICY_VIOLATION)
            return
        try:
            await _until_one_ends(connection.listen(room), connection.keep_told(room))
        finally:
            room.detach(connection)


async def _until_one_ends(*jobs: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
            task.add_done_callback(lambda ended: ended.cancelled() or ended.exception())


class Connection:
    """Nothing queues up for a slow reader: it gets the newest state when it is ready for one."""

    def __init__(self, socket: WebSocket, rate: float) -> None:
        self.key: int | None = None
        self._socket = socket
        self._rate = RateLimit("messages", rate, 5 * rate)
        self._news = asyncio.Event()
        self._telling = asyncio.Lock()
        self._game_number = 0
        self._events_sent = 0

    def notify(self) -> None:
        self._news.set()

    async def send(self, message: dict[str, Any]) -> None:
        try:
            async with asyncio.timeout(PATIENCE):
                await self._socket.send_text(json.dumps(message, separators=(",", ":")))
        except RuntimeError:  # closed from the other side a moment ago
            raise WebSocketDisconnect from None

    async def _receive(self) -> str:
        message = await self._socket.receive()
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
        async with asyncio.timeout(PATIENCE):
            hello = self._parse(await self._receive())
        if not isinstance(hello, messages.Hello):
            raise RefusalError("malformed", "the first message must be a hello")
        return hello.token

    async def listen(self, room: Room) -> None:
        while True:
            text = await self._receive()
            try:
                message = self._parse(text)
                if isinstance(message, messages.Hello):
                    raise RefusalError("malformed", "a socket says hello only once")
                if isinstance(message, messages.Ping):
                    await self.send({"type": "pong"})
                    continue
                await room.obey(self.key, message)
                answer: dict[str, Any] = {"type": "answer", "id": message.id, "ok": True}
            except RefusalError as refusal:
                answer = {"type": "answer", "id": _id_in(text), "ok": False, "error": refusal.json()}
            await self._tell(room)  # so that an answer always follows the state that it led to
            await self.send(answer)

    async def keep_told(self, room: Room) -> None:
        while True:
            await self._news.wait()
            await self._tell(room)

    async def _tell(self, room: Room) -> None:
        async with self._telling:
            if not self._news.is_set():
                return
            self._news.clear()
            if room.table.number != self._game_number:
                self._game_number, self._events_sent = room.table.number, 0
            state = snapshot(room, self.key, asyncio.get_running_loop().time(), self._events_sent)
            if "log" in state:
                self._events_sent += len(state["log"]["events"])
            await self.send(state)


def _id_in(text: str) -> str | None:
    """Even a command that is refused unread gets its own id back, if it has one."""
    try:
        found = json.loads(text).get("id")
    except (ValueError, AttributeError, RecursionError):
        return None
    return found if isinstance(found, str) and len(found) <= 64 else None
