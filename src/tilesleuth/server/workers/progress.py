"""How a function that runs in a worker tells the server how far it has got."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[float], None] | None] = ContextVar("listener", default=None)


def report_progress(done: float) -> None:
    """Say which part of the work is done, from 0 to 1. Outside a worker it does nothing."""
    if listen := listener.get():
        listen(done)
