"""The JSON of the study routes. Seats count from 0, except inside odds and reviews, which write them as ``P1``."""

from collections.abc import Sequence

from pydantic import Field
from typing_extensions import TypedDict

from tilesleuth.core.faults import FaultJson
from tilesleuth.games import EventJson, GameName, OddsJson, PositionJson
from tilesleuth.server.tables.wire import Frames
from tilesleuth.server.wire import Incoming, Text
from tilesleuth.study.coach import Advice
from tilesleuth.study.move_puzzles import MovePuzzle
from tilesleuth.study.puzzles.wire import StageJson
from tilesleuth.study.review import Review
from tilesleuth.study.review.report import ReviewDecision


class ReviewedSeat(Incoming):
    record: str
    seat: Text = "P1"
    """The seat to review, if the record is a full one."""


class NotesEdit(Incoming):
    """A place in the middle of some notes, at which a line is entered."""

    line: int = Field(ge=1)
    """The number of a line below the header. The new line goes before it."""
    replaces: bool = False
    """Whether the new line takes its place instead."""


class ReviewRequest(ReviewedSeat):
    ticket: str | None = Field(None, pattern=r"^[\w-]{16,64}$")
    """A random word of the caller's, by which it can ask how far the review has got."""
    result: str | None = Field(None, pattern="^[0-9a-z]{1,16}$")
    """The id of the finished game whose record this is. The seat's accuracy is then kept with its result."""


class DecisionRequest(ReviewedSeat):
    decision: int = Field(ge=0)
    """The index of one of the review's decisions."""
    move: Text | None = None
    """A move to judge in place of the one that was made."""


class CompanionRequest(Incoming):
    record: str
    taps: list[Text] = Field([], max_length=8)
    """The taps so far towards the record's next line."""
    edit: NotesEdit | None = None
    """Where that line goes, if not at the end. Until it is finished, the answer is about the position there."""


class GuideRequest(Incoming):
    game: GameName
    taps: list[Text] = Field([], max_length=32)
    """What the learner chose at each step so far."""


class CoachAnswer(Advice):
    """The coach's advice to a seat at a table."""

    events: int
    """How many events the advice takes into account."""


class Players(TypedDict):
    """Who sat where."""

    names: Sequence[str]
    """One for each player. It is empty where the record gives none."""
    bots: Sequence[str | None]
    """One for each player: the difficulty of the bot that had the seat, ``random``, or null for a person."""


class Setting(Players):
    """What a page needs, besides a position, to draw a board."""

    game: GameName
    rules: str
    options: dict[str, str]


class Moment(Setting):
    """A position as one seat knows it, with the events that led to it."""

    seat: int
    position: PositionJson
    events: list[EventJson]


class PuzzleAnswer(Moment):
    """A puzzle, with its solution."""

    answer: str
    stages: list[StageJson]
    grade: str
    seed: int
    legal: list[str]
    """The moves by which an answer can be entered."""


class MovePuzzleAnswer(Moment, MovePuzzle):
    """A puzzle that asks for the best move, with what each move is worth."""

    number: int
    count: int
    """How many such puzzles this game has."""
    legal: list[str]
    """The moves in their usual order, which does not give the answer away."""
    odds: OddsJson


class GuideAnswer(Moment):
    """The step of a guided game at which the learner stands."""

    taps: Sequence[str]
    """The request's taps, up to the first that the guide does not accept."""
    step: str
    """The step's name."""
    step_count: int
    accepted: Sequence[str]
    """The taps that lead on: moves, ``next``, or ``ring TILE`` for a mark on the notepad. None does at the end."""
    legal: list[str]
    """All the moves that the rules allow here."""
    odds: OddsJson
    """Their reasons say why a guess or a call cannot be right."""


class ReviewAnswer(Setting, Frames):
    """One seat's review, with the positions to show it on."""

    seat: int
    full: bool
    """Whether the record knows every tile, so that its other seats can be reviewed too."""
    review: Review


class ReviewProgress(TypedDict):
    """How far a review has got."""

    done: float | None
    """From 0 to 1. It is null unless this server process is working on the review."""


class DecisionAnswer(TypedDict):
    """One of a review's decisions, to be looked into or tried again."""

    position: PositionJson
    legal: list[str]
    odds: OddsJson
    """Their reasons say why a guess or a call cannot be right."""
    judged: ReviewDecision | None
    """The judgement on the request's move, if it has one."""


class NotesFault(FaultJson):
    """The first line of some notes that cannot be right, counted from 1."""

    line: int
    cause: str
    """The fault in English."""


class NotesLine(TypedDict):
    """A line of some notes, below their header."""

    number: int
    text: str
    event: EventJson | None
    """What it says, legal or not. It is null if that cannot be told."""


class CompanionAnswer(Moment):
    """Where some notes stand, as far as they are sound, and how they can go on."""

    record: str
    """The notes, with any line that the taps have finished."""
    lines: list[NotesLine]
    fault: NotesFault | None
    asking: tuple[str, int] | None
    """What to ask the user for, and the seat or rack that it is about. It is null when the game is over."""
    taps: list[str]
    """The taps of the line that is not finished yet."""
    offered: list[str]
    """The taps that can come next."""
    odds: OddsJson | None
    """It is null until the deal is complete."""
