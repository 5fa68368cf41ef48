"""The server's log, on standard error. It holds no token and no hidden tile."""

import logging
import sys
import threading
import traceback
from http import HTTPStatus
from typing import Any

from tilesleuth.core import patience
from tilesleuth.server.settings import MAX_HEADERS


class Formatter(logging.Formatter):
    def formatException(self, info: Any) -> str:  # noqa: N802
        """Where it happened and its type. An exception's own text could quote anything."""
        kind, _, frames = info
        return "".join(traceback.format_tb(frames)) + getattr(kind, "__name__", "")


def _name_large_headers(record: logging.LogRecord) -> bool:
    """uvicorn logs one sentence for every request that it cannot read, while it handles the parser's error."""
    if getattr(sys.exception(), "error_status_hint", None) == HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE:
        record.msg = "Refused a request with over %d KB of headers. Other programs' cookies may be the cause."
        record.args = (MAX_HEADERS // 1024,)
    return True


def start_logging(level: str) -> None:
    """Only our own log follows ``level``. The libraries' chattier levels would show whole messages."""
    handler = logging.StreamHandler()
    handler.setFormatter(Formatter("%(asctime)s %(levelname)s %(message)s"))
    logging.basicConfig(level=logging.WARNING, handlers=[handler])
    log = logging.getLogger("tilesleuth")
    log.setLevel(level.upper())
    logging.getLogger("uvicorn.error").addFilter(_name_large_headers)
    patience.log.setLevel(logging.ERROR)  # nobody waits at this terminal
    threading.excepthook = lambda _: log.exception("A thread failed.")
