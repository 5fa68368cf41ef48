"""Lets one process compile a kernel while the others wait for it, and then read it from the cache.

Each kernel has a lock file. A process holds a kernel's lock while it takes those of the kernels that it calls, so
all take them in one order. The operating system frees the locks of a process that is killed. A lock only saves work:
if it cannot be made, or its holder seems to be suspended, the kernel is compiled without it.
"""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")

LONGEST_WAIT = 180.0
"""Seconds after which a process stops waiting for others, for good."""

log = logging.getLogger("tilesleuth.kernel_cache")

_held: ContextVar[ExitStack] = ContextVar("held")
_has_given_up = False


def freeing_locks(function: Callable[P, T]) -> Callable[P, T]:
    """The locks that the function takes with `hold` are freed when it returns or fails."""

    @wraps(function)
    def freeing(*args: P.args, **kwargs: P.kwargs) -> T:
        with ExitStack() as locks:
            locks.callback(_held.reset, _held.set(locks))
            return function(*args, **kwargs)

    return freeing


def hold(path: Path) -> None:
    """Wait for a lock, and keep it until the innermost `freeing_locks` function ends."""
    global _has_given_up
    from filelock import FileLock, Timeout  # slow to load, and a full cache never needs it

    try:
        _held.get().enter_context(FileLock(path, timeout=0 if _has_given_up else LONGEST_WAIT))
    except Timeout:
        _has_given_up = True
        log.debug("Another process has not freed %s", path.name)
