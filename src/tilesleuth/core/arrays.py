"""The types of the arrays and records that the solvers and the compiled code pass around."""

from collections.abc import Iterable, Iterator
from inspect import get_annotations
from typing import Annotated, Any, ClassVar, Protocol, Self, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.int64]
Floats: TypeAlias = NDArray[np.float64]
Floats32: TypeAlias = NDArray[np.float32]

Int16: TypeAlias = Annotated[int, np.int16]
"""A field of a `Record` that takes two bytes."""


class Record:
    """Declares a NumPy structured type, whose fields both kernels and Python read and write by name.

    A subclass only lists its fields, and is never instantiated: its records are the items of an array with its
    ``dtype``. A field is an ``int``, a ``float``, a ``bool``, or ``Annotated`` with a NumPy type. For example,
    ``Annotated[Ints, (np.int64, 2)]`` is an array of two integers.

    A record points into its array. In a kernel it does not keep that array alive, so do not use it after the
    last use of an array that the same kernel has made.
    """

    dtype: ClassVar[np.dtype[np.void]]

    def __init_subclass__(cls) -> None:
        plain = {int: np.int64, float: np.float64, bool: np.bool_}
        fields = [
            (name, plain.get(hint) or hint.__metadata__[0]) for name, hint in get_annotations(cls).items()
        ]
        cls.dtype = np.dtype((np.record, np.dtype(fields, align=True)))

    @classmethod
    def zeros(cls, size: int) -> "Records[Self]":
        """An array of records whose fields are all zero. In a kernel, call ``np.zeros`` with the ``dtype``."""
        records: Any = np.zeros(size, cls.dtype)
        return records  # type: ignore[no-any-return]

    @classmethod
    def of(cls, rows: Iterable[tuple[Any, ...]]) -> "Records[Self]":
        """An array with a record for each tuple of fields."""
        records: Any = np.array(list(rows), cls.dtype)
        return records  # type: ignore[no-any-return]

    @classmethod
    def with_attributes(cls, records: "Records[Self]") -> "Records[Self]":
        """An array that a kernel has returned, with fields that Python can again read as attributes."""
        named: Any = np.asarray(records).view(cls.dtype)
        return named  # type: ignore[no-any-return]

    @classmethod
    def joined(cls, parts: Iterable["Records[Self]"]) -> "Records[Self]":
        """The records of several arrays in one new array."""
        records: Any = np.frombuffer(
            bytearray().join(np.ascontiguousarray(part).data for part in parts), cls.dtype
        )
        return records  # type: ignore[no-any-return]


R = TypeVar("R", bound=Record)


class Records(Protocol[R]):
    """A one-dimensional NumPy array of records, described so that mypy checks the names of their fields."""

    @overload
    def __getitem__(self, index: int) -> R: ...
    @overload
    def __getitem__(self, index: slice | Ints) -> Self: ...
    @overload
    def __getitem__(self, index: str) -> NDArray[Any]: ...
    def __setitem__(self, index: int | slice, record: R | Self) -> None: ...
    def __iter__(self) -> Iterator[R]: ...
    def __len__(self) -> int: ...
    def copy(self) -> Self: ...
