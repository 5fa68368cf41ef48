"""The JSON of the tables' routes, and the state that their sockets send. Seats count from 0."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from pydantic import Field
from typing_extensions import TypedDict

from tilesleuth.games import EventJson, GameName, PositionJson
from tilesleuth.server.tables.attendance import Cause
from tilesleuth.server.tables.commands import Clock, Name
from tilesleuth.server.tables.table import Difficulty, Status
from tilesleuth.server.wire import Incoming, Text, documented


class NewTable(Incoming):
    game: Text
    name: Name = ""
    rules: Text = "standard"
    clock: Clock | None = None
    """Seconds for each move."""
    bots: list[Difficulty] = Field([], max_length=4)
    start: bool = False


class NewSeat(Incoming):
    name: Name = ""
    token: Annotated[str, Field(pattern="^[A-Za-z0-9_-]{32,200}$")] | None = None
    """A random secret of your own to be the seat's token. The request can then be repeated."""


class Lookup(Incoming):
    tables: list[Annotated[str, Field(max_length=20)]] = Field(max_length=100)


@documented
class GameInfo(TypedDict):
    """What can be chosen for a table of one game."""

    players: list[int]
    usual_players: int
    presets: list[str]
    preset_options: dict[str, dict[str, str]]
    options: dict[str, list[str]]
    """Each option's values, with the standard one first."""


@documented
class HeldSeat(TypedDict):
    """A seat that has just been taken."""

    code: str
    token: str
    """Whoever has it holds the seat. It is given only this once."""
    key: int


@documented
class Invitation(TypedDict):
    link: str
    local_only: bool
    """Whether the link works only on the server's own machine."""


@documented
class MemberJson(TypedDict):
    """A person or a bot at a table."""

    key: int
    """Names the member in commands. It stays the same when seats are reordered."""
    name: str
    bot: Difficulty | None
    wins: int


@documented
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


class SeatWarning(TypedDict):
    """A bot will stand in for a player in so many seconds."""

    cause: Cause
    seconds: float


@documented
class Seat(MemberJson):
    """A member, with whether they are there."""

    present: bool
    rematch: bool
    """Whether they have asked for another game."""
    clock: float | None
    """The seconds left for their move, while their clock runs."""
    warning: SeatWarning | None
    stand_in: bool


@documented
class Overview(TypedDict):
    """The part of a state that is about the table and its seats."""

    type: Literal["state"]
    code: str
    game: GameName
    rules: str
    options: dict[str, str]
    clock: int | None
    """Seconds for each move."""
    coach: bool
    """Whether the host allows the coach."""
    coach_allowed: bool
    """Whether the coach can be asked. A lone person among bots always can."""
    number: int
    """Which game of this table it is, from 1. It is 0 before the first."""
    you: int | None
    """The receiver's seat, or null for a spectator."""
    host: int | None
    seats: list[Seat]


Log = TypedDict("Log", {"from": int, "events": list[EventJson]})


@documented
class WaitingState(Overview):
    """A table before its first game."""

    status: Literal["waiting"]
    version: int
    """Counts the table's changes."""


@documented
class GameState(Overview):
    """A table with a game, as one seat or a spectator may know it."""

    status: Literal["playing", "over"]
    version: int
    """Counts the table's changes."""
    step: int | None
    """The number of the receiver's present decision, which a move must name."""
    legal: Sequence[str]
    position: PositionJson
    """Once the game is over, it shows every tile."""
    log: Log
    """The game's events from the index ``from`` on. A socket is sent each of them once."""


TableState: TypeAlias = WaitingState | GameState


@documented
class Frames(TypedDict):
    """A game, event by event."""

    dealt: int
    """The index of the event that completes the deal."""
    events: list[EventJson]
    positions: list[PositionJson]
    """The position after each event."""


@documented
class Replay(Frames):
    """A finished game, event by event."""

    seat: int | None
    """The seat whose knowledge it shows, if it shows a player's."""
