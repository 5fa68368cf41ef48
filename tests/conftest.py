from tilesleuth.games import GAMES

pytest_plugins = ["tests.server.fixtures"]


def pytest_sessionstart(session):
    """Compile the kernels once, before any worker or server needs them."""
    if not hasattr(session.config, "workerinput"):
        for kind in GAMES.values():
            for level in kind.bots:
                kind.warm_up(level)
