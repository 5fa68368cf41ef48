"""Puts the tournaments' routes, socket and background jobs together."""

from functools import partial

from tilesleuth.server.services import Feature, Services
from tilesleuth.server.sockets.feeds import BEATS_TO_A_REFRESH
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.upkeep import EXPIRE_EVERY
from tilesleuth.server.tournaments import store
from tilesleuth.server.tournaments.routes import routes
from tilesleuth.server.tournaments.socket import socket_route, tournament_feed
from tilesleuth.server.workers.jobs import every, in_background


def feature(services: Services, rooms: Rooms) -> Feature:
    settings, database, feed = services.settings, services.database, tournament_feed(services)
    rooms.store.consequences.of_result.append(store.announce_result)
    rooms.store.consequences.of_deletion.append(store.forget_player)

    async def expire() -> None:
        if old := await database.read(partial(store.expired, keep_finished=settings.keep_finished)):
            await database.write(lambda connection: store.remove(connection, old, settings.keep_results))

    return Feature(
        routes(services, rooms),
        [socket_route(feed)],
        lambda: in_background(
            every(BEATS_TO_A_REFRESH * settings.heartbeat, feed.refresh), every(EXPIRE_EVERY, expire)
        ),
    )
