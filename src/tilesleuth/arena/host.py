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
from typing import Any

from tilesleuth.core.protocol import answer_requests
from tilesleuth.games import GAMES
from tilesleuth.research.language_bot import LanguageBot


def own_code_cause(error: BaseException) -> str:
    """One line with an error and, if it passed through a bot's own code, its innermost place there."""
    libraries = (
        sysconfig.get_path("stdlib"),
        sysconfig.get_path("purelib"),
        str(Path(__file__).parents[1]),
        "<",
    )
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if not frame.filename.startswith(libraries)]
    cause = f"{type(error).__name__}: {error}".partition("\n")[0][:150]
    return f"{cause} ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else cause


def _say_where(kind: type[BaseException], error: BaseException, frames: TracebackType | None) -> None:
    """Print a traceback and then its cause, since the arena reports only the last line that a crashed bot printed."""
    traceback.print_exception(kind, error, frames)
    print(own_code_cause(error), file=sys.stderr)


def make_bot(name: str, seed: int) -> Any:
    """Import ``package.module:Class`` and call it. The global random numbers are seeded, since the bot may use them."""
    random.seed(seed)
    make = pkgutil.resolve_name(name)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    signature = inspect.signature(make)
    arguments = {"seed": seed} if "seed" in signature.parameters else {}
    try:
        signature.bind(**arguments)
    except TypeError as error:
        raise TypeError(
            f"{error}. Name a class or function that makes the bot, such as a LanguageBot"
        ) from None
    return make(**arguments)


def main(name: str, seed: int) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # so that the bot may print
    sys.stdout, sys.excepthook = sys.stderr, _say_where
    bot = make_bot(name, seed)
    answer_requests(
        sys.stdin.buffer, replies, GAMES, bot.choose, bot.counts if isinstance(bot, LanguageBot) else None
    )


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
