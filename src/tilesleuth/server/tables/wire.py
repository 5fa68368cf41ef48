"""The JSON of the tables' routes, and the state that their sockets send. Seats count from 0."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from tilesleuth.core.faults import FaultJson
from tilesleuth.core.outcome import Reason
from tilesleuth.games import EventJson, GameName, PositionJson
from tilesleuth.server.tables.commands.seating import Clock, Name
from tilesleuth.server.tables.members import Cause, Departure, Difficulty
from tilesleuth.server.tables.table import Absence, Origin, Status
from tilesleuth.server.wire import Incoming, Text

Token = Annotated[str, Field(pattern="^[A-Za-z0-9_-]{32,200}$")]


class NewTable(Incoming):
    game: Text
    name: Name = ""
    rules: Text = "standard"
    clock: Clock | None = None
    """Seconds for each move."""
    absence: Absence = "bot"
    """For a rated table, the default is ``forfeit``."""
    rated: bool = False
    public: bool = False
    """Whether the table is listed for strangers. This and ``rated`` need a player's token."""
    bots: list[Difficulty] = Field([], max_length=4)
    start: bool = False
    token: Token | None = None
    """A random secret of your own to be the seat's token. A repeated request then gives the same table."""


class NewSharedTable(Incoming):
    game: Text
    names: list[Name] = Field(min_length=2, max_length=5)
    """One for each person. The bots sit after them."""
    rules: Text = "standard"
    bots: list[Difficulty] = Field([], max_length=3)
    coach: bool = False
    """Whether the coach is allowed."""
    secret: Token | None = None
    """A random secret of your own. The request can then be repeated."""


class RulesCheck(Incoming):
    game: Text
    rules: Text
    players: int


class NewSeat(Incoming):
    name: Name = ""
    token: Token | None = None
    """A random secret of your own to be the seat's token. The request can then be repeated."""


class NewTransfer(Incoming):
    """An empty object. The seat is named by its token, in the ``Authorization`` header."""


class TransferClaim(Incoming):
    secret: Text
    """From the link."""
    token: Token | None = None
    """A random secret of your own to be the seat's new token. The request can then be repeated."""


class Lookup(Incoming):
    tables: list[Annotated[str, Field(max_length=20)]] = Field(max_length=100)


class GameInfo(TypedDict):
    """What can be chosen for a table of one game."""

    players: list[int]
    usual_players: int
    presets: list[str]
    preset_options: dict[str, dict[str, str]]
    options: dict[str, list[str]]
    """Each option's values, with the standard one first."""


class HeldSeat(TypedDict):
    """A seat that has just been taken."""

    code: str
    token: str
    """Whoever has it holds the seat. It is given only this once. A player who had a seat gets their own token."""
    key: int


class SharedSeat(TypedDict):
    key: int
    token: str


class SharedSeats(TypedDict):
    """The seats of all the people at a table that is played on one device."""

    code: str
    seats: list[SharedSeat]


class Transfer(TypedDict):
    """A link that moves something to the browser that claims it. For a seat, it ends in ``#seat=KEY.SECRET``."""

    link: str
    seconds: int
    """For how long it can be claimed."""
    qr: list[str]
    """The link's QR code without a margin, as rows in which 1 is dark and 0 is light."""


class MemberJson(TypedDict):
    """A person or a bot at a table."""

    key: int
    """Names the member in commands. It stays the same when seats are reordered."""
    name: str
    bot: Difficulty | None
    wins: int
    player: str | None
    """The id of the player to whom the seat is tied."""


class ChallengeJson(TypedDict):
    """The player for whom a table waits. The game starts when they take a seat."""

    player: str
    name: str
    declined: bool


class SeatWarning(TypedDict):
    """In so many seconds a bot will stand in for a player, or they will forfeit, as the table's ``absence`` says."""

    cause: Cause
    seconds: float


class Seat(MemberJson):
    """A member, with whether they are there."""

    present: bool
    rematch: bool
    """Whether they have asked for another game."""
    ready: bool
    """Whether a rematch need not wait for them. Asking is not enough, if they have then gone away."""
    clock: float | None
    """The seconds left for their move, while their clock runs."""
    warning: SeatWarning | None
    stand_in: bool
    abort: bool
    """Whether they have voted to abort the game."""
    handed_over: bool
    """Whether a tournament's organiser has given the seat to another device."""
    preparing: bool
    """Whether this seat's bot or stand-in is still being compiled, as it is once after an install."""


class FormerSeat(TypedDict):
    """Someone who had a seat. They can take it again with the same token, unless they are ``removed``."""

    key: int
    name: str
    wins: int
    reason: Departure


class Outcome(TypedDict):
    """How a game ended, by its own seats."""

    winner: int | None
    places: list[int] | None
    """From 1. Equal places are ties. It is null after an abort."""
    reason: Reason
    assisted: list[int] | None
    """The seats for which a stand-in moved. It is null for a game from before that was recorded."""


