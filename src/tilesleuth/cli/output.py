"""How commands write to the terminal."""

import sys

from rich.console import Console

from tilesleuth.core.text import printable


def new_console() -> Console:
    """Users' text stays text: nothing printed is read as markup."""
    return Console(markup=False, highlight=False, emoji=False)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)
