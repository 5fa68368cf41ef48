"""The events of Code 777, and what each seat sees of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from tilesleuth.code777.cards import Answer
from tilesleuth.code777.moves import Call, Pass
from tilesleuth.code777.tiles import Rack, spell
from tilesleuth.core import events
from tilesleuth.core.endings import Aborted as Aborted
from tilesleuth.core.endings import LimitReached as LimitReached
from tilesleuth.core.endings import Resigned as Resigned
from tilesleuth.core.seats import SPECTATOR, Viewer, label


def in_sight(dummy: bool, rack: int, viewer: Viewer) -> bool:
    """Whether a viewer sees a rack's tiles.

    A spectator sees only the dummy racks, because a player could open the spectator's page to see their own.
    """
    return dummy or (viewer != rack and viewer != SPECTATOR)


@dataclass(frozen=True, slots=True)
class Dealt(events.Event):
    """A rack gets three new tiles. Any old ones go out of play."""

    rack: int
    tiles: Rack | None
    dummy: bool

    def seen_by(self, viewer: Viewer) -> Dealt:
        return self if in_sight(self.dummy, self.rack, viewer) else _DEALT_UNSEEN[self.rack]

    def __str__(self) -> str:
        return f"R{self.rack + 1} gets {spell(self.tiles)}"


_DEALT_UNSEEN = tuple(Dealt(rack, None, dummy=False) for rack in range(5))


@dataclass(frozen=True, slots=True)
class Shuffled(events.PublicEvent):
    """The tiles out of play go back into the pile."""

    def __str__(self) -> str:
        return "shuffle"


@dataclass(frozen=True, slots=True)
class Staked(events.PublicEvent):
    seat: int
    number: int
    right: bool

    def __str__(self) -> str:
        return f"{label(self.seat)} stakes {self.number} {'right' if self.right else 'wrong'}"


@dataclass(frozen=True, slots=True)
class Drew(events.PublicEvent):
    """A card is drawn face up, for another player to answer."""

    seat: int
    card: int

    def __str__(self) -> str:
        return f"{label(self.seat)} draws Q{self.card}"


@dataclass(frozen=True, slots=True)
class Answered(events.PublicEvent):
    """The card of ``seat``, the player on turn, is answered: by that player unless ``answerer=chosen``."""

    seat: int
    answerer: int
    card: int
    answer: Answer

    def __str__(self) -> str:
        verb = "answers" if self.answerer == self.seat else f"asks {label(self.answerer)}"
        return f"{label(self.seat)} {verb} Q{self.card} {self.answer}"


@dataclass(frozen=True, slots=True)
class Called(events.Event):
    """A call is resolved. ``tiles`` is the rack, which a right call shows to its caller."""

    seat: int
    call: Call
    right: bool
    tiles: Rack | None = None

    def seen_by(self, viewer: Viewer) -> Called:
        if viewer == SPECTATOR and self.right:
            return Called(self.seat, self.call, True, self.call.rack)
        return self

    def __str__(self) -> str:
        line = f"{label(self.seat)} calls {spell(self.call.code)} {'right' if self.right else 'wrong'}"
        return f"{line} {spell(self.tiles)}" if self.right and not self.call.rack else line


@dataclass(frozen=True, slots=True)
class Sealed(events.Event):
    """A secret choice to call or pass. A record shows it only until it is resolved."""

    seat: int
    choice: Call | Pass | None

    def seen_by(self, viewer: Viewer) -> Sealed:
        return self if viewer == self.seat else _SEALED_UNSEEN[self.seat]

    def __str__(self) -> str:
        return f"{label(self.seat)} seals {self.choice or '?'}"


_SEALED_UNSEEN = tuple(Sealed(seat, None) for seat in range(5))


# The steps below have no line in a record. The line after them implies them.


@dataclass(frozen=True, slots=True)
class Declined(events.PublicEvent):
    """The player on turn stakes nothing."""


@dataclass(frozen=True, slots=True)
class RoundClosed(events.PublicEvent):
    """No call is left on this card, and the turn moves on."""


@dataclass(frozen=True, slots=True)
class Abandoned(events.PublicEvent):
    """Bots alone have reached the card limit, and the game is a draw."""


SeenEvent: TypeAlias = (
    Dealt | Shuffled | Staked | Drew | Answered | Called | Sealed | Resigned | Aborted | LimitReached
)
"""The events that views and records can hold."""
Event: TypeAlias = SeenEvent | Declined | RoundClosed | Abandoned
