"""Topics: how a connection hears that something it shows has changed.

A topic is a name like ``table:ABC123``, made of a kind and an id. Within a process, a feature calls `Topics.publish`.
For the other processes, it calls `Database.announce` in the transaction of the change. Each of those then runs the
reloader of that kind of topic, which reads the change from the database and publishes it there.
"""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from typing import TypeAlias

Subscriber: TypeAlias = Callable[[], None]
Reloader: TypeAlias = Callable[[Collection[str]], Awaitable[None]]


def topic(kind: str, identifier: str) -> str:
    return f"{kind}:{identifier}"


class Topics:
    """The subscriptions of one process. A topic carries no data: each subscriber reads what it may see."""

    def __init__(self) -> None:
        self._subscribers: dict[str, list[Subscriber]] = {}
        self._reloaders: dict[str, Reloader] = {}
        self._announced: defaultdict[str, set[str]] = defaultdict(set)
        self.has_announcements = asyncio.Event()

    def subscribe(self, name: str, subscriber: Subscriber) -> None:
        self._subscribers.setdefault(name, []).append(subscriber)

    def unsubscribe(self, name: str, subscriber: Subscriber) -> None:
        self._subscribers[name].remove(subscriber)
        if not self._subscribers[name]:
            del self._subscribers[name]

    def publish(self, name: str) -> None:
        """Call this process's subscribers to a topic."""
        for subscriber in self._subscribers.get(name, ()):
            subscriber()

    def add_reloader(self, kind: str, reloader: Reloader) -> None:
        """Have ``reloader`` called with the ids of this kind that other processes have announced."""
        if self._reloaders.setdefault(kind, reloader) is not reloader:
            raise ValueError(f"topics of the kind {kind} already have a reloader")

    def hear(self, names: Iterable[str]) -> None:
        """Note the topics that another process has announced, for the next `reload_announced`."""
        for name in names:
            kind, _, identifier = name.partition(":")
            if kind in self._reloaders:
                self._announced[kind].add(identifier)
                self.has_announcements.set()

    async def reload_announced(self) -> None:
        announced, self._announced = self._announced, defaultdict(set)
        await asyncio.gather(*(self._reloaders[kind](ids) for kind, ids in announced.items()))
