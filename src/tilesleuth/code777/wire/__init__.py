"""The JSON that pages and programs get of this game: positions, events and odds.

Each ``TypedDict`` here becomes a schema of the server's OpenAPI document, and from there a type of the pages.
Its name must therefore be unique in the project, and its docstrings are read by users of the API.
"""

from tilesleuth.code777.wire.events import event_json
from tilesleuth.code777.wire.odds import odds_json
from tilesleuth.code777.wire.position import position_json

__all__ = ["event_json", "odds_json", "position_json"]
