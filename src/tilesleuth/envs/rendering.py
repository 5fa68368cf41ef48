"""A seat's view as text."""

from io import StringIO

from rich.console import Console

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import unknown
from tilesleuth.core.view import AnyView
from tilesleuth.games import GAMES

MODES = ["ansi", "human"]
WIDTH = 80
LOG_LINES = 6


def check_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in MODES:
        raise TilesleuthError(unknown("render mode", str(mode), MODES))
    return mode


def render(view: AnyView, mode: str | None) -> str | None:
    """The table and the last few events. ``human`` prints them; any other mode returns them as plain text."""
    screen, text = GAMES[view.rules.GAME].screen([""] * view.players), StringIO()
    console = Console(width=WIDTH) if mode == "human" else Console(width=WIDTH, file=text, color_system=None)
    for line in screen.log(view)[-LOG_LINES:]:
        console.print(line, markup=False, highlight=False)
    console.print(screen.table(view, WIDTH))
    return None if mode == "human" else text.getvalue()
