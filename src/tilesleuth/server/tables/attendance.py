"""Turn clocks, warnings and stand-ins.

Each process that has a table in memory runs its clocks. When no process is left, or the database fails, everyone
gets a fresh clock, so downtime is never charged.
"""

from collections.abc import Set
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.server.tables.table import Member, Table

Cause: TypeAlias = Literal["left", "clock"]
"""Why a bot stands in for a person, or is about to: they lost their connection, or their clock ran out."""


class Countdown(NamedTuple):
    """A warning that a bot is about to stand in."""

    cause: Cause
    ends: float


class Attendance:
    """Who is holding up a table, and what is done about it. It is handed the time, and reads no clock itself.

    Each mapping is by member key. While no person is at the table, nobody is hurried.
    """

    def __init__(self, grace: float) -> None:
        self._grace = grace
        self._steps: dict[int, int] = {}
        """The step for which each clock and warning was set."""
        self._last_returns: dict[int, int] = {}
        """The step at which each person last took over from a stand-in."""
        self.clocks: dict[int, float] = {}
        """When each running clock runs out."""
        self.warnings: dict[int, Countdown] = {}
        self.stand_ins: dict[int, Cause] = {}

    def returned(self, person: Member) -> None:
        """End a stand-in, since the person has shown that they are there. That works only once for each move."""
        if person.key in self.stand_ins and self._last_returns.get(person.key) != person.step:
            self._last_returns[person.key] = person.step
            del self.stand_ins[person.key]

    def reset_clocks(self) -> bool:
        """Have the clocks and the warnings start afresh at the next update. Returns whether any was running."""
        running = bool(self.clocks or self.warnings)
        self.clocks.clear()
        self.warnings.clear()
        return running

    def may_hurry(self, table: Table, present: Set[int]) -> bool:
        """Whether `update` can have anything to do after a move. It has not if all are there and there is no clock."""
        return bool(table.clock or self.stand_ins) or len(present) < len(table.people)

    def update(self, table: Table, present: Set[int], now: float) -> None:
        """Start, stop and run out the clocks and warnings. Call it after any change, and at `next_change`."""
        if table.status != "playing":
            self.stand_ins.clear()
        waiting = {member.key for member in table.waiting}
        for person in table.people:
            key = person.key
            if key in present and self.stand_ins.get(key) == "left":
                self.returned(person)
            hurried = key in waiting and bool(present) and key not in self.stand_ins
            if not hurried or self._steps.get(key) != person.step:
                self.clocks.pop(key, None)
                self.warnings.pop(key, None)
            self._steps[key] = person.step
            if hurried:
                self._hurry(key, table.clock, key in present, now)

    def _hurry(self, key: int, clock: int | None, is_present: bool, now: float) -> None:
        is_late = clock is not None and self.clocks.setdefault(key, now + clock) <= now
        if is_present and not is_late:
            self.warnings.pop(key, None)
            return
        ends = self.warnings[key].ends if key in self.warnings else now + self._grace
        self.warnings[key] = Countdown("clock" if is_present else "left", ends)
        if ends <= now:
            self.stand_ins[key] = self.warnings.pop(key).cause
            self.clocks.pop(key, None)

    def next_change(self, now: float) -> float | None:
        """When the next clock or warning runs out, if any is running."""
        times = [*self.clocks.values(), *(warning.ends for warning in self.warnings.values())]
        return min((time for time in times if time > now), default=None)
