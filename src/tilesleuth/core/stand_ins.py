"""When a bot moved in a person's name. These are notes on a game's events, and change no view."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tilesleuth.core.errors import NotationError
from tilesleuth.core.faults import Fault
from tilesleuth.core.seats import Roster, label


class StandIn(NamedTuple):
    """A span of event indices in which a stand-in played for a seat. It is empty if the stand-in only passed."""

    seat: int
    start: int
    """How many events there were when the stand-in made its first move."""
    end: int | None
    """How many there were when the seat next moved for itself. ``None`` if it has not."""

    def covers(self, index: int) -> bool:
        return self.start <= index and (self.end is None or index < self.end)


def latest_span(spans: Sequence[StandIn], index: int) -> StandIn | None:
    """The last of one seat's spans that began at the event with this index, or before it."""
    count = bisect_right(spans, index, key=lambda span: span.start)
    return spans[count - 1] if count else None


def is_covered(spans: Sequence[StandIn], index: int) -> bool:
    """Whether one of one seat's spans covers the event with this index."""
    return (span := latest_span(spans, index)) is not None and span.covers(index)


class Handover(NamedTuple):
    """A seat goes to a stand-in, or back to its person. ``str`` gives its line in a record."""

    seat: int
    to_stand_in: bool

    def __str__(self) -> str:
        return f"{label(self.seat)} stand-in {'starts' if self.to_stand_in else 'ends'}"


def parse_handover(parts: Sequence[str], roster: Roster) -> Handover | None:
    """The handover that a line tells of, or ``None`` for any other line."""
    match parts:
        case [who, "stand-in" | "standin", *rest] | [who, "stand", "in", *rest]:
            if rest not in (["starts"], ["ends"]):
                raise NotationError(Fault("stand_in_form"))
            return Handover(roster.seat(who), rest == ["starts"])
    return None


@dataclass(frozen=True)
class Handovers:
    """All the handovers of a game."""

    entries: tuple[tuple[int, Handover], ...] = ()
    """Each with the number of events before it, oldest first."""
    standing_in: frozenset[int] = frozenset()
    """The seats that a stand-in has now."""

    def after(self, count: int, handover: Handover) -> Handovers:
        """These and one more, which comes after ``count`` events and must change who has its seat."""
        return Handovers((*self.entries, (count, handover)), self.standing_in ^ {handover.seat})

    @cached_property
    def spans(self) -> tuple[StandIn, ...]:
        spans: list[StandIn] = []
        latest: dict[int, int] = {}
        for count, (seat, to_stand_in) in self.entries:
            if to_stand_in:
                latest[seat] = len(spans)
                spans.append(StandIn(seat, count, None))
            else:
                spans[latest[seat]] = spans[latest[seat]]._replace(end=count)
        return tuple(spans)

    @property
    def assisted(self) -> tuple[int, ...]:
        return tuple(sorted({span.seat for span in self.spans}))

    def covers(self, seat: int, index: int) -> bool:
        """Whether the seat's last move before the event at ``index`` was a stand-in's."""
        return is_covered(self._spans_of.get(seat, ()), index)

    @cached_property
    def _spans_of(self) -> dict[int, list[StandIn]]:
        return {seat: [span for span in self.spans if span.seat == seat] for seat in self.assisted}


NO_HANDOVERS = Handovers()
