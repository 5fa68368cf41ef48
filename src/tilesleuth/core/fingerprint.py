"""Digests of everything that decides a kernel's machine code. `kernel_cache` uses them as keys.

Numba compiles a function from its bytecode, and freezes into it the values of the globals that it reads,
including the other kernels that it calls. The digest is taken from those same objects. So it follows a constant
or a table wherever that was computed, and it ignores edits to code that the kernel does not use.
"""

import dis
import hashlib
import sys
from collections.abc import Iterator
from enum import Enum, EnumType
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np

_VERSIONS = sys.version, np.__version__, numba.__version__
_LIBRARIES = sys.stdlib_module_names | {"numpy", "numba"}
"""What these packages define is identified by its name, since their versions are part of every digest."""

_first_descriptions: dict[object, object] = {}
"""Each kernel's description when this process first looked at it."""


class FingerprintError(Exception):
    """No digest would be sure to change with the kernel's machine code, so the kernel must not be cached."""


def kernel_digest(kernel: Any) -> str:
    """A digest of a kernel's code, options and globals, and of those of every kernel that it can reach.

    It is the same in every process that has the same code and libraries. Raises `FingerprintError` if a global
    is of a kind that is not understood here, or has changed since this process first looked at it.
    """
    kernels, descriptions = [kernel], []
    for current in kernels:  # the list grows as callees are found
        callees: list[Any] = []
        description = _describe_kernel(current, callees)
        # A callee that is compiled already keeps the old value, which a digest of the new one would not show.
        if _first_descriptions.setdefault(current, description) != description:
            raise FingerprintError(f"a global of {current.__name__} has changed while the program ran")
        kernels += [callee for callee in dict.fromkeys(callees) if callee not in kernels]
        descriptions.append((description, [kernels.index(callee) for callee in callees]))
    return _digest((_VERSIONS, descriptions))


def variant_digest(argument_types: tuple[Any, ...], processor: object) -> str:
    """A digest of the Numba types that a kernel is compiled for, and of the processor that is to run it."""
    return _digest(([_describe_type(each) for each in argument_types], processor))


def _digest(description: object) -> str:
    return hashlib.sha256(repr(description).encode()).hexdigest()[:20]


def _describe_type(numba_type: Any) -> object:
    """The name of a named tuple's type leaves out its fields, whose order is compiled in, so they are added."""
    if isinstance(numba_type, numba.types.BaseTuple):
        parts = [_describe_type(part) for part in numba_type.types]  # type: ignore[attr-defined]
        return _describe(getattr(numba_type, "instance_class", tuple), (), []), parts
    if isinstance(numba_type, numba.types.EnumMember):
        return _describe(numba_type.instance_class, (), [])
    if isinstance(numba_type, numba.types.Callable):
        raise FingerprintError(f"an argument of type {numba_type} brings code of its own")
    return str(numba_type)


def _describe_kernel(kernel: Any, callees: list[Any]) -> object:
    """Describe one kernel or intrinsic, and append those that it names to ``callees``."""
    function: FunctionType = kernel.__wrapped__
    global_names, all_names = _names_in(function.__code__)
    inputs = (
        function.__code__,
        function.__defaults__,
        tuple(cell.cell_contents for cell in function.__closure__ or ()),
        tuple((name, function.__globals__[name]) for name in global_names if name in function.__globals__),
    )
    options = sorted(getattr(kernel, "targetoptions", {}).items())
    return function.__module__, function.__qualname__, repr(options), _describe(inputs, all_names, callees)


@cache
def _names_in(code: CodeType) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The globals that a function reads, and all the names that it uses, which include attributes."""
    codes = list(_with_inner_functions(code))
    steps = [step for each in codes for step in dis.get_instructions(each)]
    return (
        tuple(sorted({step.argval for step in steps if step.opname == "LOAD_GLOBAL"})),
        tuple(sorted({name for each in codes for name in each.co_names})),
    )


def _with_inner_functions(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_inner_functions(constant)


def _describe(value: Any, names: tuple[str, ...], callees: list[Any]) -> object:
    """Turn a value into plain data whose ``repr`` is the same in every process.

    Of a module, only the attributes in ``names`` count. A kernel is appended to ``callees``, not described.
    """
    match value:
        case Enum():
            return _describe(type(value), names, callees), value.name
        case None | bool() | int() | float() | complex() | str() | bytes() | np.dtype():
            return repr(value)
        case np.ndarray() | np.generic() if not value.dtype.hasobject:
            content = hashlib.sha256(value.tobytes()).hexdigest()
            return repr(value.dtype), value.shape, value.strides, content
        case tuple():
            return [_describe(part, names, callees) for part in (type(value), *value)]
        case frozenset():
            return sorted(repr(_describe(member, names, callees)) for member in value)
        case CodeType():
            arguments = value.co_argcount, value.co_kwonlyargcount, value.co_flags, value.co_varnames
            constants = _describe(value.co_consts, names, callees)
            return arguments, value.co_code, value.co_exceptiontable, value.co_names, constants
        case ModuleType() if _is_library(value.__name__):
            return value.__name__
        case ModuleType():
            found = [name for name in names if hasattr(value, name)]
            return [
                # Leaving each name out below itself ends the walk where modules import one another.
                (name, _describe(getattr(value, name), tuple(n for n in names if n != name), callees))
                for name in found
            ]
        case EnumType():
            members: Any = value.__members__
            return value.__qualname__, [(name, repr(member.value)) for name, member in members.items()]
        case type() if issubclass(value, tuple) and hasattr(value, "_fields"):
            defaults = _describe(value.__new__.__defaults__, names, callees)
            return value.__module__, value.__qualname__, value._fields, defaults
        case np.ufunc():
            return value.__name__
    if value is Ellipsis:
        return "..."
    if type(value).__module__.startswith("numba.") and hasattr(value, "__wrapped__"):
        callees.append(value)
        return "kernel"
    if hasattr(value, "__qualname__") and _is_library(getattr(value, "__module__", None) or ""):
        return value.__module__, value.__qualname__
    raise FingerprintError(f"cannot tell whether {value!r} has changed")


def _is_library(module: str) -> bool:
    return module.partition(".")[0] in _LIBRARIES
