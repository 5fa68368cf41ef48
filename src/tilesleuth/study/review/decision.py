"""A judged decision, and the verdict on a guess or a call."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal[
    "fine", "missed_certain", "impossible", "bluff", "long_shot", "costly_penalty", "too_early"
]

NOTABLE = 0.15
"""A choice is faulted only when the odds favour another by this much."""


@dataclass(frozen=True)
class Decision:
    """One choice of the reviewed seat. `report.ReviewDecision` says what each field means."""

    at: int
    move: str
    best: str
    verdict: Verdict = "fine"
    estimate: bool = False
    chance: float | None = None
    best_chance: float | None = None
    hit: bool | None = None
    cost: float = 0.0

    @property
    def luck(self) -> float:
        """The outcome (1 or 0) of a guess or a call minus its chance. It is 0 for any other move."""
        return 0.0 if self.hit is None or self.chance is None else self.hit - self.chance


def judge_odds(chance: float, best_chance: float) -> Verdict:
    """The verdict on a guess or a call that had this chance, when the likeliest one had ``best_chance``."""
    if not chance:
        return "impossible"
    if best_chance - chance < NOTABLE:
        return "fine"
    return "missed_certain" if best_chance > 1 - 1e-9 else "long_shot"
