"""What an analysis of either game finds: a seat's winning chances, and those after each of its moves."""

from dataclasses import dataclass
from typing import Generic

from tilesleuth.core.view import M


@dataclass(frozen=True, slots=True)
class MoveValue(Generic[M]):
    """What one move is worth."""

    move: M
    win: float
    """The seat's chance of winning if it makes this move, and everyone then plays on as ``master``."""
    margin: float
    """The half-width of a 95% interval for `win`."""
    plays: float
    """How often ``master`` picks this move here."""


@dataclass(frozen=True, slots=True)
class Analysis(Generic[M]):
    """A position, judged from what one seat knows."""

    seat: int
    win: float
    """The seat's chance of winning if everyone plays on as ``master``."""
    margin: float
    """The half-width of a 95% interval for `win`."""
    moves: tuple[MoveValue[M], ...]
    """Best first. Empty when it is not the seat's move."""
