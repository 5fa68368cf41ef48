"""Runs a ``py:package.module:Class`` bot in a process of its own, where it can reach nothing but its view."""

import inspect
import os
import pkgutil
import random
import sys
from typing import Any

from tilesleuth.core.protocol import answer_requests
from tilesleuth.games import GAMES


def main(name: str, seed: int) -> None:
    replies = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # so that the bot may print
    random.seed(seed)
    make = pkgutil.resolve_name(name)
    if "numpy" in sys.modules:
        sys.modules["numpy"].random.seed(seed)
    bot = make(seed=seed) if "seed" in inspect.signature(make).parameters else make()
    choose: Any = bot.choose
    answer_requests(sys.stdin.buffer, replies, GAMES, choose)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
