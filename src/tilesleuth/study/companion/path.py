"""The taps that enter one line of a record."""

from collections.abc import Iterable
from typing import NamedTuple


class Path(NamedTuple):
    taps: tuple[str, ...]
    """Each is ``kind:value``, which a page draws and translates."""
    line: str | None
    """The line that the taps enter. It is ``None`` if more taps must follow: there are too many rows and racks to
    list them all, so those are built one tile at a time."""
    endings: Iterable[str] | None = None
    """For a path without a line, the lines that it can lead to, made as they are needed. The path is offered only if
    one of them is possible. It is ``None`` if that is known already."""