class RatingChange(TypedDict):
    before: int
    after: int
    provisional: bool
    """Whether the rating after the game still rests on few games."""


class GamePlayer(TypedDict):
    """Who had a seat in a finished game, and how they did."""

    key: int
    name: str
    bot: Difficulty | None
    place: int | None
    assisted: bool | None
    """Whether a stand-in moved for them. This and ``coached`` are null where that was not recorded."""
    coached: bool | None
    """Whether this table's coach advised them."""
    credited: bool
    """Whether the game counts in their ``wins``. A win that a stand-in finished does not."""
    player: str | None
    rating: RatingChange | None
    """It is null unless the game was rated. A bot's does not change."""
    accuracy: float | None
    """From 0 to 1, once their review has been asked for."""


class GameResult(TypedDict):
    """A finished game, with the rules and the players that it had."""

    id: str
    """Names the game in public, without giving its table away."""
    rated: bool
    number: int
    game: GameName
    rules: str
    options: dict[str, str]
    started: float | None
    """In seconds since 1970. This and ``ended`` are null where they were not recorded."""
    ended: float | None
    outcome: Outcome
    players: list[GamePlayer]


class GameResults(TypedDict):
    games: list[GameResult]


class Summary(TypedDict):
    """A table in short, for a list."""

    code: str
    game: GameName
    status: Status
    number: int
    waiting: list[int]
    """The keys of the members who have a move to make."""
    updated: float
    """When the table last changed, in seconds since 1970."""
    seats: list[MemberJson]
    rules: str
    rated: bool
    clock: int | None
    origin: Origin
    challenge: ChallengeJson | None
    result: GameResult | None
    """That of the present game, once it is over."""


class StandInSpan(TypedDict):
    """The stretch of a game's events in which a stand-in played for a seat."""

    seat: int
    start: int
    end: int | None
    """The number of events when the player next moved. It is null if they have not."""


class RulesVerdict(TypedDict):
    conflict: FaultJson | None


class Overview(TypedDict):
    """The part of a state that is about the table and its seats. After a game, these are the next game's."""

    type: Literal["state"]
    code: str
    game: GameName
    rules: str
    options: dict[str, str]
    conflict: FaultJson | None
    """Why the rules cannot be dealt to the seats, or to the fewest that a game needs. No game can start then."""
    clock: int | None
    """Seconds for each move."""
    absence: Absence
    coach: bool
    """Whether the host allows the coach."""
    coach_allowed: bool
    """Whether the coach can be asked. A lone person among bots always can."""
    coach_preparing: bool
    """Whether the coach or its hint is still being compiled, as it is once after an install."""
    shared: bool
    """Whether all the people play on one device, which they pass round."""
    rated: bool
    """Whether the table's games are meant to be rated."""
    game_rated: bool
    """Whether the present game is. Using the coach makes it unrated."""
    can_abort: bool
    public: bool
    """Whether the table is listed for strangers."""
    origin: Origin
    tournament: str | None
    """The code of the tournament that made it."""
    paused: bool
    """Whether that tournament's organiser has stopped the clocks."""
    challenge: ChallengeJson | None
    number: int
    """Which game of this table it is, from 1. It is 0 before the first."""
    you: int | None
    """The receiver's seat, or null for a spectator."""
    host: int | None
    host_passes_in: float | None
    """The seconds until the host's role passes on, while the host is away."""
    seats: list[Seat]
    former: list[FormerSeat]
    outcome: Outcome | None
    """It is null until the present game is over."""
    result: GameResult | None


Log = TypedDict("Log", {"from": int, "events": list[EventJson]})


class WaitingState(Overview):
    """A table before its first game."""

    status: Literal["waiting"]
    version: int
    """Counts the table's changes."""


class GameState(Overview):
    """A table with a game, as one seat or a spectator may know it."""

    status: Literal["playing", "over"]
    version: int
    """Counts the table's changes."""
    viewer: int | None
    """The seat of this game whose view the state shows. It differs from ``you`` only once the game is over."""
    stand_ins: list[StandInSpan]
    step: int | None
    """The number of the receiver's present decision, which a move must name."""
    legal: Sequence[str]
    position: PositionJson
    """Once the game is over, it shows every tile."""
    log: Log
    """The game's events from the index ``from`` on. A socket is sent each of them once."""


TableState: TypeAlias = WaitingState | GameState


class Frames(TypedDict):
    """A game, event by event."""

    dealt: int
    """The index of the event that completes the deal."""
    events: list[EventJson]
    positions: list[PositionJson]
    """The position after each event."""
    stand_ins: list[StandInSpan]


class Replay(Frames):
    """A finished game, event by event."""

    seat: int | None
    """The seat whose knowledge it shows, if it shows a player's."""
    result: GameResult
