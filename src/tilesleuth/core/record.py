"""A record that has been read and found legal."""

import importlib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tilesleuth.core.errors import SeatError, TilesleuthError
from tilesleuth.core.events import Event
from tilesleuth.core.faults import Fault
from tilesleuth.core.game import AnyGame
from tilesleuth.core.header import Header
from tilesleuth.core.kind import AnyKind
from tilesleuth.core.outcome import Outcome
from tilesleuth.core.picture import Picture, Pictured
from tilesleuth.core.seats import SPECTATOR, Viewer, check_viewer, label
from tilesleuth.core.stand_ins import NO_HANDOVERS, Handovers, StandIn
from tilesleuth.core.state import AnyState
from tilesleuth.core.view import AnyView


class Record(Pictured):
    """A game's record, full or one seat's, as `read_record` gives it. ``str`` gives its clean text."""

    _handovers = NO_HANDOVERS

    def __init__(
        self, kind: AnyKind, header: Header, log: Sequence[Event], state: AnyState, handovers: Handovers
    ) -> None:
        self._kind = kind
        self._log = log  # every step, also those that have no line
        self._state = state
        self._header = header
        self._handovers = handovers
        self.game = kind.name
        """``"davinci"`` or ``"code777"``."""
        self.rules = header.rules
        self.players = header.players
        self.first = header.first
        self.names = header.names
        self.seat = header.seat
        """Whose knowledge the record holds. ``None`` for a full record."""
        self.events: tuple[Event, ...] = tuple(state.events)
        self.over = state.over
        self.winner = state.winner

    @property
    def date(self) -> str | None:
        """The text of the ``date:`` line."""
        return self._header.occasion.date

    @property
    def event(self) -> str | None:
        """The text of the ``event:`` line, such as a tournament's name."""
        return self._header.occasion.event

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended. ``None`` if it is open."""
        return self._state.outcome(self._handovers)

    @property
    def stand_ins(self) -> tuple[StandIn, ...]:
        """The spans of `events` in which a stand-in played for a seat, in the order that they began."""
        return self._handovers.spans

    @property
    def stand_in_events(self) -> Mapping[int, int]:
        """For each of `events` that was a stand-in's choice, by index, the seat that it played for."""
        return self._state.stand_in_events(self._handovers)

    def view(self, seat: Viewer | None = None) -> Any:
        """The view at the record's end: of its own seat, or of any seat of a full record."""
        seat = self._viewer(seat)
        if seat == self.seat:
            return self._state.view(seat)
        return self._followed(seat).view(seat)

    def views(self, seat: Viewer | None = None) -> Iterator[Any]:
        """A seat's view after each of `events`."""
        return self._views(self._viewer(seat))

    def decisions(self, seat: int | None = None) -> Iterator[tuple[Any, Any]]:
        """Each decision as the view in which it was made, and the move. ``view.seat`` says whose it was.

        A full record gives those of all seats unless one is named. Forced moves and stand-ins' moves are included.
        In Code 777 a record does not show a call that never counted, so the last round has only the calls that did.
        """
        if seat is None and self.seat is None:
            viewers: list[Viewer] = list(range(self.players))
        else:
            viewers = [self._viewer(seat)]
        return self._decisions({viewer: self._start(viewer) for viewer in viewers if isinstance(viewer, int)})

    def _decisions(self, states: Mapping[int, AnyState]) -> Iterator[tuple[Any, Any]]:
        whole = self._start(self.seat)
        for index in range(len(self._log) + 1 if states else 0):
            for seat, move in self._kind.decisions_before(whole, self._log, index):
                if seat in states:
                    yield states[seat].view(seat), move
            for event in self._log[index : index + 1]:
                whole.apply(event)
                for seat, state in states.items():
                    if (seen := event.seen_by(seat)) is not None:
                        state.apply(seen)

    def picture(self) -> Picture:
        """The position at the record's end, with all that the record knows."""
        picture: Picture = self._state.view(SPECTATOR if self.seat is None else self.seat).picture()
        return picture

    def _views(self, seat: Viewer | None) -> Iterator[Any]:
        """The view after each of `events`. With ``None``, a full record gives views in which every tile is known."""
        state, lines = self._start(seat), 0
        for event in self._log:
            state.follow([event])
            if len(state.events) > lines:
                lines += 1
                yield state.view(SPECTATOR if seat is None else seat)

    def _steps(self, seat: int) -> Iterator[tuple[Any, Any]]:
        """Each step that the seat saw, also those that have no line, with the seat's state just before it."""
        state = self._start(seat)
        for event in self._log:
            if (seen := event.seen_by(seat)) is not None:
                yield state, seen
                state.apply(seen)

    def resume(self, seed: int | None = None, *, bots_only: bool = True) -> AnyGame:
        """Go on with a full record. What lies face down is shuffled afresh."""
        if self.seat is not None:
            raise SeatError(f"only a full record can be resumed, and this one is seat {label(self.seat)}'s")
        return self._kind.game._resume(self._header, self._log, self._handovers, seed, bots_only)

    def _possible_views(self, seat: Viewer) -> Iterator[AnyView]:
        """Each view that the seat may have at the record's end.

        Some steps leave no line, such as a round in which everyone passes. So this yields the view at the end, and
        then the view after each such step that may have followed.
        """
        state = self._state.copy() if self._viewer(seat) == self.seat else self._followed(seat)
        yield state.view(seat)
        for event in state.unwritten_steps():
            state.apply(event)
            yield state.view(seat)

    def _record_of(self, seat: Viewer) -> str:
        """A full record's text as one seat knows it, with the same names, stand-ins and occasion."""
        return self._followed(seat).record(self.names, self._handovers, self._header.occasion)

    def _state_at_last_line(self) -> AnyState:
        """The state just after the last line, before any steps that the record's end implies.

        Every line that could legally be added to the record can be applied to it.
        """
        state = self._start(self.seat)
        for event in self._log:
            if len(state.events) < len(self.events):
                state.apply(event)
        return state

    def _opening_length(self) -> int:
        """How many events it takes to deal everyone their tiles."""
        state = self._start(self.seat)
        for event in self._log:
            if not state.dealt:
                state.apply(event)
        return len(state.events)

    def _viewer(self, seat: Viewer | None) -> Viewer:
        """The seat whose view is wanted, by default the record's own. Raises `SeatError` if there is no such view."""
        if seat is None and self.seat is None:
            raise SeatError(Fault("seat_needed"))
        viewer = check_viewer(self.seat if seat is None else seat, self.players)
        if self.seat is not None and viewer != self.seat:
            raise SeatError(Fault("other_seats_record", seat=self.seat, other=viewer))
        return viewer

    def _start(self, seat: Viewer | None) -> AnyState:
        return self._kind.state(self.rules, self.players, self.first, seat)

    def _followed(self, seat: Viewer) -> AnyState:
        state = self._start(seat)
        state.follow(self._log)
        return state

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out the game's kind, which would tie it to the places of all the game's functions."""
        return {name: value for name, value in vars(self).items() if name != "_kind"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _kind=importlib.import_module(f"tilesleuth.{state['game']}.kind").KIND)

    def __str__(self) -> str:
        return self._state.record(self.names, self._handovers, self._header.occasion)

    def __repr__(self) -> str:
        return f"<Record of {self.rules.TITLE}, {self.players} players, {len(self.events)} events>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Record) and str(self) == str(other)

    def __hash__(self) -> int:
        return hash(str(self))


def check_record(record: object) -> Record:
    """Refuse a game, a text or a path where a record is needed, and say how to get one."""
    if not isinstance(record, Record):
        raise TilesleuthError(
            f"a Record is needed, not a {type(record).__name__}. "
            "read_record(text) makes one, as in read_record(game.record())"
        )
    return record
