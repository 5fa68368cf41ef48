"""Compiling ahead of the tests. It is a module of its own, so that a new process can import it."""

from tilesleuth.core.kind import ANALYSIS
from tilesleuth.games import GAMES


def compile_kernels(game):
    kind = GAMES[game]
    for level in kind.bots:
        kind.warm_up(level)
    for load in kind.loaders.get(ANALYSIS, ()):
        load()
