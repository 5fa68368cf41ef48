"""Puts the tables' routes, socket, background jobs and metrics together."""

from tilesleuth.server.services import Feature, Services
from tilesleuth.server.tables.emotes import Emotes
from tilesleuth.server.tables.result_routes import add_result_routes
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.routes import routes
from tilesleuth.server.tables.socket import socket_route
from tilesleuth.server.tables.store import TOPIC_KIND
from tilesleuth.server.tables.upkeep import Upkeep


def feature(services: Services, rooms: Rooms) -> Feature:
    metrics, commits = services.metrics, rooms.store.commits
    metrics.add_gauge("tables", "Tables in memory.", lambda: len(rooms.codes))
    metrics.add_counter("changes", "Changes to tables that were saved.", lambda: commits.changes)
    metrics.add_counter("commits", "The commits that those shared.", lambda: commits.groups)
    services.topics.add_reloader(TOPIC_KIND, rooms.catch_up)
    services.warming.on_change(rooms.refresh)
    socket = socket_route(rooms, Emotes(services.broadcasts))
    router = routes(services, rooms)
    add_result_routes(router, services, rooms.store)
    return Feature(router, [socket], Upkeep(services, rooms).running)
