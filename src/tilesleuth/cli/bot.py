"""``tilesleuth bot``"""

import json
import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.protocol import MAX_LINE, read_request
from tilesleuth.games import GAMES, LEVELS


def bot(
    level: Annotated[str, typer.Argument(help=", ".join(LEVELS))],
    seed: Annotated[int | None, typer.Option(help="Give the same moves to the same requests.")] = None,
) -> None:
    """Be a bot: read requests as lines of JSON, and answer each with a move."""
    bots = {name: kind.bot(level, seed) for name, kind in GAMES.items()}
    for line in _lines():
        try:
            if line is None:
                raise TilesleuthError(f"the request is longer than {MAX_LINE:,} bytes")
            view = read_request(line, GAMES)
            player = bots[view.rules.GAME]
            move = player.choose(view)
            if move not in view.legal_moves:
                raise TilesleuthError(f"'legal' must list every legal move, and it lacks '{move}'")
            reply = {"move": str(move)}
        except TilesleuthError as error:
            reply = {"error": str(error)}
        print(json.dumps(reply), flush=True)


def _lines() -> Iterator[bytes | None]:
    """Each line that is not blank, or ``None`` for one that is too long to keep."""
    while line := sys.stdin.buffer.readline(MAX_LINE + 1):
        if len(line) > MAX_LINE:
            while line and not line.endswith(b"\n"):
                line = sys.stdin.buffer.readline(MAX_LINE)
            yield None
        elif line.strip():
            yield line
