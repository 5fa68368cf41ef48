"""The socket on which anyone follows a tournament. It says nothing about an open game but who is in it."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection

from tilesleuth.server.services import Services
from tilesleuth.server.sockets.feeds import Feed, Following
from tilesleuth.server.sockets.protocol import Command, SocketRoute
from tilesleuth.server.tokens import clean_code
from tilesleuth.server.tournaments import store
from tilesleuth.server.tournaments.model import Tournament
from tilesleuth.server.tournaments.wire import TournamentJson, TournamentState, tournament_json


class Shown(NamedTuple):
    tournament: Tournament
    json: TournamentJson
    """It is made once for all sockets."""


def tournament_feed(services: Services) -> Feed[Shown]:
    def load(connection: Connection, codes: Collection[str]) -> dict[str, Shown]:
        found = (store.find(connection, code) for code in codes)
        return {one.code: Shown(one, tournament_json(one)) for one in found if one}

    return Feed(
        store.TOURNAMENT,
        services.topics,
        lambda codes: services.database.read(lambda reading: load(reading, codes)),
    )


class TournamentSession:
    def __init__(self, feed: Feed[Shown], code: str, token: str | None, following: Following) -> None:
        self._feed, self._code, self._token = feed, code, token
        self.topics, self.close = following.topics, following.end

    def state(self) -> TournamentState:
        if (shown := self._feed.value(self._code)) is None:
            raise store.NoTournamentError
        return {
            **shown.json,
            "type": "state",
            "organiser": store.is_organiser(shown.tournament, self._token or ""),
        }

    async def apply(self, command: Command) -> None:
        """This socket takes no commands, so its parser lets none through."""


def socket_route(feed: Feed[Shown]) -> SocketRoute[Command]:
    async def open_session(path: Mapping[str, str], token: str | None) -> TournamentSession:
        code = clean_code(path["code"])
        return TournamentSession(feed, code, token, await Following.of((feed, [code])))

    return SocketRoute("Tournament", "/api/tournaments/{code}/socket", None, TournamentState, open_session)
