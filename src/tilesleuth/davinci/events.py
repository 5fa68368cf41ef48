"""The events of Da Vinci Code, and what each seat sees of them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from tilesleuth.core import endings, events
from tilesleuth.core.endings import Aborted as Aborted
from tilesleuth.core.endings import LimitReached as LimitReached
from tilesleuth.core.seats import Viewer, label
from tilesleuth.davinci.moves import Arrange, Draw, Guess, Move, Place, Reveal, Stop, Take
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import BLACK, Row, Tile, value_text


@dataclass(frozen=True, slots=True)
class Took(events.Event):
    """A player has opening tiles that do not yet stand in a row. Blacks come first."""

    seat: int
    tiles: tuple[Tile, ...]

    def seen_by(self, viewer: Viewer) -> Took:
        return self if viewer == self.seat else Took(self.seat, tuple([tile.back for tile in self.tiles]))

    def __str__(self) -> str:
        return f"{label(self.seat)} takes {' '.join(map(str, self.tiles))}"


@dataclass(frozen=True, slots=True)
class Held(events.Event):
    """A player's opening row."""

    seat: int
    row: Row

    def seen_by(self, viewer: Viewer) -> Held:
        return self if viewer == self.seat else Held(self.seat, tuple([slot.public for slot in self.row]))

    def __str__(self) -> str:
        return f"{label(self.seat)} holds {' '.join(map(str, self.row))}"


@dataclass(frozen=True, slots=True)
class Tried(events.PublicEvent):
    """In a set-up position, values that were already tried on a tile of this seat's row. They count as misses."""

    seat: int
    index: int
    values: tuple[int, ...]

    def __str__(self) -> str:
        return f"{label(self.seat)} tile {self.index + 1} is not {' '.join(map(value_text, self.values))}"


@dataclass(frozen=True, slots=True)
class Drew(events.Event):
    seat: int
    tile: Tile

    def seen_by(self, viewer: Viewer) -> Drew:
        return self if viewer == self.seat else Drew(self.seat, self.tile.back)

    def __str__(self) -> str:
        return f"{label(self.seat)} draws {self.tile}"


@dataclass(frozen=True, slots=True)
class Placed(events.PublicEvent):
    seat: int
    index: int

    def __str__(self) -> str:
        return f"{label(self.seat)} places {self.index + 1}"


@dataclass(frozen=True, slots=True)
class Guessed(events.PublicEvent):
    seat: int
    target: int
    index: int
    value: int
    hit: bool

    def __str__(self) -> str:
        guess = f"{label(self.target)} {self.index + 1} {value_text(self.value)}"
        return f"{label(self.seat)} guesses {guess} {'hit' if self.hit else 'miss'}"


@dataclass(frozen=True, slots=True)
class Stopped(events.PublicEvent):
    seat: int

    def __str__(self) -> str:
        return f"{label(self.seat)} stops"


@dataclass(frozen=True, slots=True)
class Revealed(events.PublicEvent):
    seat: int
    index: int
    tile: Tile

    def __str__(self) -> str:
        return f"{label(self.seat)} reveals {self.index + 1} {self.tile}"


@dataclass(frozen=True, slots=True)
class Resigned(endings.Resigned):
    """A player gives up, and shows all their tiles."""

    row: tuple[Tile, ...] = ()
    hand: tuple[Tile, ...] = ()
    """A drawn tile, or opening tiles with the blacks first. They stay beside the row."""

    def __str__(self) -> str:
        hand = ("hand", *self.hand) if self.hand else ()
        return " ".join([endings.Resigned.__str__(self), *map(str, self.row + hand)])


Event: TypeAlias = (
    Took | Held | Tried | Drew | Placed | Guessed | Stopped | Revealed | Resigned | Aborted | LimitReached
)


def move_behind(event: Guessed | Stopped | Revealed | Drew | Placed | Took | Held, rules: Rules) -> Move:
    """The move that makes an event. For opening tiles that were dealt, it is one that nobody could make."""
    match event:
        case Guessed(_, target, index, value):
            return Guess(target, index, value)
        case Stopped():
            return Stop()
        case Revealed(_, index):
            return Reveal(index)
        case Drew(_, tile):
            return Draw(None if rules.draw == "blind" else tile.colour)
        case Placed(_, index):
            return Place(index)
        case Took(_, tiles):
            return Take(sum(tile.colour == BLACK for tile in tiles))
    return Arrange(tuple(slot.tile for slot in event.row))
