"""Puts the lobby's route, its socket and the rounds of quick pairing together."""

from collections.abc import Collection, Mapping

from fastapi import APIRouter

from tilesleuth.server.pairing.lobby import lobby
from tilesleuth.server.pairing.seekers import ROUND_EVERY, Seekers
from tilesleuth.server.pairing.socket import EVERYONE, Lobbies, LobbySession
from tilesleuth.server.pairing.wire import CancelSeek, Lobby, LobbyState, SeekGame
from tilesleuth.server.services import Feature, Services
from tilesleuth.server.sockets.feeds import Feed
from tilesleuth.server.sockets.protocol import SocketRoute
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.workers.jobs import every, in_background, whenever


def feature(services: Services, rooms: Rooms) -> Feature:
    router, settings, seekers = APIRouter(prefix="/api"), services.settings, Seekers(services, rooms)
    services.metrics.add_gauge("seeks", "Sockets that wait for quick pairing.", lambda: len(seekers))

    @router.get("/lobby")
    async def show_lobby() -> Lobby:
        """Who waits for quick pairing, the public tables that have a free seat, and the public games."""
        settings.check_open_to_strangers()
        attended = rooms.attended_public_tables()
        return await services.database.read(lambda connection: lobby(connection, attended))

    async def load(_: Collection[str]) -> Mapping[str, Lobby]:
        return {EVERYONE: await show_lobby()}

    feed = Feed("lobby", services.topics, load)
    lobbies = Lobbies(services.topics, rooms.identities, feed, seekers)

    async def open_session(path: Mapping[str, str], token: str | None) -> LobbySession:
        settings.check_open_to_strangers()
        return await lobbies.open_session(token)

    return Feature(
        router,
        [SocketRoute("Lobby", "/api/lobby/socket", SeekGame | CancelSeek, LobbyState, open_session)],
        lambda: in_background(
            every(settings.heartbeat, feed.refresh),
            every(ROUND_EVERY, seekers.tick),
            whenever(seekers.is_due, seekers.tick),
        ),
    )
