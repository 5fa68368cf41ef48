"""How many events a record may have. They are counted as the lines are parsed, before any is checked."""

from typing import Literal, NamedTuple

from tilesleuth.core.errors import TooLongError
from tilesleuth.core.faults import Fault

_KINDS = {
    "a record": "too_many_events",
    "a review": "too_long_for_review",
    "an analysis": "too_long_for_analysis",
}


class EventLimit(NamedTuple):
    most: int
    purpose: Literal["a record", "a review", "an analysis"]

    @property
    def fault(self) -> Fault:
        return Fault(_KINDS[self.purpose], most=self.most)

    def __str__(self) -> str:
        return str(self.fault)

    def check(self, count: int, line: int) -> None:
        """Raise `TooLongError` if there are too many events, with ``count`` of them up to this line."""
        if count > self.most:
            raise TooLongError(line, self.fault)


RECORD_LIMIT = EventLimit(15_000, "a record")
"""It holds wherever a record is read, so it must stay above all that a server may have stored.

A server takes no move from a person after 10,000 events, but the first release let its bots finish such a game.
"""
