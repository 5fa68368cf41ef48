"""What a review is made of."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Verdict: TypeAlias = Literal[
    "fine", "missed_certain", "impossible", "bluff", "long_shot", "costly_penalty", "too_early"
]

NOTABLE = 0.15
"""A choice is faulted only when the odds favour another by this much."""
ADVISER_SEED = 0


@dataclass(frozen=True)
class Decision:
    at: int
    """The index of the last event that the seat had seen."""
    move: str
    best: str
    verdict: Verdict = "fine"
    estimate: bool = False
    """Whether ``best`` comes from a bot or a rule of thumb, and not from the exact odds alone."""
    chance: float | None = None
    best_chance: float | None = None
    """Of hitting or being right. For a penalty tile, of an onlooker naming it."""
    hit: bool | None = None
    cost: float = 0.0
    """From 0 to 1, for ranking faults."""

    @property
    def luck(self) -> float:
        return 0.0 if self.hit is None or self.chance is None else self.hit - self.chance


def judge_odds(chance: float, best_chance: float) -> Verdict:
    if not chance:
        return "impossible"
    if best_chance - chance < NOTABLE:
        return "fine"
    return "missed_certain" if best_chance > 1 - 1e-9 else "long_shot"
