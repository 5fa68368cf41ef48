"""Puts the players' routes, socket and background jobs together, and has results counted for them."""

from fastapi import APIRouter

from tilesleuth.server.players import counting, rivalries
from tilesleuth.server.players.account_routes import add_account_routes
from tilesleuth.server.players.challenges import add_challenge_routes
from tilesleuth.server.players.inbox import Inboxes
from tilesleuth.server.players.profile_routes import add_profile_routes
from tilesleuth.server.players.upkeep import Deletions
from tilesleuth.server.services import Feature, Services
from tilesleuth.server.sockets.feeds import BEATS_TO_A_REFRESH
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.workers.jobs import every, in_background


def feature(services: Services, rooms: Rooms) -> Feature:
    rooms.store.consequences.of_result.append(counting.count_result)
    rooms.store.consequences.of_adoption.append(rivalries.count_again)
    router, inboxes = APIRouter(prefix="/api"), Inboxes(services, rooms.identities)
    deletions, pause = Deletions(services.database, rooms), BEATS_TO_A_REFRESH * services.settings.heartbeat
    add_account_routes(router, services, rooms, deletions)
    add_profile_routes(router, services, rooms)
    add_challenge_routes(router, services, rooms)
    return Feature(
        router,
        [inboxes.socket_route()],
        lambda: in_background(every(pause, inboxes.feed.refresh), every(pause, deletions.finish)),
    )
