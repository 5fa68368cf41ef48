"""The bot protocol: one line of JSON asks for a move, and one line answers."""

import json
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from tilesleuth.core import reader
from tilesleuth.core.errors import NotationError, OutOfTurnError
from tilesleuth.core.kind import GameKind
from tilesleuth.core.seats import Roster, label
from tilesleuth.core.view import View

MAX_LINE = 4_000_000
"""Bytes in a request: room for the longest record, escaped."""


def read_request(line: bytes, kinds: Mapping[str, GameKind]) -> View[Any, Any, Any]:
    """The view that a request describes, with the request's legal moves."""
    try:
        request = json.loads(line)
    except (ValueError, RecursionError):
        raise NotationError("the request is not JSON") from None
    if not isinstance(request, dict):
        raise NotationError("the request must be a JSON object")
    for field in "seat", "record":
        if not isinstance(request.get(field), str):
            raise NotationError(f"the request needs a string '{field}'")
    legal = request.get("legal")
    if not isinstance(legal, list) or not legal or not all(isinstance(move, str) for move in legal):
        raise NotationError("the request needs 'legal', a list of at least one move")

    record = reader.read(request["record"], kinds)
    roster = Roster(record.players, record.names)
    seat = roster.viewer(request["seat"])
    offered = [kinds[record.game].game._parse_move(move, roster) for move in legal]
    # A record that ends with an answer may mean an open round, or that all passed. The moves tell which.
    for view in record._possible_views(seat):
        if set(view.legal_moves).issuperset(offered):
            return replace(view, legal_moves=tuple(offered))  # type: ignore[no-any-return]
    raise OutOfTurnError(f"the record does not give {label(seat)} those legal moves")
