"""A review as JSON. docs/study.md describes it."""

from dataclasses import asdict
from typing import NotRequired, cast

from typing_extensions import TypedDict

from tilesleuth.core.rules import GameName
from tilesleuth.study.review.decision import Decision, Verdict


class ReviewDecision(TypedDict):
    """One choice that the player made, judged by what they knew at the time."""

    at: int
    """The index of the last event that the player had seen."""
    move: str
    best: str
    """The move that the review prefers. It may be the same move, and is never one that the review would fault."""
    verdict: Verdict
    estimate: bool
    """False only if the best move is a guess or a call that is certain."""
    chance: float | None
    """The chance that the guess or call was right. For a penalty tile, the chance that an onlooker names it."""
    best_chance: float | None
    """The highest such chance that any move had."""
    hit: bool | None
    """Whether the guess or call was right. Null for other moves."""
    cost: float
    """For a fault its loss, and else 0. It serves to rank the faults."""
    win: float | None
    """The chance of winning with this move, before its result was known. Null if only the odds judged it."""
    loss: float | None
    """How much higher that chance was with the best move."""
    margin: float | None
    """The half-width of a 95% interval for the loss. A loss within it is no fault."""


class ReviewPoint(TypedDict):
    """How much was known after one event."""

    at: int
    """The index of the event."""
    known: float
    """The chance of the likeliest call, or the mean over the others' hidden tiles of the likeliest value's chance."""
    exposed: NotRequired[float]
    """In Da Vinci Code, the mean chance that an onlooker names one of the player's own hidden tiles."""


class ReviewWait(TypedDict):
    """A rack in Code 777 whose code became certain, and how long the player kept it after that."""

    at: int
    """The index of the answer that made the code certain."""
    card: int
    """How many cards had been read by then."""
    waited: int
    """How many more cards were answered before the rack was replaced or the record ended."""


class Review(TypedDict):
    """A review of one player's game, made only from what that player knew at each point."""

    game: GameName
    seat: str
    """The player's label, such as "P1"."""
    decisions: list[ReviewDecision]
    moments: list[int]
    """The indices of up to three decisions that mattered most."""
    hits: int
    """How many of the player's guesses or calls were right."""
    expected_hits: float
    """The sum of their chances. Luck is the difference between the hits and this."""
    best_expected_hits: float
    """What that sum would have been with the likeliest guess or call each time."""
    accuracy: float | None
    """From 0 to 1, which means no fault. Null if no decision was analysed."""
    final_win: float | None
    """The chance of winning where the record ends: 1 or 0 if the game is over. Null if it was not analysed."""
    course: list[ReviewPoint]
    waits: list[ReviewWait]


def decision_json(decision: Decision) -> ReviewDecision:
    return cast(ReviewDecision, asdict(decision))
