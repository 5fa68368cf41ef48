"""The kinds of slow work, and the most that one piece of each may cost.

The limits are a backstop. They lie so far above the solvers' own budgets that a slow computer stays within them too.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Lane:
    name: str
    seconds: float
    """Of CPU time, so that a busy machine does not bring the limit nearer."""
    megabytes: float
    """On top of what the worker held before."""
    leaves: int
    """How many workers this lane, together with those that leave more, must leave to the others."""


COACH = Lane("coach", seconds=15, megabytes=300, leaves=0)
"""For players at tables."""
STUDY = Lane("study", seconds=15, megabytes=300, leaves=1)
REVIEWS = Lane("reviews", seconds=90, megabytes=600, leaves=2)

LANES = COACH, STUDY, REVIEWS
