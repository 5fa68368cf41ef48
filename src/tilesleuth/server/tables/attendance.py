"""What is done about people who are away or slow: warnings, stand-ins, forfeits, and passing on the host's role.

The countdowns here run only while some person is at the table, in each process that has the table in memory. When no
process is left, or the database fails, they start afresh, so downtime is never charged. The clocks of tables that wait
or forfeit are different: those are stored, in `Member.deadline`.
"""

from collections.abc import Callable, Set
from functools import partial
from typing import NamedTuple, TypeAlias

from tilesleuth.server.tables import rematch
from tilesleuth.server.tables.members import Cause, Member
from tilesleuth.server.tables.table import Table

Action: TypeAlias = Callable[[], None]

TOURNAMENT_GRACES = 3
"""A round begins while phones are asleep in pockets, so its players may be away for so many times as long."""


class Countdown(NamedTuple):
    """A warning that a bot is about to stand in for a person, or that they are about to forfeit."""

    cause: Cause
    ends: float


class Attendance:
    """One table's countdowns. It is handed the time, and reads no clock itself. Each mapping is by member key."""

    def __init__(self, grace: float) -> None:
        self._grace = grace
        self._steps: dict[int, int] = {}
        """The step for which each clock and warning was set."""
        self._absent_host: int | None = None
        self.clocks: dict[int, float] = {}
        """When each running clock runs out."""
        self.warnings: dict[int, Countdown] = {}
        self.host_passes: float | None = None
        """When the host's role passes on, if the host is away and someone else is there."""

    def reset(self) -> bool:
        """Have every countdown start afresh at the next update. Returns whether any was running."""
        running = bool(self.clocks or self.warnings or self.host_passes)
        self.clocks.clear()
        self.warnings.clear()
        self.host_passes = None
        return running

    def is_needed(self, table: Table, present: Set[int]) -> bool:
        """Whether a move can give `update` anything to do. It cannot if all play for themselves, with no clock."""
        is_timed = table.clock is not None or table.rated
        return is_timed or any(one.stand_in or one.key not in present for one in table.people)

    def update(self, table: Table, present: Set[int], now: float) -> None:
        """Start and stop the countdowns. Call it after any change, and at `next_change`."""
        hurried = {
            person.key: person
            for person in table.waiting
            if present
            and not table.paused
            and not person.bot
            and not person.has_stand_in(person.key in present)
        }
        for key, step in self._steps.items():
            if key not in hurried or hurried[key].step != step:
                self.clocks.pop(key, None)
                self.warnings.pop(key, None)
        self._steps = {key: person.step for key, person in hurried.items()}
        for key in hurried:
            self._hurry(table, key, key in present, now)

        absent_host = table.host if present and table.host not in present else None
        if absent_host != self._absent_host or self.host_passes is None:
            self._absent_host, self.host_passes = (
                absent_host,
                None if absent_host is None else now + self._grace,
            )

    def _hurry(self, table: Table, key: int, is_present: bool, now: float) -> None:
        clock = None if table.has_stored_clock else table.clock
        is_late = clock is not None and self.clocks.setdefault(key, now + clock) <= now
        if table.absence == "wait" or (is_present and not is_late):
            self.warnings.pop(key, None)
        else:
            grace = self._grace * (TOURNAMENT_GRACES if table.tournament else 1)
            ends = self.warnings[key].ends if key in self.warnings else now + grace
            self.warnings[key] = Countdown("clock" if is_present else "left", ends)

    def next_change(self, table: Table, now: float, uptime: float) -> float | None:
        """When the next countdown or stored deadline runs out, by the clock of ``now``."""
        times = [
            *self.clocks.values(),
            *(warning.ends for warning in self.warnings.values()),
            self.host_passes or 0,
        ]
        times += [now + member.deadline - uptime for member in table.members if member.deadline is not None]
        return min((time for time in times if time > now), default=None)

    def due_action(self, table: Table, present: Set[int], now: float, uptime: float) -> Action | None:
        """The next thing that must be done to a table although nobody asks for it. Calling it edits that table."""
        if table.is_too_long:  # An earlier release let such a game stay open.
            return lambda: None
        for person in table.people:
            if person.stand_in and not person.has_stand_in(person.key in present):
                return partial(table.take_over, person)
        if late := [one for one in table.waiting if one.deadline is not None and one.deadline <= uptime]:
            if table.tournament and not present and not any(one.has_moved for one in table.members):
                return table.abort  # Nobody has come, so nobody is to win by the order of the clocks.
            return lambda: table.resign(min(late, key=lambda one: one.deadline or 0), abandoned=True)
        for person in table.waiting:
            if (warning := self.warnings.get(person.key)) and warning.ends <= now:
                return _after_warning(table, person, warning.cause)
        if self.host_passes is not None and self.host_passes <= now:
            return lambda: setattr(table, "host", min(present))
        return table.start if rematch.is_agreed(table, present) else None


def _after_warning(table: Table, person: Member, cause: Cause) -> Action:
    if table.absence == "forfeit":
        return lambda: table.resign(person, abandoned=True)
    return lambda: setattr(person, "stand_in", cause)
