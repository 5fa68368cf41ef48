"""A seat's view as text, or as a frame of pixels."""

from io import StringIO

import numpy as np
from numpy.typing import NDArray
from rich.console import Console

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import unknown
from tilesleuth.core.view import AnyView
from tilesleuth.games import GAMES

MODES = ["ansi", "human", "rgb_array"]
FRAME = 800, 432
"""The width and the height of every frame. Videos need them to stay the same, and to be multiples of 16."""
WIDTH = 80
LOG_LINES = 6


def check_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise TilesleuthError(unknown("render mode", str(mode), MODES))
    return mode


def render(view: AnyView, mode: str | None) -> str | NDArray[np.uint8] | None:
    """``rgb_array`` gives a picture. ``human`` prints the table and the last events, and ``ansi`` gives them."""
    if mode == "rgb_array":
        return view.picture().pixels(*FRAME)
    screen, text = GAMES[view.rules.GAME].screen([""] * view.players), StringIO()
    console = Console(width=WIDTH) if mode == "human" else Console(width=WIDTH, file=text, color_system=None)
    for line in screen.log(view)[-LOG_LINES:]:
        console.print(line, markup=False, highlight=False)
    console.print(screen.table(view, WIDTH))
    return None if mode == "human" else text.getvalue()
