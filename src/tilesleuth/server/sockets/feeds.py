"""Feeds: stored values that sockets show, kept in memory for as long as some socket follows them."""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping
from typing import Any, Generic, Self, TypeVar

from tilesleuth.server.sockets.topics import Topics, topic

T = TypeVar("T")

IDS_IN_A_QUERY = 200
BEATS_TO_A_REFRESH = 5
"""How many heartbeats may pass between two calls of `Feed.refresh`."""


class Feed(Generic[T]):
    """The values of one kind of topic, by id. A topic is published whenever its value turns out to be different.

    A value is loaded again when a transaction calls `notify` with its topic. Notices can get lost, so the feature must
    also call `refresh` now and then.
    """

    def __init__(
        self, kind: str, topics: Topics, load: Callable[[Collection[str]], Awaitable[Mapping[str, T]]]
    ) -> None:
        """``load`` gives the values for some ids, and leaves out those that have none."""
        self._kind, self._topics, self._load = kind, topics, load
        self._values: dict[str, T | None] = {}
        self._followers: Counter[str] = Counter()
        topics.add_reloader(kind, self.reload)

    def topic(self, identifier: str) -> str:
        return topic(self._kind, identifier)

    def value(self, identifier: str) -> T | None:
        """The latest value of an id that is followed."""
        return self._values.get(identifier)

    def _follow(self, identifiers: Collection[str]) -> None:
        self._followers.update(identifiers)

    def _unfollow(self, identifiers: Collection[str]) -> None:
        for identifier in identifiers:
            self._followers[identifier] -= 1
            if not self._followers[identifier]:
                del self._followers[identifier]
                self._values.pop(identifier, None)

    async def reload(self, identifiers: Collection[str]) -> None:
        followed = [one for one in identifiers if one in self._followers]
        for start in range(0, len(followed), IDS_IN_A_QUERY):
            batch = followed[start : start + IDS_IN_A_QUERY]
            loaded = await self._load(batch)
            for one in batch:
                if one in self._followers and loaded.get(one) != self._values.get(one):
                    self._values[one] = loaded.get(one)
                    self._topics.publish(self.topic(one))

    async def refresh(self) -> None:
        await self.reload(list(self._followers))


class Following:
    """One socket's hold on values of some feeds. They are kept up to date until it calls `end`."""

    def __init__(self, *wanted: tuple[Feed[Any], Collection[str]]) -> None:
        self._wanted = wanted
        self.topics = [feed.topic(identifier) for feed, identifiers in wanted for identifier in identifiers]
        for feed, identifiers in wanted:
            feed._follow(identifiers)

    @classmethod
    async def of(cls, *wanted: tuple[Feed[Any], Collection[str]]) -> Self:
        """Follow some ids of each feed, and load their values."""
        following = cls(*wanted)
        try:
            for feed, identifiers in wanted:
                await feed.reload(identifiers)
        except BaseException:
            following.end()
            raise
        return following

    def end(self) -> None:
        wanted, self._wanted = self._wanted, ()
        for feed, identifiers in wanted:
            feed._unfollow(identifiers)
