"""What happens before a wait for the compiler: the user is told, or the caller declines to wait."""

import logging
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar

log = logging.getLogger("tilesleuth.patience")

_listener: ContextVar[Callable[[bool], None] | None] = ContextVar("listener", default=None)


class NotCachedError(Exception):
    """Within `only_cached`, a kernel would have had to be compiled."""


def expect_compile(can_be_kept: bool) -> None:
    """Called when a kernel is not in the cache, before it is compiled or another process is waited for."""
    if listener := _listener.get():
        listener(can_be_kept)


def say_if_compiling(message: str) -> AbstractContextManager[None]:
    """Log a warning, which Python shows on standard error by default, as soon as the block needs the compiler."""
    is_said = False

    def say(_: bool) -> None:
        nonlocal is_said
        if not is_said:
            is_said = True
            log.warning(message)

    return _listening(say)


def on_compile(callback: Callable[[], None]) -> AbstractContextManager[None]:
    """Call a function each time that the block needs the compiler."""
    return _listening(lambda _: callback())


def only_cached() -> AbstractContextManager[None]:
    """Raise `NotCachedError` in place of compiling a kernel that another process could put into the cache."""

    def decline(can_be_kept: bool) -> None:
        if can_be_kept:
            raise NotCachedError

    return _listening(decline)


@contextmanager
def _listening(listener: Callable[[bool], None]) -> Iterator[None]:
    """The outermost block decides, since it knows what the whole wait is for."""
    token = _listener.set(_listener.get() or listener)
    try:
        yield
    finally:
        _listener.reset(token)
