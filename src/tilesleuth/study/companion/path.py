"""The taps that enter one line of a record."""

from typing import NamedTuple


class Path(NamedTuple):
    taps: tuple[str, ...]
    """Each is ``kind:value``, which a page draws and translates."""
    line: str | None
    """The line that the taps enter. It is ``None`` if more taps must follow: there are too many rows and racks to
    list them all, so those are built one tile at a time."""
