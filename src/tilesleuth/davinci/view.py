"""One seat's view of a game of Da Vinci Code."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from tilesleuth.core import view
from tilesleuth.core.picture import Picture
from tilesleuth.core.seats import check_seat
from tilesleuth.davinci import drawing
from tilesleuth.davinci.events import Event, Tried
from tilesleuth.davinci.moves import Move
from tilesleuth.davinci.rules import Rules
from tilesleuth.davinci.tiles import Row, Slot, Tile, is_out


class Phase(StrEnum):
    """What comes next."""

    TAKE = "take"
    ARRANGE = "arrange"
    DRAW = "draw"
    PLACE = "place"
    GUESS = "guess"
    REVEAL = "reveal"
    OVER = "over"


@dataclass(slots=True)
class View(view.View[Rules, Event, Move]):
    """What one seat knows. A value that it does not know is ``None``."""

    phase: Phase
    turn: int
    """The number of the turn, counted over all players from 1; 0 during the opening."""
    rows: tuple[Row, ...]
    """Each seat's row, from low to high."""
    hands: tuple[tuple[Tile, ...], ...]
    """Each seat's tiles that are not in its row yet: a drawn tile, or opening tiles to arrange.

    Those of a seat that has resigned stay there, and everyone sees them.
    """
    pool: tuple[int, int]
    """How many black and white tiles are left to draw."""

    def _uses_format_2(self) -> bool:
        return view.View._uses_format_2(self) or any(type(event) is Tried for event in self.events)

    def picture(self) -> Picture:
        return drawing.table_picture(self._title(), self._seat_names(), self.rows, self.hands, self.pool)

    def _table_lines(self) -> list[str]:
        return drawing.table_lines(self._seat_names(), self.rows, self.hands, self.pool)

    def is_out(self, seat: int) -> bool:
        """Whether a seat has resigned, or has no hidden tile left."""
        return is_out(self.rows[check_seat(seat, self.players)]) or seat in self.resigned

    def shown_hands(self) -> tuple[tuple[Tile, ...], ...]:
        """For each seat, the tiles in its hand that everyone sees because it has resigned."""
        return tuple([hand if seat in self.resigned else () for seat, hand in enumerate(self.hands)])

    def unknown(self) -> Iterator[tuple[int, int, Slot]]:
        """Owner, index and slot of every tile in a row that this seat cannot see."""
        for owner, row in enumerate(self.rows):
            for index, slot in enumerate(row):
                if slot.value is None:
                    yield owner, index, slot

    def known_tiles(self) -> set[Tile]:
        """The tiles that this seat can see: its own, those face up, and those shown in a resignation."""
        tiles = [slot.tile for row in self.rows for slot in row] + [t for hand in self.hands for t in hand]
        return {tile for tile in tiles if tile.value is not None}
