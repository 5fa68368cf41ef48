"""Telling the user about a wait."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger("tilesleuth.patience")


@contextmanager
def say_if_slow(message: str, seconds: float = 3.0) -> Iterator[None]:
    """Log a warning, which Python shows on standard error by default, if the block takes long."""
    timer = threading.Timer(seconds, log.warning, [message])
    timer.daemon = True
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
