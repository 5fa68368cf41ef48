"""The moves of Code 777. Seats and racks count from 0; their notation counts from 1."""

import operator
from dataclasses import dataclass
from typing import TypeAlias

from tilesleuth.code777.tiles import Code, Colour, Rack, Tile, code_of, spell
from tilesleuth.core import events
from tilesleuth.core.errors import NotationError
from tilesleuth.core.faults import Fault
from tilesleuth.core.seats import label


@dataclass(frozen=True, slots=True)
class Call(events.Move):
    """Name one's own three numbers, or with ``name=colours`` one's three tiles, in any order."""

    code: Code | Rack

    def __post_init__(self) -> None:
        try:
            parts = [
                Tile(operator.index(part.number), Colour(part.colour)) if isinstance(part, Tile) else part
                for part in self.code
            ]
            tiles = all(isinstance(part, Tile) for part in parts)
            code = sorted(parts) if tiles else sorted(int(operator.index(part)) for part in parts)  # type: ignore[arg-type]
        except (TypeError, ValueError):
            code = []
        if len(code) != 3:
            raise NotationError(Fault("code777.call_size"))
        object.__setattr__(self, "code", tuple(code))

    @property
    def rack(self) -> Rack | None:
        """The tiles named, if the call names colours."""
        return tuple([part for part in self.code if isinstance(part, Tile)]) or None

    def fits(self, rack: Rack) -> bool:
        return self.code == rack or self.code == code_of(rack)

    def __str__(self) -> str:
        return f"call {spell(self.code)}"


@dataclass(frozen=True, slots=True)
class Pass(events.Move):
    """Make no call, or decline to stake."""

    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Refresh(events.Move):
    """Choose the dummy rack that is replaced after a right call."""

    rack: int

    def __post_init__(self) -> None:
        self._whole_numbers("rack")

    def __str__(self) -> str:
        return f"refresh R{self.rack + 1}"


@dataclass(frozen=True, slots=True)
class Ask(events.Move):
    """Choose who answers the card."""

    seat: int

    def __post_init__(self) -> None:
        self._whole_numbers("seat")

    def __str__(self) -> str:
        return f"ask {label(self.seat)}"


@dataclass(frozen=True, slots=True)
class Stake(events.Move):
    """Stake a token on one's own rack holding this number."""

    number: int

    def __post_init__(self) -> None:
        self._whole_numbers("number")

    def __str__(self) -> str:
        return f"stake {self.number}"


Move: TypeAlias = Call | Pass | Refresh | Ask | Stake

PASS = Pass()
