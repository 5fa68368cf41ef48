"""What a puzzle of either game offers."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from typing_extensions import TypedDict

from tilesleuth.core.rules import GameName
from tilesleuth.games import GameView
from tilesleuth.study.puzzles.wire import StageJson

GRADES = ("easy", "medium", "hard")
ANSWER_FORM = 'End your reply with "Answer:" and then the numbers.'

V_co = TypeVar("V_co", bound=GameView, covariant=True)


class Stage(NamedTuple):
    """One step of a worked solution."""

    hint: str
    """Says where to look, without giving away what is found there."""
    lines: list[str]
    """The reasoning, in English."""
    facts: StageJson
    """The same reasoning as data, which pages put into their own language."""


class PuzzleExport(TypedDict):
    """A puzzle as a self-contained question with its answer: one line of ``tilesleuth puzzle --export``."""

    game: GameName
    grade: str
    seed: int
    prompt: str
    answer: str
    record: str


@dataclass(frozen=True)
class Puzzle(ABC, Generic[V_co]):
    """A position with exactly one answer. The type parameter is its game's view."""

    view: V_co
    """The position, as the solver of the puzzle sees it."""
    grade: str
    seed: int

    @staticmethod
    @abstractmethod
    def attempt(grade: str, rng: random.Random) -> V_co | None:
        """Try once to make a position of this grade with exactly one answer. Returns ``None`` if the try fails."""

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
        """Rewrite a typed answer in the form of `answer`, so that the two can be compared. Raises `NotationError`."""

    @abstractmethod
    def solution(self) -> list[Stage]: ...

    @abstractmethod
    def entries(self) -> list[str]:
        """The moves, in notation, that a page offers for entering an answer."""

    def _repr_svg_(self) -> str:
        return self.view.picture().svg()

    def export(self) -> PuzzleExport:
        return {
            "game": self.view.rules.GAME,
            "grade": self.grade,
            "seed": self.seed,
            "prompt": f"{self.situation()}\n\n{self.task()} There is exactly one answer. {ANSWER_FORM}",
            "answer": self.answer(),
            "record": self.view.record(),
        }
