"""Runs a ``py:package.module:Class`` bot in a process of its own, where it can reach nothing but its view."""

import inspect
import os
import pkgutil
import random
import sys
import sysconfig
import traceback
from pathlib import Path
from types import TracebackType

from tilesleuth.core.protocol import answer_requests
from tilesleuth.games import GAMES


def _say_where(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
    """Print a traceback, and then a line with the error and its innermost place in the bot's own code.

    The arena reports only the last line that a crashed bot printed.
    """
    traceback.print_exception(kind, error, frames)
    libraries = (
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("purelib"),
        str(Path(__file__).parents[1]),
        "<",
    )
    if own := [frame for frame in traceback.extract_tb(frames) if not frame.filename.startswith(libraries)]:
        cause = f"{kind.__name__}: {error}".partition("\n")[0][:150]
        print(f"{cause} ({Path(own[-1].filename).name}:{own[-1].lineno})", file=sys.stderr)


def main(name: str, seed: int) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # so that the bot may print
    sys.stdout, sys.excepthook = sys.stderr, _say_where
    random.seed(seed)
    make = pkgutil.resolve_name(name)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    bot = make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
    answer_requests(sys.stdin.buffer, replies, GAMES, bot.choose)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
