"""The bot protocol: one line of JSON asks for a move, and one line answers."""

import json
from collections.abc import Callable, Iterator, Mapping
from typing import BinaryIO, TextIO

from tilesleuth.core import reader
from tilesleuth.core.errors import NotationError, OutOfTurnError, TilesleuthError
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.seats import Roster, label
from tilesleuth.core.view import AnyView

MAX_LINE = 4_000_000
"""Bytes in a request: room for the longest record, escaped."""


def read_request(line: bytes, kinds: Mapping[str, AnyKind]) -> AnyView:
    """The view that a request describes. Raises a `TilesleuthError` if the request is malformed or inconsistent."""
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
    offered = {kinds[record.game].game._parse_move(move, roster) for move in dict.fromkeys(legal)}
    # A record that ends with an answer may mean an open round, or that all passed. The moves tell which.
    for view in record._possible_views(seat):
        if set(view.legal_moves) == offered:
            return view
    raise OutOfTurnError(f"'legal' is not the list of moves that the record gives {label(seat)}")


def answer_requests(
    requests: BinaryIO,
    replies: TextIO,
    kinds: Mapping[str, AnyKind],
    choose: Callable[[AnyView], object],
    counts: Mapping[str, int] | None = None,
) -> None:
    """Answer each request with the move that ``choose`` picks, until the input ends.

    A bad request is answered with an error line, and does not stop the loop. If the bot keeps ``counts``, each reply
    says by how much they have grown.
    """
    for line in _lines(requests):
        try:
            if line is None:
                raise NotationError(f"the request is longer than {MAX_LINE:,} bytes")
            before = dict(counts or {})
            reply: dict[str, object] = {"move": str(choose(read_request(line, kinds)))}
            if counts:
                reply["counts"] = {name: count - before.get(name, 0) for name, count in counts.items()}
        except TilesleuthError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), file=replies, flush=True)


def _lines(requests: BinaryIO) -> Iterator[bytes | None]:
    """Each line that is not blank, or ``None`` for one that is too long to keep."""
    while line := requests.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            while line and not line.endswith(b"\n"):
                line = requests.readline(MAX_LINE)
            yield None
        elif line.strip():
            yield line
