"""Emotes: set phrases that players send to everyone at their table. They are broadcast, and never change the table."""

from collections import deque
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from tilesleuth.server.limits import Bucket
from tilesleuth.server.sockets.broadcasts import Broadcasts
from tilesleuth.server.sockets.protocol import Command

EmoteName: TypeAlias = Literal[
    "hello", "good_luck", "nice", "oops", "thinking", "back_soon", "good_game", "thanks"
]

BURST = 3
"""Emotes that a seat may send at once."""
INTERVAL = 6.0
"""Seconds after which it may send one more."""
REMEMBERED_IDS = 8
REMEMBERED_SEATS = 10_000


class SendEmote(Command):
    """Show an emote to everyone at the table."""

    type: Literal["emote"]
    emote: EmoteName


class Emote(TypedDict):
    """A member has sent an emote. Only clients whose hello ``wants`` this type get it."""

    type: Literal["emote"]
    key: int
    emote: EmoteName
    wait: float
    """The seconds until that member may send another."""


@dataclass
class _Sender:
    allowance: Bucket = field(default_factory=lambda: Bucket("emotes", 1 / INTERVAL, BURST))
    done: deque[str] = field(default_factory=lambda: deque(maxlen=REMEMBERED_IDS))
    """The ids of their latest emotes through this process."""


class Emotes:
    """Holds each seat to one rate, however many connections and processes it uses."""

    def __init__(self, broadcasts: Broadcasts) -> None:
        self._broadcasts = broadcasts
        self._sender = lru_cache(maxsize=REMEMBERED_SEATS)(lambda topic, key: _Sender())
        broadcasts.observe("emote", self._count_from_elsewhere)

    def send(self, topic: str, key: int, command: SendEmote) -> None:
        """Broadcast the emote of the member with a key, or refuse it as ``too_fast``."""
        sender = self._sender(topic, key)
        if command.id in sender.done:
            return
        sender.allowance.take()
        sender.done.append(command.id)
        emote = Emote(type="emote", key=key, emote=command.emote, wait=sender.allowance.wait)
        self._broadcasts.send(topic, emote)

    def _count_from_elsewhere(self, topic: str, emote: Emote) -> None:
        self._sender(topic, emote["key"]).allowance.charge()
