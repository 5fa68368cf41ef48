"""The taps that enter one line of a record."""

from typing import NamedTuple


class Path(NamedTuple):
    taps: tuple[str, ...]
    """Each is ``kind:value``, which a page draws and translates."""
    line: str | None
    """``None`` where more taps must follow. Rows and racks are too many to list whole."""
