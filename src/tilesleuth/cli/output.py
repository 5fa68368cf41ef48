"""How commands write to the terminal."""

import sys

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tilesleuth.core.text import printable


def new_console() -> Console:
    """Users' text stays text: nothing printed is read as markup."""
    return Console(markup=False, highlight=False, emoji=False)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def progress_bar() -> Progress:
    """On standard error, and only in a terminal."""
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not sys.stderr.isatty()
    return Progress(
        *columns, console=Console(stderr=True), transient=True, disable=hidden, redirect_stdout=False
    )
