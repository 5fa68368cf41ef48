"""A choice that the reviewed seat made, and the judgement on it."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from tilesleuth.core.events import Move
from tilesleuth.games import GameView

Verdict: TypeAlias = Literal[
    "fine", "missed_certain", "impossible", "bluff", "long_shot", "costly_penalty", "too_early", "slip"
]


class Choice(NamedTuple):
    """A move of the seat, where it had more than one."""

    at: int
    """The index of the last event before it. Several choices can share one, since a pass has no event."""
    view: GameView
    """What the seat knew then."""
    move: Move
    hit: bool | None = None
    """Whether a guess or a call was right."""


@dataclass(frozen=True)
class Decision:
    """A judged choice. `report.ReviewDecision` says what each field means."""

    at: int
    move: str
    best: str
    verdict: Verdict
    estimate: bool
    chance: float | None
    best_chance: float | None
    hit: bool | None
    cost: float
    win: float | None
    loss: float | None
    margin: float | None

    @property
    def is_fault(self) -> bool:
        return self.verdict not in ("fine", "bluff")

    @property
    def luck(self) -> float:
        """The outcome (1 or 0) of a guess or a call minus its chance. It is 0 for any other move."""
        return 0.0 if self.hit is None or self.chance is None else self.hit - self.chance
