"""What a puzzle of either game offers."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Generic, NamedTuple, NotRequired, TypeAlias, TypeVar

from typing_extensions import TypedDict

from tilesleuth.code777.cards import Answer
from tilesleuth.code777.wire.inferences import Code777Inference
from tilesleuth.core.rules import GameName
from tilesleuth.davinci.wire.odds import DaVinciSpot, DaVinciStep
from tilesleuth.davinci.wire.walkthrough import DaVinciLine
from tilesleuth.games import GameView

GRADES = ("easy", "medium", "hard")
ANSWER_FORM = 'End your reply with "Answer:" and then the numbers.'

V_co = TypeVar("V_co", bound=GameView, covariant=True)


class DaVinciStage(DaVinciSpot):
    """A step in solving a Da Vinci Code puzzle: the tile at this spot is found."""

    tile: str
    """The tile as records write it, such as "B7"."""
    steps: list[DaVinciStep]
    """The deductions that rule out its other values."""
    lines: list[DaVinciLine]
    """The same for a reader: each line rests only on the lines above it and on the tiles found so far."""


class Code777Corollary(TypedDict):
    """What a step says about single tiles, given the tiles in sight and at most one earlier step."""

    using: int | None
    """The index of that earlier step."""
    holds: list[str]
    """The rack has at least one tile of each of these kinds, colours or numbers."""
    lacks: list[str]
    """The kinds of tile that it does not have."""


class Code777Stage(TypedDict):
    """A step in solving a Code 777 puzzle. The first uses the tiles in sight, and each later one uses an answer."""

    unseen: NotRequired[dict[str, int]]
    """In the first step: how many of each tile the solver cannot see."""
    at: NotRequired[int]
    """The index of the answer among the puzzle's events."""
    without: NotRequired[Answer]
    """What the answer would have been without the solver's rack."""
    inference: NotRequired[Code777Inference]
    """What the answer proves about the solver's rack."""
    corollaries: NotRequired[list[Code777Corollary]]
    struck: NotRequired[list[list[str]]]
    """Those of the `racks` of the step before that do not fit the answer."""
    ruled_out: NotRequired[list[str]]
    """The codes that were possible before this step, and are not after it."""
    racks: NotRequired[list[list[str]]]
    """The racks that are still possible after this step. Empty if there are too many to list."""
    codes: list[str]
    """The codes that are still possible after this step."""


StageJson: TypeAlias = DaVinciStage | Code777Stage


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
