"""How many events a record may have. They are counted as the lines are parsed, before any is checked."""

from typing import NamedTuple

from tilesleuth.core.errors import TooLongError


class EventLimit(NamedTuple):
    most: int
    purpose: str
    """What the limit is for, as the subject of a sentence."""

    def __str__(self) -> str:
        return f"{self.purpose} takes at most {self.most:,} events"

    def check(self, count: int, line: int) -> None:
        """Raise `TooLongError` if there are too many events, with ``count`` of them up to this line."""
        if count > self.most:
            raise TooLongError(line, str(self))


RECORD_LIMIT = EventLimit(15_000, "a record")
"""It holds wherever a record is read, so it must stay above all that a server may have stored.

A server takes no move from a person after 10,000 events, but the first release let its bots finish such a game.
"""
