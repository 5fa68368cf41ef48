"""The state of a game, which is built by applying its events in order. Each game's subclass holds its rules."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Generic, Self, TypeVar

from tilesleuth.core.endings import Aborted, Resigned, is_halted
from tilesleuth.core.header import Header, Occasion, write_events, write_header
from tilesleuth.core.outcome import Outcome, Reason, places_by
from tilesleuth.core.seats import Viewer, check_names
from tilesleuth.core.stand_ins import Handovers
from tilesleuth.core.view import AnyView, E, M, R

V = TypeVar("V", bound=AnyView)
T = TypeVar("T")

_NO_EVENTS: Mapping[int, int] = MappingProxyType({})


def shallow_copy(original: T) -> T:
    """What `copy.copy` gives for a plain object, several times as fast. Searches and the server copy at every move."""
    twin = object.__new__(type(original))
    twin.__dict__ = original.__dict__.copy()
    return twin


class State(ABC, Generic[R, E, M, V]):
    """A position, as far as the events given to it tell.

    With ``seat=None`` it is given everything, and is the truth. With a seat, it is given only what
    that seat saw, so the views that it makes cannot hold anything more.

    Subclasses keep only immutable values in their lists, which makes `copy` and `view` cheap.
    """

    phase: StrEnum
    """What comes next."""
    resigned: tuple[int, ...] = ()
    """The seats that have resigned, the earliest first."""
    has_format_2_set_up = False
    """Whether the set-up has a line that format 1 lacks."""
    _handovers_written = 0
    _attributed: tuple[int, dict[int, int]] = 0, {}

    def __init__(self, rules: R, players: int, first: int, seat: Viewer | None) -> None:
        self.rules = rules
        self.players = players
        self.first = first
        self.seat = seat
        self.events: list[E] = []
        self.waiting: tuple[int, ...] = ()
        self.over = False
        self.winner: int | None = None
        self._written: tuple[tuple[str, ...] | None, int, str] = None, 0, ""

    @staticmethod
    @abstractmethod
    def first_actor(events: Sequence[E]) -> int:
        """The seat that started, worked out from the events of a record whose header does not name it."""

    @property
    @abstractmethod
    def dealt(self) -> bool:
        """Whether every player has their opening tiles."""

    @property
    @abstractmethod
    def still_in(self) -> tuple[int, ...]:
        """The seats that are not out and have not resigned."""

    @abstractmethod
    def merits(self) -> list[int]:
        """For each seat, a number by which places are given when the game is over. More is better."""

    @abstractmethod
    def choice_behind(self, index: int) -> tuple[int, int] | None:
        """The seat whose move made the event at ``index``, or ``None`` if it was no player's move.

        With it comes the index of the first event after that move, which is less than ``index`` for a sealed choice.
        """

    @abstractmethod
    def legal_moves(self, seat: int) -> tuple[M, ...]: ...

    @abstractmethod
    def apply(self, event: E) -> None:
        """Take in an event that is known to be legal."""

    @abstractmethod
    def view(self, seat: Viewer) -> V:
        """A snapshot of this state for ``seat``. It hides nothing, so pass the seat that the state was made for."""

    def spell_out(self, line: E) -> Iterator[E]:
        """A record's line, preceded by the steps that records leave out.

        Each event is applied before the next is asked for.
        """
        yield line

    def closing_comment(self) -> str:
        """The comment that ends the record, where the last line alone does not tell how the game stands."""
        return ""

    def closing_steps(self, comment: str) -> Iterator[E]:
        """The steps that a record's end implies, given its closing comment."""
        return iter(())

    def unwritten_steps(self) -> Iterator[E]:
        """Steps that may have followed a record's last line without leaving one of their own."""
        return iter(())

    def pending(self) -> tuple[E, ...]:
        """Choices that are made but not yet resolved."""
        return ()

    def outcome(self, handovers: Handovers) -> Outcome | None:
        if not self.over:
            return None
        last = self.events[-1]
        if isinstance(last, Aborted):
            return Outcome(None, None, "aborted", handovers.assisted)
        reason: Reason = "played"
        if self.winner is None:
            reason = "limit"
        elif isinstance(last, Resigned):
            reason = "abandoned" if last.abandoned else "resigned"
        return Outcome(self.winner, places_by(self.merits()), reason, handovers.assisted)

    def stand_in_events(self, handovers: Handovers) -> Mapping[int, int]:
        """The seat of each event that a stand-in chose, by index. Only events since the last call are looked at."""
        if not handovers.entries:
            return _NO_EVENTS
        count, seats = self._attributed
        if count < len(self.events):
            seats = seats.copy()  # copies of this state share it
            for index in range(max(count, handovers.entries[0][0]), len(self.events)):
                if (choice := self.choice_behind(index)) and handovers.covers(*choice):
                    seats[index] = choice[0]
            self._attributed = len(self.events), seats
        return MappingProxyType(seats)

    def record(self, names: tuple[str, ...] | None, handovers: Handovers, occasion: Occasion) -> str:
        """It costs only the events since the last one, since a server writes one for every move."""
        written_names, count, text = self._written
        uses_format_2 = bool(handovers.entries or self.resigned or (self.over and is_halted(self.events)))
        uses_format_2 |= self.has_format_2_set_up
        if not text or names != written_names or (uses_format_2 and text.startswith("format: 1")):
            names = check_names(names, self.players)
            header = Header(self.rules, self.players, self.first, self.seat, names, occasion)
            count, text, self._handovers_written = 0, write_header(header, uses_format_2), 0
        for before, handover in handovers.entries[self._handovers_written :]:
            text += f"{write_events(self.events[count:before])}{handover}\n"
            count = before
            self._handovers_written += 1
        text += write_events(self.events[count:])
        self._written = names, len(self.events), text
        pending, comment = self.pending(), self.closing_comment()
        return text + write_events(pending, comment) if pending or comment else text

    def follow(self, events: Iterable[E]) -> None:
        """Apply legal events, after hiding from each what this state's seat may not see."""
        seat = self.seat
        for event in events:
            seen = event if seat is None else event.seen_by(seat)
            if seen is not None:
                self.apply(seen)

    def copy(self) -> Self:
        """An independent state. A subclass extends this to copy each of its lists."""
        twin = shallow_copy(self)
        twin.events = self.events.copy()
        return twin


AnyState = State[Any, Any, Any, Any]
