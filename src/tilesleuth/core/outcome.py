"""How a game ended."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

Reason: TypeAlias = Literal["played", "resigned", "abandoned", "aborted", "limit"]


@dataclass(frozen=True, slots=True)
class Outcome:
    """The result of a game that is over."""

    winner: int | None
    """``None`` after an abort, and at a limit."""
    places: tuple[int, ...] | None
    """Each seat's place, from 1. Ties share a place, as in 1, 2, 2, 4. ``None`` after an abort."""
    reason: Reason
    """What ended the game. One that was played out after a resignation is ``"played"``."""
    assisted: tuple[int, ...] = ()
    """The seats for which a stand-in moved."""


def places_by(merits: Sequence[int]) -> tuple[int, ...]:
    """The place of each seat, where more merit is better."""
    return tuple([1 + sum(other > merit for other in merits) for merit in merits])
