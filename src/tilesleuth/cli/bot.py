"""``tilesleuth bot``"""

import sys
from typing import Annotated

import typer

from tilesleuth.core.protocol import answer_requests
from tilesleuth.games import GAMES, LEVELS


def bot(
    level: Annotated[str, typer.Argument(help=", ".join(LEVELS))],
    seed: Annotated[int | None, typer.Option(help="Give the same moves to the same requests.")] = None,
) -> None:
    """Be a bot: read requests as lines of JSON, and answer each with a move."""
    bots = {name: kind.bot(level, seed) for name, kind in GAMES.items()}
    answer_requests(sys.stdin.buffer, sys.stdout, GAMES, lambda view: bots[view.rules.GAME].choose(view))
