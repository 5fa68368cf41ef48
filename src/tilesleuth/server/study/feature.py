"""The study tools have routes, and no socket or background job."""

from tilesleuth.server.services import Feature, Services
from tilesleuth.server.study.routes import routes
from tilesleuth.server.tables.rooms import Rooms


def feature(services: Services, rooms: Rooms) -> Feature:
    return Feature(routes(services, rooms))
