"""A record that has been read and found legal."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from tilesleuth.core.errors import SeatError
from tilesleuth.core.events import Event
from tilesleuth.core.game import AnyGame
from tilesleuth.core.header import Header, write_record
from tilesleuth.core.kind import GameKind
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Viewer, check_viewer, label
from tilesleuth.core.state import AnyState


@dataclass(frozen=True)
class Record:
    """A game's record, full or one seat's. ``str`` gives its clean text."""

    _kind: GameKind = field(repr=False)
    _header: Header
    _log: tuple[Event, ...] = field(repr=False, compare=False)
    """Every step, also those that have no line."""
    _state: AnyState = field(repr=False, compare=False)
    events: tuple[Event, ...] = field(repr=False)
    """One for each line below the header."""

    @property
    def game(self) -> str:
        """``"davinci"`` or ``"code777"``."""
        return self._kind.name

    @property
    def rules(self) -> Rules:
        return self._header.rules

    @property
    def players(self) -> int:
        return self._header.players

    @property
    def first(self) -> int:
        return self._header.first

    @property
    def names(self) -> tuple[str, ...] | None:
        return self._header.names

    @property
    def seat(self) -> Viewer | None:
        """Whose knowledge the record holds. ``None`` for a full record."""
        return self._header.seat

    @property
    def winner(self) -> int | None:
        return self._state.winner

    def view(self, seat: Viewer | None = None) -> Any:
        """The view at the record's end: of its own seat, or of any seat of a full record."""
        if seat is None:
            if self.seat is None:
                raise SeatError("this is a full record, so a seat must be named")
            seat = self.seat
        seat = check_viewer(seat, self.players)
        return self._state_of(seat).view(seat)

    def _possible_views(self, seat: Viewer) -> Iterator[Any]:
        """The view at the end, then after each step that may have followed unwritten."""
        state = self._state_of(seat).copy()
        yield state.view(seat)
        for event in state.unwritten_steps():
            state.apply(event)
            yield state.view(seat)

    def _state_of(self, seat: Viewer) -> AnyState:
        if seat == self.seat:
            return self._state
        if self.seat is not None:
            raise SeatError(f"this record is seat {label(self.seat)}'s, so it has no view for {label(seat)}")
        watcher = self._kind.state(self.rules, self.players, self.first, seat)
        watcher.follow(self._log)
        return watcher

    def resume(self, seed: int | None = None, *, bots_only: bool = True) -> AnyGame:
        """Go on with a full record. What lies face down is shuffled afresh."""
        if self.seat is not None:
            raise SeatError(f"only a full record can be resumed, and this one is seat {label(self.seat)}'s")
        return self._kind.game._resume(self._header, self._log, seed, bots_only)

    def __str__(self) -> str:
        return write_record(self._header, self.events)
