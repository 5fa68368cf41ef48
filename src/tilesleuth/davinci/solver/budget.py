"""How much work the reasons for one position may take. It is counted and not timed, so that results repeat."""

from dataclasses import dataclass

MOST_WORK = 400_000
"""A unit is about as much work as looking at the values of one spot."""


@dataclass(slots=True)
class Budget:
    limit: float = MOST_WORK
    spent: int = 0
    is_strict: bool = True
    """If not, the search only stops looking for the shortest reasons, and goes on until it has found all it can."""

    def spend(self, work: int) -> None:
        self.spent += work

    @property
    def running_low(self) -> bool:
        return 4 * self.spent >= 3 * self.limit

    @property
    def exhausted(self) -> bool:
        return self.is_strict and self.spent >= self.limit
