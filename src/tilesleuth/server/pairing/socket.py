"""The lobby's socket, on which anyone can follow the lists, and a player can wait for quick pairing."""

from typing import cast

from tilesleuth.games import game_kind
from tilesleuth.server.identity.lookup import Identities, Identity, NoPlayerError
from tilesleuth.server.pairing.matching import Pool
from tilesleuth.server.pairing.seekers import Seekers
from tilesleuth.server.pairing.wire import CancelSeek, Lobby, LobbyState, PoolJson, SeekGame
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.sockets.feeds import Feed, Following
from tilesleuth.server.sockets.topics import Topics, topic
from tilesleuth.server.tables.rated import check_preset
from tilesleuth.server.tokens import new_id

EVERYONE = "all"
"""The id of the one lobby in its feed."""


def _pool_of(command: SeekGame) -> Pool:
    with refused_as("rules"):
        kind = game_kind(command.game)
        rules = kind.rules.parse(command.rules)
        rules.check_deal(command.players)
    check_preset(rules)
    return Pool(kind.name, str(rules), command.players)


class Lobbies:
    """What the lobby's sessions share."""

    def __init__(self, topics: Topics, identities: Identities, feed: Feed[Lobby], seekers: Seekers) -> None:
        self.topics, self.identities, self.feed, self.seekers = topics, identities, feed, seekers

    async def open_session(self, token: str | None) -> "LobbySession":
        who = None if token is None else await self.identities.of_token(token)
        following = await Following.of(
            (self.identities.devices, [who.device] if who else []), (self.feed, [EVERYONE])
        )
        return LobbySession(self, who, following)


class LobbySession:
    def __init__(self, lobbies: Lobbies, who: Identity | None, following: Following) -> None:
        self._lobbies, self._who, self._following = lobbies, who, following
        self._own_topic = topic("seeker", new_id())
        self.topics = [*following.topics, self._own_topic]
        self._seek: str | None = None
        self._pool: Pool | None = None
        self._table: str | None = None
        self._last_command: str | None = None

    def state(self) -> LobbyState:
        if self._who:
            self._lobbies.identities.unchanged(self._who)
        lists = self._lobbies.feed.value(EVERYONE)
        assert lists is not None
        return {
            **lists,
            "type": "state",
            "seeking": cast(PoolJson, self._pool._asdict()) if self._pool else None,
            "table": self._table,
            "full": self._lobbies.seekers.is_full,
        }

    async def apply(self, command: SeekGame | CancelSeek) -> None:
        if self._who is None:
            raise NoPlayerError
        if command.id == self._last_command:
            return
        who, seekers = self._lobbies.identities.unchanged(self._who), self._lobbies.seekers
        pool = _pool_of(command) if isinstance(command, SeekGame) else None
        self._withdraw()
        if pool:
            self._table = None
            self._seek, self._pool = seekers.add(who, pool, self._take_table), pool
        try:
            await seekers.next_round()
        except RefusalError:
            self._withdraw()
            raise
        finally:
            self._lobbies.topics.publish(self._own_topic)
        self._last_command = command.id

    def _take_table(self, code: str) -> None:
        self._withdraw()
        self._table = code
        self._lobbies.topics.publish(self._own_topic)

    def _withdraw(self) -> None:
        if self._seek:
            self._lobbies.seekers.withdraw(self._seek)
        self._seek = self._pool = None

    def close(self) -> None:
        self._withdraw()
        self._following.end()
