"""One socket's talk: a hello, then commands in, and answers and states out."""

import asyncio
import logging
import time
from typing import Any

import orjson
from pydantic import ValidationError
from websockets.frames import CloseCode

from tilesleuth.server import messages
from tilesleuth.server.limits import Bucket, too_large
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.room import Room
from tilesleuth.server.settings import MAX_MESSAGE, Settings
from tilesleuth.server.snapshot import overview, snapshot
from tilesleuth.server.sockets.transport import Socket

MOST_TOO_FAST = 200
"""Refusals in a row, after which a client that floods is hung up on."""

log = logging.getLogger("tilesleuth")


class Connection:
    """Nothing queues up for a slow reader: it gets the newest state when it is ready for one."""

    _room: Room

    def __init__(self, socket: Socket, settings: Settings, metrics: Metrics) -> None:
        self.key: int | None = None
        self._socket, self._metrics = socket, metrics
        self._rate = Bucket("messages", settings.message_rate, 5 * settings.message_rate)
        self._has_news = self._obeying = False
        self._overview: dict[str, Any] | None = None
        self._game_number = 0
        self._events_sent = 0

    async def greeting(self) -> str | None:
        """The token of the hello. It comes in a message, since addresses end up in logs."""
        hello = self._parse(await self._socket.receive())
        if not isinstance(hello, messages.Hello):
            raise RefusalError("malformed", "the first message must be a hello")
        return hello.token

    def refuse(self, refusal: RefusalError) -> None:
        self._socket.send(orjson.dumps({"type": "refused", "error": self._metrics.counted(refusal)}))

    async def attend(self, room: Room, token: str | None) -> None:
        """Returns only to hang up."""
        self._room, self.key = room, None if token is None else await room.key_for(token)
        room.attach(self)
        try:
            too_fast = 0
            while too_fast < MOST_TOO_FAST:
                text, self._obeying = await self._socket.receive(), True
                try:
                    answer = await self._obey(text)
                    too_fast = 0
                except RefusalError as refusal:
                    error = self._metrics.counted(refusal)
                    answer = {"type": "answer", "id": _id_in(text), "ok": False, "error": error}
                    too_fast = too_fast + 1 if refusal.code == "too_fast" else 0
                    await asyncio.sleep(0)  # a heap of bad messages must not keep the other sockets waiting
                self._obeying = False
                self._socket.send(*self._news(), orjson.dumps(answer))
        finally:
            room.detach(self)

    def _parse(self, text: bytes) -> messages.Hello | messages.Ping | messages.AnyCommand:
        self._rate.take()
        if len(text) > MAX_MESSAGE:
            raise too_large()
        try:
            return messages.INCOMING.validate_json(text)
        except ValidationError as error:
            raise RefusalError("malformed", messages.first_problem(error)) from None

    async def _obey(self, text: bytes) -> dict[str, Any]:
        start, message = time.perf_counter(), self._parse(text)
        if message.type == "ping":
            return {"type": "pong"}
        if message.type == "hello":
            raise RefusalError("malformed", "a socket says hello only once")
        await self._room.obey(self.key, message)
        self._metrics.commands.observe(time.perf_counter() - start)
        return {"type": "answer", "id": message.id, "ok": True}

    def notify(self, only_moves: bool = False) -> None:
        self._has_news = True
        if not only_moves:
            self._overview = None
        if not self._obeying:  # or else the state goes out with the answer, which always follows it
            self._tell()

    def _tell(self) -> None:
        if self._socket.is_full:
            self._socket.on_drain = self._tell
            return
        try:
            self._socket.send(*self._news())
        except Exception:  # the change is made, and the others must hear of it
            log.exception("A state of table %s could not be sent.", self._room.table.code)
            self._socket.close(CloseCode.INTERNAL_ERROR)

    def _news(self) -> tuple[bytes, ...]:
        if not self._has_news:
            return ()
        self._has_news, room = False, self._room
        if room.table.number != self._game_number:
            self._game_number, self._events_sent = room.table.number, 0
        self._overview = self._overview or overview(room, self.key)
        state = snapshot(room.table, self._overview, self._events_sent)
        if "log" in state:
            self._events_sent += len(state["log"]["events"])
        return (orjson.dumps(state),)


def _id_in(text: bytes) -> str | None:
    """Even a command that is refused unread gets its own id back, if it has one."""
    try:
        found = orjson.loads(text).get("id")
    except (ValueError, AttributeError):
        return None
    return found if isinstance(found, str) and len(found) <= 64 else None
