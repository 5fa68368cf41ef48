"""What a view of either game offers."""

from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from tilesleuth.core.endings import is_halted
from tilesleuth.core.errors import GameOverError, OutOfTurnError
from tilesleuth.core.events import Event, Move
from tilesleuth.core.header import Header, write_events, write_header
from tilesleuth.core.picture import Pictured
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Viewer, label

R = TypeVar("R", bound=Rules)
E = TypeVar("E", bound=Event)
M = TypeVar("M", bound=Move)


@dataclass(slots=True)
class View(Pictured, Generic[R, E, M]):
    """All that one seat knows at one moment, and nothing else.

    A view is a snapshot made of immutable parts. It has no link to the game that it came from.
    """

    rules: R
    players: int
    first: int
    seat: Viewer
    events: tuple[E, ...]
    """What has happened. A later view's events start with an earlier one's."""
    pending: tuple[E, ...]
    """Choices that are made but not yet resolved. A record ends with them."""
    waiting: tuple[int, ...]
    """The seats that have something to decide now."""
    legal_moves: tuple[M, ...]
    """This seat's moves. Empty unless it is one of `waiting`."""
    over: bool
    winner: int | None
    resigned: tuple[int, ...] = field(default=(), kw_only=True)
    """The seats that have resigned, the earliest first."""

    def __setstate__(self, state: tuple[None, dict[str, Any]]) -> None:
        """A slot can have no default on the class, and the first release pickled views without `resigned`."""
        self.resigned = ()
        for name, value in state[1].items():
            setattr(self, name, value)

    @property
    def to_move(self) -> int:
        """The first of `waiting`. Raises `OutOfTurnError` or `GameOverError` if there is none."""
        if not self.waiting:
            raise (
                GameOverError
                if self.over
                else OutOfTurnError("nobody has a choice at this point of the record")
            )
        return self.waiting[0]

    def record(self) -> str:
        """This seat's record, without names."""
        header = Header(self.rules, self.players, self.first, self.seat)
        lines = write_events(self.events + self.pending, self._closing_comment())
        return write_header(header, self._uses_format_2()) + lines

    def __str__(self) -> str:
        """The position as a small table. `record` has all that led to it."""
        return "\n".join([self._title(), *self._table_lines()])

    def _table_lines(self) -> list[str]:
        raise NotImplementedError

    def _title(self) -> str:
        if self.over:
            stage = "Over, with no winner." if self.winner is None else f"{label(self.winner)} has won."
        else:
            stage = f"To move: {', '.join(map(label, self.waiting))}." if self.waiting else ""
        return f"{self.rules.TITLE}, {self.rules}. {stage}".strip()

    def _seat_names(self) -> list[str]:
        return [
            label(seat) + (" (you)" if seat == self.seat else " (resigned)" if seat in self.resigned else "")
            for seat in range(self.players)
        ]

    def _uses_format_2(self) -> bool:
        return bool(self.resigned) or is_halted(self.events)

    def _closing_comment(self) -> str:
        """The comment that ends this seat's record. It must match `State.closing_comment`."""
        return ""


AnyView = View[Any, Any, Any]
"""A view of whichever game. Only the members that both games share can be used."""
