"""The JSON of the analysis board's routes."""

from pydantic import Field

from tilesleuth.games import OddsJson
from tilesleuth.server.study.wire import Moment
from tilesleuth.server.tables.members import Difficulty
from tilesleuth.server.wire import Incoming, Text
from tilesleuth.study.board.play_on import MOST_MOVES
from tilesleuth.study.board.position import Passed


class PositionRequest(Incoming):
    record: str
    """The position is the one at its end."""
    seat: Text = "P1"
    """Whose knowledge counts, if the record is a full one."""
    passed: Passed = None
    """In Code 777, the last decision that the seat has passed since the last line."""


class BoardRequest(PositionRequest):
    move: Text | None = None
    """A legal move of the seat's, whose outcome is being chosen."""
    taps: list[Text] = Field([], max_length=16)
    """The taps so far towards that outcome, or without a move towards any next line."""


class ChancesRequest(PositionRequest):
    move: Text | None = None
    """A legal move to judge in place of the usual ones."""
    effort: int = Field(100, ge=1, le=100)
    """Less is quicker, and gives wider margins."""


class PlayOnRequest(PositionRequest):
    seed: int = Field(ge=0, le=10**15)
    """It decides the hidden tiles, the cards and the bots' choices."""
    difficulty: Difficulty
    moves: list[Text] = Field([], max_length=MOST_MOVES)
    """All the seat's moves since the position."""


class BoardMoment(Moment):
    """A position on the analysis board."""

    record: str
    """The seat's record: a header, an empty line, and a line for each of ``events``."""
    opening: int | None
    """How many of the events are the deal. It is null until the deal is complete."""
    legal: list[str]
    """The seat's moves, if it has something to decide."""


class BoardAnswer(BoardMoment):
    """A position, after any line or pass that the request has finished, and the ways to go on from it."""

    passed: Passed
    move: str | None
    taps: list[str]
    offered: list[str]
    """The taps that can come next."""
    refused: bool
    """Whether one of the request's taps did not fit. It is left out, with those after it."""
    asking: tuple[str, int] | None
    """The kind of line that comes next, and the seat or rack that it is about. It is null when the game is over."""
    playable: bool
    """Whether the tiles are dealt, the game is open, and the seat is still in it."""
    odds: OddsJson | None
    """It is null until the deal is complete."""
