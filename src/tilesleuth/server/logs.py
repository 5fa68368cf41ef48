"""The server's log, on standard error. It holds no token and no hidden tile."""

import logging
import threading
import traceback
from typing import Any

from tilesleuth.core import patience


class Formatter(logging.Formatter):
    def formatException(self, info: Any) -> str:  # noqa: N802
        """Where it happened and its type. An exception's own text could quote anything."""
        kind, _, frames = info
        return "".join(traceback.format_tb(frames)) + getattr(kind, "__name__", "")


def start_logging(level: str) -> None:
    """Only our own log follows ``level``. The libraries' chattier levels would show whole messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    log = logging.getLogger("tilesleuth")
    log.setLevel(level.upper())
    patience.log.setLevel(logging.ERROR)  # nobody waits at this terminal
    threading.excepthook = lambda _: log.exception("A thread failed.")
