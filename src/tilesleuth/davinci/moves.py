"""The moves of Da Vinci Code. Seats and indices count from 0; their notation counts from 1."""

from dataclasses import dataclass
from typing import TypeAlias

from tilesleuth.core import events
from tilesleuth.core.errors import NotationError
from tilesleuth.core.seats import label
from tilesleuth.davinci.tiles import Colour, Tile, value_text


@dataclass(frozen=True, slots=True)
class Take(events.Move):
    """Start with this many black tiles, and white ones for the rest."""

    blacks: int

    def __post_init__(self) -> None:
        self._whole_numbers("blacks")

    def __str__(self) -> str:
        return f"take {self.blacks}"


@dataclass(frozen=True, slots=True)
class Arrange(events.Move):
    """Stand the opening tiles in this order."""

    tiles: tuple[Tile, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "tiles", tuple(self.tiles))

    def __str__(self) -> str:
        return f"arrange {' '.join(map(str, self.tiles))}"


@dataclass(frozen=True, slots=True)
class Draw(events.Move):
    """Draw a tile of a colour, or with ``None`` the top of the stack."""

    colour: Colour | None = None

    def __post_init__(self) -> None:
        if self.colour is not None:
            if self.colour not in tuple(Colour):
                raise NotationError(f"colour must be BLACK or WHITE, not {self.colour!r}")
            object.__setattr__(self, "colour", Colour(self.colour))

    def __str__(self) -> str:
        return "draw" if self.colour is None else f"draw {self.colour.letter}"


@dataclass(frozen=True, slots=True)
class Place(events.Move):
    """Put the drawn tile into the row, so that it has this index."""

    index: int

    def __post_init__(self) -> None:
        self._whole_numbers("index")

    def __str__(self) -> str:
        return f"place {self.index + 1}"


@dataclass(frozen=True, slots=True)
class Guess(events.Move):
    """Name the value of a hidden tile in the row of the seat ``target``."""

    target: int
    index: int
    value: int

    def __post_init__(self) -> None:
        self._whole_numbers("target", "index", "value")

    def __str__(self) -> str:
        return f"guess {label(self.target)} {self.index + 1} {value_text(self.value)}"


@dataclass(frozen=True, slots=True)
class Stop(events.Move):
    """End the turn after a hit."""

    def __str__(self) -> str:
        return "stop"


@dataclass(frozen=True, slots=True)
class Reveal(events.Move):
    """Turn one's own tile face up after a miss."""

    index: int

    def __post_init__(self) -> None:
        self._whole_numbers("index")

    def __str__(self) -> str:
        return f"reveal {self.index + 1}"


Move: TypeAlias = Take | Arrange | Draw | Place | Guess | Stop | Reveal
