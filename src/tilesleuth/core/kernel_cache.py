"""Keeps compiled kernels on disk, so that only the first run has to compile them.

Each kernel has one file for each set of argument types. The file is named after digests of all that the machine
code was made from (see `fingerprint`), and no index points to it, so code that has changed can never find an old
file. A file appears whole or not at all, and carries a checksum. Whatever goes wrong, the kernel is compiled
afresh; the cause is logged at level DEBUG. Processes that miss the same kernel take turns (see `kernel_locks`), so
only the first compiles it.

Numba chooses the folder: ``NUMBA_CACHE_DIR`` if it is set, else ``__pycache__`` beside the source, else the
user's cache folder. If none can be written, nothing is kept.
"""

import hashlib
import logging
import pickle
import sys
import uuid
from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import Any, NamedTuple, ParamSpec, TypeVar

from numba.core.caching import CompileResultCacheImpl, NullCache
from numba.core.serialize import dumps
from numba.core.sigutils import normalize_signature

from tilesleuth.core import kernel_locks
from tilesleuth.core.fingerprint import kernel_digest, variant_digest
from tilesleuth.core.patience import expect_compile

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("tilesleuth.kernel_cache")

_CHECKSUM_SIZE = hashlib.sha256().digest_size


class _FileName(NamedTuple):
    """The parts of a cache file's name, which dots separate."""

    module: str
    python: str
    function: str
    version: str
    """The digest of the kernel's code."""
    variant: str
    """The digest of its argument types and of the processor."""
    ending: str = "kernel"
    """While the file is being written, this has a random suffix."""

    def __str__(self) -> str:
        return ".".join(self)


def _none_on_failure(method: Callable[P, T]) -> Callable[P, T | None]:
    """The cache only saves time, so no fault in it, the disk or Numba's internals may stop a kernel."""

    @wraps(method)
    def guarded(*args: P.args, **kwargs: P.kwargs) -> T | None:
        try:
            return method(*args, **kwargs)
        except Exception:
            log.debug("The kernel cache is skipped in %s", method.__name__, exc_info=True)
            return None

    return guarded


class KernelCache(NullCache):
    """The cache of one kernel. Numba calls `load_overload` before it compiles, and `save_overload` afterwards."""

    def __init__(self, kernel: Any) -> None:
        self._kernel = kernel

    def load_overload(self, signature: Any, context: Any) -> Any:
        """The compiled kernel for these argument types, or ``None`` if it is this process's turn to compile it."""
        name = self._place(signature, context)
        if name and (found := self._load(name, context)):
            return found
        expect_compile(can_be_kept=name is not None)
        if name is None:
            return None
        self._take_turn(name)
        return self._load(name, context)

    @_none_on_failure
    def _place(self, signature: Any, context: Any) -> _FileName | None:
        """The name of the kernel's file, or ``None`` if it cannot be kept."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._file_name(signature, context.codegen())

    @_none_on_failure
    def _take_turn(self, name: _FileName) -> None:
        kernel_locks.hold(self._folder / f"{name.module}.{name.function}.lock")

    @_none_on_failure
    def _load(self, name: _FileName, context: Any) -> Any:
        """The kernel in a file, or ``None`` if that is missing or not sound."""
        content = (self._folder / str(name)).read_bytes()
        checksum, payload = content[:_CHECKSUM_SIZE], content[_CHECKSUM_SIZE:]
        if checksum != _checksum(name, payload):
            raise ValueError(f"{name} is damaged")
        context.refresh()
        return self._serialiser.rebuild(context, pickle.loads(payload))

    @_none_on_failure
    def save_overload(self, signature: Any, compiled: Any) -> None:
        """Store a compiled kernel, and delete the files that it replaces."""
        if not self._serialiser.check_cachable(compiled):
            return
        name = self._file_name(signature, compiled.codegen)
        payload = dumps(self._serialiser.reduce(compiled))  # type: ignore[no-untyped-call]
        self._folder.mkdir(parents=True, exist_ok=True)
        draft = self._folder / f"{name}-{uuid.uuid4().hex[:8]}"
        try:
            draft.write_bytes(_checksum(name, payload) + payload)
            draft.replace(self._folder / str(name))
        finally:
            draft.unlink(missing_ok=True)
        self._delete_replaced(name)

    @cached_property
    def _serialiser(self) -> Any:
        """Numba's converter between compiled code and data. Making one fails if no folder can be written."""
        return CompileResultCacheImpl(self._kernel.py_func)  # type: ignore[no-untyped-call]

    @cached_property
    def _folder(self) -> Path:
        return Path(self._serialiser.locator.get_cache_path())

    def _file_name(self, signature: Any, codegen: Any) -> _FileName:
        function = self._kernel.py_func
        argument_types, _ = normalize_signature(signature)  # type: ignore[no-untyped-call]
        return _FileName(
            function.__module__.rpartition(".")[2],
            sys.implementation.cache_tag,
            function.__name__,
            kernel_digest(self._kernel),
            variant_digest(argument_types, codegen.magic_tuple()),
        )

    def _delete_replaced(self, saved: _FileName) -> None:
        """Delete this kernel's other versions, the drafts of killed runs, and the kernels that its module has lost."""
        for path in self._folder.glob(f"{saved.module}.{saved.python}.*.*.*.{saved.ending}*"):
            other = _FileName(*path.name.split("."))
            if other.function == saved.function:
                is_draft = other.variant == saved.variant and other != saved
                is_replaced = is_draft or other.version != saved.version
            else:
                is_replaced = other.function not in self._kernel.py_func.__globals__
            if is_replaced:
                path.unlink(missing_ok=True)


def _checksum(name: _FileName, payload: bytes) -> bytes:
    """It covers the name too, so that a file's content is of no use under another key."""
    return hashlib.sha256(str(name).encode() + payload).digest()
