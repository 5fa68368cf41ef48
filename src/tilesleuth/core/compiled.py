"""Compiling kernels with Numba. Import this late: Numba takes a while to load."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile on first use, and keep the result beside the source or else in the user's cache folder."""
    try:
        return cast(F, numba.njit(cache=True, nogil=True)(function))
    except RuntimeError:  # neither can be written, so each process compiles for itself
        return cast(F, numba.njit(nogil=True)(function))
