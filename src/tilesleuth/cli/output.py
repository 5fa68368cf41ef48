"""How commands write to the terminal."""

import sys

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from tilesleuth.core.text import printable


def new_console() -> Console:
    """A console that reads nothing as Rich markup, so that users' text is printed as it is."""
    return Console(markup=False, highlight=False, emoji=False)


def complain(message: str) -> None:
    print(printable(message), file=sys.stderr)


def progress_bar() -> Progress:
    """A progress bar on standard error. It is shown only if that is a terminal."""
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    hidden = not sys.stderr.isatty()
    return Progress(
        *columns, console=Console(stderr=True), transient=True, disable=hidden, redirect_stdout=False
    )
