"""One socket's conversation: a hello, then commands in, and answers, states and broadcasts out."""

import asyncio
import logging
import time
from collections import deque
from typing import Any, TypeAlias

import orjson
from pydantic import TypeAdapter, ValidationError
from websockets.frames import CloseCode

from tilesleuth.server.limits import Bucket, too_large
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.settings import MAX_MESSAGE, Settings
from tilesleuth.server.sockets.broadcasts import Broadcast, Broadcasts
from tilesleuth.server.sockets.protocol import MAX_ID, Answer, Command, Hello, Ping, Pong, Refused, Session
from tilesleuth.server.sockets.topics import Topics
from tilesleuth.server.sockets.transport import Socket
from tilesleuth.server.wire import describe_problem

MOST_TOO_FAST = 200
"""Refusals in a row, after which a client that floods is hung up on."""
MOST_UNSENT = 8
"""Broadcasts that are kept for a slow reader. Beyond that, the oldest are dropped."""

Parser: TypeAlias = TypeAdapter[Hello | Ping | Command]

log = logging.getLogger("tilesleuth")


class Connection:
    """Carries messages between a socket and a feature's `Session`.

    States never queue up for a slow reader. It gets the newest one when it is ready for one, and then the
    last few broadcasts.
    """

    _session: Session[Any]

    def __init__(self, socket: Socket, parser: Parser, settings: Settings, metrics: Metrics) -> None:
        self._socket, self._parser, self._metrics = socket, parser, metrics
        self._rate = Bucket("messages", settings.message_rate, 5 * settings.message_rate)
        self._is_behind = False
        """Whether something has changed since the last state that was sent."""
        self._is_answering = False
        self._wanted: frozenset[str] = frozenset()
        """The types of broadcast that the client has asked for."""
        self._unsent: deque[bytes] | None = None
        """The broadcasts that came while the socket was full. Most sockets never need the buffer."""

    async def receive_hello(self) -> Hello:
        hello = self._parse(await self._socket.receive())
        if not isinstance(hello, Hello):
            raise RefusalError("malformed", "the first message must be a hello")
        self._wanted = frozenset(hello.wants)
        return hello

    def refuse(self, refusal: RefusalError) -> None:
        self._socket.send(orjson.dumps(Refused(type="refused", error=self._metrics.count_refusal(refusal))))

    async def serve(self, session: Session[Any], topics: Topics, broadcasts: Broadcasts) -> None:
        """Send states and answer commands. Raises `ClosedError` when the client goes, and returns if it floods."""
        self._session, subscriptions = session, list(session.topics)
        for topic in subscriptions:
            topics.subscribe(topic, self._on_change)
            broadcasts.subscribe(topic, self._on_broadcast)
        try:
            self._on_change()
            await self._answer_messages()
        finally:
            for topic in subscriptions:
                topics.unsubscribe(topic, self._on_change)
                broadcasts.unsubscribe(topic, self._on_broadcast)
            session.close()

    async def _answer_messages(self) -> None:
        too_fast = 0
        while too_fast < MOST_TOO_FAST:
            text = await self._socket.receive()
            self._is_answering = True
            try:
                answer = await self._carry_out(text)
                too_fast = 0
            except RefusalError as refusal:
                error = self._metrics.count_refusal(refusal)
                answer = {"type": "answer", "id": _id_in(text), "ok": False, "error": error}
                too_fast = too_fast + 1 if refusal.code == "too_fast" else 0
                await asyncio.sleep(0)  # a heap of bad messages must not keep the other sockets waiting
            self._is_answering = False
            self._socket.send(*self._state_if_behind(), orjson.dumps(answer))

    def _parse(self, text: bytes) -> Hello | Ping | Command:
        self._rate.take()
        if len(text) > MAX_MESSAGE:
            raise too_large()
        try:
            return self._parser.validate_json(text)
        except ValidationError as error:
            problem = error.errors(include_input=False)[0]
            raise RefusalError("malformed", describe_problem(problem["loc"], problem["msg"])) from None

    async def _carry_out(self, text: bytes) -> Answer | Pong:
        start, message = time.perf_counter(), self._parse(text)
        if type(message) is Ping:
            return {"type": "pong"}
        if not isinstance(message, Command):
            raise RefusalError("malformed", "a socket says hello only once")
        await self._session.apply(message)
        self._metrics.commands.observe(time.perf_counter() - start)
        return {"type": "answer", "id": message.id, "ok": True}

    def _on_change(self) -> None:
        self._is_behind = True
        if not self._is_answering:  # Otherwise the state goes out with the answer, just before it.
            self._send_state()

    def _on_broadcast(self, broadcast: Broadcast) -> None:
        if broadcast.type not in self._wanted:
            return
        if self._socket.is_full:
            self._unsent = self._unsent or deque(maxlen=MOST_UNSENT)
            self._unsent.append(broadcast.text)
            self._socket.on_drain = self._catch_up
        else:
            self._socket.send(broadcast.text)

    def _catch_up(self) -> None:
        self._send_state()
        unsent, self._unsent = self._unsent, None
        if unsent:
            self._socket.send(*unsent)

    def _send_state(self) -> None:
        if self._socket.is_full:
            self._socket.on_drain = self._catch_up
            return
        try:
            self._socket.send(*self._state_if_behind())
        except RefusalError as refusal:
            self.refuse(refusal)
            self._socket.close(CloseCode.POLICY_VIOLATION)
        except Exception:  # The change is made, and the other subscribers must still hear of it.
            log.exception("A state of %s could not be sent.", ", ".join(self._session.topics))
            self._socket.close(CloseCode.INTERNAL_ERROR)

    def _state_if_behind(self) -> tuple[bytes, ...]:
        if not self._is_behind:
            return ()
        self._is_behind = False
        return (orjson.dumps(self._session.state()),)


def _id_in(text: bytes) -> str | None:
    """Find the id of a command that was refused, perhaps unread, so that its answer can still name it."""
    try:
        found = orjson.loads(text).get("id")
    except (ValueError, AttributeError):
        return None
    return found if isinstance(found, str) and len(found) <= MAX_ID else None
