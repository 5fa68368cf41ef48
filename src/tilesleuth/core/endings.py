"""The events by which a player leaves, or a game stops before it is played out. Both games have them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from tilesleuth.core.errors import NotationError
from tilesleuth.core.events import Event, PublicEvent
from tilesleuth.core.faults import Fault
from tilesleuth.core.seats import label

ABANDONED = "abandoned"


@dataclass(frozen=True, slots=True)
class Resigned(PublicEvent):
    seat: int
    abandoned: bool = False
    """Whether the player stayed away or ran out of time, and did not choose to resign."""

    def __str__(self) -> str:
        return f"{label(self.seat)} resigns {ABANDONED}" if self.abandoned else f"{label(self.seat)} resigns"


@dataclass(frozen=True, slots=True)
class Aborted(PublicEvent):
    """The game ends with no result."""

    def __str__(self) -> str:
        return "aborted"


@dataclass(frozen=True, slots=True)
class LimitReached(PublicEvent):
    """The game has grown too long, and ends with no winner."""

    def __str__(self) -> str:
        return "limit reached"


Halt: TypeAlias = Aborted | LimitReached
"""An event that ends the game wherever it stands, and that is no player's."""


def is_halted(events: Sequence[Event]) -> bool:
    return bool(events) and isinstance(events[-1], (Aborted, LimitReached))


def parse_halt(parts: Sequence[str]) -> Halt | None:
    """The event of a line that halts the game, or ``None`` for any other line."""
    match parts:
        case ["aborted"]:
            return Aborted()
        case ["limit", "reached"]:
            return LimitReached()
        case ["abort"] | ["game", "aborted"] | [_, "aborts"]:
            raise NotationError(Fault("abort_form"))
        case ["limit"]:
            raise NotationError(Fault("line_form", example=LimitReached()))
    return None
