"""What a guided game is made of."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

NEXT = ("next",)
"""The taps of a step that only has something to read."""


@dataclass(frozen=True)
class Step:
    """A point at which a guided game waits for the learner, who is ``P1``."""

    name: str
    """The pages find the step's words by it."""
    taps: Sequence[str]
    """What leads on: moves, ``next``, or ``ring TILE`` for a mark on the notepad. It is empty at the end."""
    lines: str = ""
    """What the learner's record has gained since the step before."""


Script: TypeAlias = Generator[Step, str, None]
"""Yields each step, and is sent the tap that the learner chose. Every way through has the same steps."""
