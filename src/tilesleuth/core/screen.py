"""What the terminal needs from a game, to show it to one person and to read what they type."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, Generic

from rich.console import RenderableType

from tilesleuth.core.endings import Aborted, Halt, Resigned
from tilesleuth.core.seats import Roster, Viewer, label
from tilesleuth.core.state import V
from tilesleuth.core.text import printable
from tilesleuth.core.view import M


class Screen(ABC, Generic[V, M]):
    """One person's display. Like a bot, it gets views and nothing else."""

    def __init__(self, names: Sequence[str]) -> None:
        self.roster = Roster(len(names), names)
        self._names = [printable(name)[:20] for name in names]

    def name(self, seat: int) -> str:
        """A seat's ``P`` number and any name, as in ``P2 (Ann)``. Moves use the number, so it is always shown."""
        name = self._names[seat]
        return label(seat) if name in ("", label(seat)) else f"{label(seat)} ({name})"

    def does(self, seat: int, viewer: Viewer, verb: str) -> str:
        """``You draw`` or ``P2 draws``."""
        if seat == viewer:
            return f"You {verb}"
        return f"{self.name(seat)} {verb}{'es' if verb.endswith('s') else 's'}"

    def whose(self, seat: int, viewer: Viewer) -> str:
        return "your" if seat == viewer else f"{label(seat)}'s"

    def ending(self, event: Resigned | Halt, viewer: Viewer) -> str:
        """The sentence for a resignation, an abort or a limit."""
        if not isinstance(event, Resigned):
            return "The game is aborted." if isinstance(event, Aborted) else "The game has grown too long."
        if event.abandoned:
            return f"{self.does(event.seat, viewer, 'forfeit')} the game, by absence or on time."
        return f"{self.does(event.seat, viewer, 'resign')}."

    @abstractmethod
    def table(self, view: V, width: int) -> RenderableType:
        """The position."""

    @abstractmethod
    def odds(self, view: V, why: bool) -> RenderableType:
        """A heat map of the odds, with or without reasons."""

    @abstractmethod
    def log(self, view: V) -> list[str]:
        """The game so far in plain sentences. A later view's log starts with an earlier one's."""

    @abstractmethod
    def question(self, view: V) -> str:
        """What the person has to decide now, with an example of an answer."""

    @abstractmethod
    def read_move(self, text: str, view: V) -> M:
        """Read a move, in full or in a short form that suits the moment."""

    @abstractmethod
    def help(self) -> list[tuple[str, str]]:
        """What can be typed, and what it does."""

    @abstractmethod
    def rules(self, view: V) -> list[str]:
        """The rules in force, in paragraphs."""

    def take_note(self, text: str, view: V) -> bool:
        """If the typed text is an entry for the person's private notepad, record it and return true."""
        return False


AnyScreen = Screen[Any, Any]
