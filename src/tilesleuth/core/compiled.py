"""The decorators that compile functions with Numba. A compiled function is called a kernel.

Numba is slow to load, so import a module that has kernels inside the function that first needs it.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from tilesleuth.core.kernel_locks import freeing_locks

F = TypeVar("F", bound=Callable[..., Any])


def kernel(function: F) -> F:
    """Compile a function on its first call, and keep the machine code on disk for later runs.

    The kernel releases the GIL while it runs. `kernel_cache` says where the code is kept, and when it is renewed.
    """
    return _compile(function, _nrt=True)


def bare_kernel(function: F) -> F:
    """Like `kernel`, for a function that neither allocates nor returns arrays.

    It keeps no reference counts, does not check for division by zero, and is inlined into the kernels that
    call it. That matters where calls are many and short.
    """
    return _compile(function, _nrt=False, forceinline=True, error_model="numpy")


def vector_kernel(function: F) -> F:
    """Like `kernel`, for loops over floats that the compiler should turn into vector instructions.

    It does not check for division by zero, and must never meet an infinity or a NaN. Sums keep their order, so a
    result does not depend on the length of the loop that it was part of.
    """
    liberties = dict.fromkeys(["contract", "nnan", "ninf", "nsz"], True)
    return _compile(function, _nrt=True, error_model="numpy", fastmath=liberties)


def _compile(function: F, **options: Any) -> F:
    # Numba's own cache stays off. If a release of Numba moves the classes that ours is built on, or stops
    # reading ``_cache``, then nothing is cached and each process compiles for itself.
    compiled: Any = numba.njit(nogil=True, **options)(function)
    try:
        from tilesleuth.core.kernel_cache import KernelCache
    except ImportError:
        return cast(F, compiled)
    compiled._cache = KernelCache(compiled)
    if hasattr(compiled, "compile"):  # With NUMBA_DISABLE_JIT it is a plain function.
        compiled.compile = freeing_locks(compiled.compile)
    return cast(F, compiled)
