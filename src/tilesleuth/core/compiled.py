"""Compiling kernels with Numba. Import this late: Numba takes a while to load."""

import contextlib
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.core.dispatcher import Dispatcher

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use, and keep the result beside the source or else in the user's cache folder."""
    return _compile(function, _nrt=True)


def bare_kernel(function: F) -> F:
    """A kernel that neither makes nor returns arrays.

    It keeps no reference counts and is compiled into its callers, which matters where calls are many and short.
    """
    return _compile(function, _nrt=False, forceinline=True, error_model="numpy")


def _compile(function: F, **options: Any) -> F:
    try:
        compiled: Any = numba.njit(cache=True, nogil=True, **options)(function)
    except RuntimeError:  # neither can be written, so each process compiles for itself
        return cast(F, numba.njit(nogil=True, **options)(function))
    # Numba watches only the function's own file, but compiles the kernels that it calls into it as well.
    # So the files of imported kernels join the stamp, or an update could leave old code running.
    with contextlib.suppress(AttributeError):
        imported = [
            other
            for other in function.__globals__.values()
            if isinstance(other, Dispatcher) and other.py_func.__module__ != function.__module__
        ]
        index = compiled._cache._cache_file
        index._source_stamp = (index._source_stamp, *sorted({repr(_stamp(other)) for other in imported}))
        index._load_index, index._load_data = (
            _unless_stale(index._load_index, dict),
            _unless_stale(index._load_data),
        )
    return cast(F, compiled)


def _unless_stale(load: Callable[..., Any], nothing: Callable[[], Any] = lambda: None) -> Callable[..., Any]:
    """Numba unpickles a file before it knows that it is fresh. One from another release may name what has moved."""

    def load_if_sound(*names: str) -> Any:
        try:
            return load(*names)
        except Exception:
            return nothing()

    return load_if_sound


def _stamp(compiled: Any) -> object:
    return compiled._cache._cache_file._source_stamp
