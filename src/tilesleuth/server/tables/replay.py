"""A record as the positions that a page steps through."""

from tilesleuth.core.record import Record
from tilesleuth.core.seats import Viewer
from tilesleuth.games import GAMES
from tilesleuth.server.tables.wire import Frames


def frames(record: Record, viewer: Viewer | None) -> Frames:
    """A game, event by event, as a seat saw it or (with ``None``) with every tile known."""
    kind, views = GAMES[record.game], list(record._views(viewer))
    return {
        "dealt": record._opening_length() - 1,
        "events": [kind.event_json(event) for event in views[-1].events],
        "positions": [kind.position_json(view) for view in views],
    }
