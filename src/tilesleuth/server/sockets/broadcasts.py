"""Broadcasts: one-off messages to whoever follows a topic at that moment, such as an emote.

Unlike a state, a broadcast is the same for every receiver, so it must hold nothing secret. It is never stored and never
sent again: a client that is offline or far behind misses it, and so do other processes while the database is away.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Iterable, Mapping
from typing import Any, NamedTuple, TypeAlias

import orjson

MOST_UNRELAYED = 1000
"""Broadcasts that can wait to go to the other processes. Beyond that, the oldest are dropped."""


class Broadcast(NamedTuple):
    topic: str
    type: str
    text: bytes
    """The message as JSON, which is made once for all receivers."""


Receiver: TypeAlias = Callable[[Broadcast], None]
Observer: TypeAlias = Callable[[str, Any], None]


class Broadcasts:
    """The receivers of one process, and what waits to be relayed to the others."""

    def __init__(self) -> None:
        self._receivers: dict[str, list[Receiver]] = {}
        self._observers: dict[str, list[Observer]] = {}
        self._unrelayed: deque[str] = deque(maxlen=MOST_UNRELAYED)
        self.has_unrelayed = asyncio.Event()

    def subscribe(self, topic: str, receiver: Receiver) -> None:
        self._receivers.setdefault(topic, []).append(receiver)

    def unsubscribe(self, topic: str, receiver: Receiver) -> None:
        self._receivers[topic].remove(receiver)
        if not self._receivers[topic]:
            del self._receivers[topic]

    def observe(self, message_type: str, observer: Observer) -> None:
        """Have ``observer`` called with the topic and the message, for each of this type from another process."""
        self._observers.setdefault(message_type, []).append(observer)

    def send(self, topic: str, message: Mapping[str, object]) -> None:
        """Send a small message with a ``type`` to a topic's receivers on every process. It does not wait."""
        text = orjson.dumps(message)
        self._deliver(Broadcast(topic, str(message["type"]), text))
        self._unrelayed.append(f"{topic} {text.decode()}")
        self.has_unrelayed.set()

    def take_unrelayed(self) -> list[str]:
        """Lines for the other processes' `hear`."""
        lines = list(self._unrelayed)
        self._unrelayed.clear()
        return lines

    def hear(self, lines: Iterable[str]) -> None:
        """Deliver what another process has sent."""
        for line in lines:
            topic, _, text = line.partition(" ")
            message = orjson.loads(text)
            for observer in self._observers.get(message["type"], ()):
                observer(topic, message)
            self._deliver(Broadcast(topic, message["type"], text.encode()))

    def _deliver(self, broadcast: Broadcast) -> None:
        for receiver in self._receivers.get(broadcast.topic, ()):
            receiver(broadcast)
