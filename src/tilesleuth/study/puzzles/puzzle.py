"""What a puzzle of either game offers."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, NamedTuple

GRADES = ("easy", "medium", "hard")


class Stage(NamedTuple):
    """One step of a worked solution."""

    hint: str
    """Where to look, without the finding."""
    lines: list[str]
    facts: dict[str, Any]
    """The same as data, for pages in any language."""


@dataclass(frozen=True)
class Puzzle(ABC):
    view: Any
    """The position, as the solver of the puzzle sees it."""
    grade: str
    seed: int

    @staticmethod
    @abstractmethod
    def attempt(grade: str, rng: random.Random) -> Any:
        """A view with exactly one answer and of this grade, or ``None`` if this try gave none."""

    @abstractmethod
    def task(self) -> str:
        """What to find, and how to write it."""

    @abstractmethod
    def situation(self) -> str:
        """The rules that matter and the position, for a reader who has never met the game."""

    @abstractmethod
    def answer(self) -> str: ...

    @abstractmethod
    def read_answer(self, text: str) -> str:
        """A typed answer, written as `answer` is. Raises `NotationError`."""

    @abstractmethod
    def solution(self) -> list[Stage]: ...

    @abstractmethod
    def entries(self) -> list[str]:
        """The moves by which a page lets an answer be tapped in."""

    def export(self) -> dict[str, Any]:
        return {
            "game": self.view.rules.GAME,
            "grade": self.grade,
            "seed": self.seed,
            "prompt": f"{self.situation()}\n\n{self.task()} There is exactly one answer.",
            "answer": self.answer(),
            "record": self.view.record(),
        }
