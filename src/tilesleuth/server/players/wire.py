"""The JSON of the players' routes, and the state that a player's socket sends. Times are in seconds since 1970."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from tilesleuth.games import GameName
from tilesleuth.server.tables.commands.seating import Clock, Name
from tilesleuth.server.tables.holdings import Stage
from tilesleuth.server.tables.members import Difficulty
from tilesleuth.server.tables.wire import GameResult, Token
from tilesleuth.server.wire import Incoming, Text

PlayerToken = Annotated[str, Field(pattern=r"^player\.[A-Za-z0-9_-]{32,150}$")]
PuzzleGrade = Literal["easy", "medium", "hard", "move"]


class NewDevice(Incoming):
    device: Name = ""
    """What to call this device in the player's list."""
    token: PlayerToken | None = None
    """A random secret of your own to be the token, after ``player.``. The request can then be repeated."""


class NewPlayer(NewDevice):
    name: Name = ""


class LinkClaim(NewDevice):
    code: Text
    """A link's code, or a recovery code."""


class PlayerSettings(Incoming):
    """The fields that are left out stay as they are."""

    name: Name | None = None
    listed: bool | None = None
    """Whether the player may be on the leaderboard."""
    takes_challenges: bool | None = None


class SeatProof(Incoming):
    code: Annotated[str, Field(max_length=20)]
    token: Text


class OwnedSeats(Incoming):
    seats: list[SeatProof] = Field(max_length=20)


class PuzzleReport(Incoming):
    game: GameName
    grade: PuzzleGrade
    seed: int = Field(ge=0, le=10**15)
    """For a puzzle that asks for the best move, its number."""
    solved: bool
    first_try: bool | None = None
    """Whether the first answer was right, with no hint. Only a puzzle's first report counts for the rating."""
    on_its_day: bool = False
    """Whether it was that day's daily puzzle when it was solved."""


class NewChallenge(Incoming):
    player: Annotated[str, Field(pattern="^[0-9a-z]{1,16}$")]
    game: Text
    rules: Text = "standard"
    rated: bool = False
    clock: Clock | None = None
    token: Token | None = None
    """As for a new table."""


class PlayerAccess(TypedDict):
    id: str
    token: str
    """This device's. It goes in ``Authorization: Bearer``, and is given only this once."""


class RatingJson(TypedDict):
    rating: int
    deviation: int
    """The standard deviation of the estimate."""
    games: int
    provisional: bool


class Account(TypedDict):
    """A player, as they see themselves."""

    id: str
    name: str
    ratings: dict[str, RatingJson]
    """By game."""
    listed: bool
    takes_challenges: bool
    has_recovery_code: bool


class Device(TypedDict):
    id: str
    label: str
    created: float
    seen: float
    """When it last opened the player's socket, to the hour."""
    this: bool
    """Whether it is the one that asks."""


class Devices(TypedDict):
    devices: list[Device]


class DeviceLink(TypedDict):
    """A way to bring the player to another device. It works once."""

    code: str
    link: str
    seconds: int
    """For how long it works."""
    qr: list[str]
    """The link's QR code without a margin, as rows in which 1 is dark and 0 is light."""


class RecoveryCode(TypedDict):
    code: str


class Done(TypedDict):
    ok: Literal[True]


class PlayedGame(GameResult):
    seat: int
    """The player's."""
    has_record: bool
    """It is false once the host's limit on finished tables has deleted the moves."""


class OwnGame(PlayedGame):
    code: str


class PlayedGames(TypedDict):
    games: list[PlayedGame]
    next: str | None
    """The value of ``before`` that gives the next page, if there is one."""


class OwnGames(TypedDict):
    games: list[OwnGame]
    next: str | None
    """The value of ``before`` that gives the next page, if there is one."""


class CurvePoint(TypedDict):
    result: str
    """The game's public id."""
    ended: float
    value: float


class Curves(TypedDict):
    """A player's course in one game, oldest first."""

    start: int | None
    """The rating before the first of ``ratings``."""
    ratings: list[CurvePoint]
    accuracies: list[CurvePoint]
    """From 0 to 1, for the games that have been reviewed."""


class HeadToHead(TypedDict):
    """A score against another player, or against the bots of one difficulty."""

    id: str | None
    name: str
    bot: Difficulty | None
    wins: int
    ties: int
    losses: int


class SolvedPuzzle(TypedDict):
    game: GameName
    grade: PuzzleGrade
    seed: int


class PuzzleRecord(TypedDict):
    rating: RatingJson
    solved: int
    streak: int
    """The days in a row, in UTC and up to today or yesterday, on which a daily puzzle was solved."""
    solved_today: bool
    latest: list[SolvedPuzzle]


class Profile(TypedDict):
    """A player, as anyone may see them."""

    id: str
    name: str
    created: float
    ratings: dict[str, RatingJson]
    curves: dict[str, Curves]
    played: int
    won: int
    rivals: list[HeadToHead]
    puzzles: PuzzleRecord
    yours: HeadToHead | None
    """The score of the player who asks against this one, if they have met."""
    can_challenge: bool


class Leader(TypedDict):
    id: str
    name: str
    rating: int
    games: int


class Leaderboard(TypedDict):
    players: list[Leader]
    provisional_games: int
    """How many rated games it takes to be listed."""


class SeatRating(TypedDict):
    key: int
    rating: int
    provisional: bool


class SeatRatings(TypedDict):
    seats: list[SeatRating]


class ServerInfo(TypedDict):
    strangers: bool
    """Whether there are quick pairing, lists of tables and a leaderboard."""
    bot_ratings: dict[str, dict[str, float]]
    """By game and difficulty."""


class HeldTable(TypedDict):
    """One of a player's tables. ``/api/summaries`` says more about it."""

    code: str
    key: int | None
    """It is null while they are only challenged."""
    stage: Stage
    your_move: bool
    version: int
    tournament: str | None
    """The code of the tournament that made it."""


class PlayerState(TypedDict):
    type: Literal["state"]
    id: str
    ids: list[str]
    """Also those of the players who were merged into this one. A seat's ``player`` can be any of them."""
    name: str
    tables: list[HeldTable]
