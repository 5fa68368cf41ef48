"""The JSON of the tournaments' routes, and the state that their sockets send."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field
from typing_extensions import TypedDict

from tilesleuth.games import GameName
from tilesleuth.server.tables.commands.seating import Clock, Name, plain_name
from tilesleuth.server.tables.wire import Token
from tilesleuth.server.tournaments.model import EntryStatus, Phase, Tournament
from tilesleuth.server.wire import Incoming, Text

MOST_ROUNDS = 20

Rounds = Annotated[int, Field(ge=1, le=MOST_ROUNDS)]


class NewTournament(Incoming):
    game: Text
    rules: Text = "standard"
    rounds: Rounds = 3
    table_size: int | None = None
    """The most players at a table. The default is the game's usual number."""
    clock: Clock | None = None
    """Seconds for each move."""
    name: Annotated[str, Field(max_length=60), AfterValidator(plain_name)] = ""
    token: Token | None = None
    """A random secret of your own to be the organiser's token. The request can then be repeated."""


class NewEntry(Incoming):
    name: Name = ""


class EntryChange(Incoming):
    name: Name | None = None
    withdrawn: bool | None = None


class EntryClaim(Incoming):
    secret: Text
    """From the link."""


class NewRound(Incoming):
    round: int | None = Field(None, ge=1)
    """The number that the round is to have. With it, a repeated request starts no further one."""


class TournamentSettings(Incoming):
    """The fields that are left out stay as they are."""

    paused: bool | None = None
    """Whether every clock stands still. A new round sets them going again."""
    open: bool | None = None
    """Whether players can enter by themselves."""
    rounds: Rounds | None = None


class Placing(Incoming):
    places: list[Annotated[int, Field(ge=1, le=5)]] | None = Field(max_length=5)
    """By seat, with equal places for a tie. With null, the game's own result counts again."""


class OrganiserAccess(TypedDict):
    code: str
    token: str
    """Whoever has it is the organiser. It is given only this once."""


class EntryAccess(TypedDict):
    code: str
    entry: int


class TournamentTable(TypedDict):
    round: int
    number: int
    """From 1 in each round."""
    code: str
    players: list[str | None]
    """Their ids, by seat. That of a deleted player is null."""
    entries: list[int]
    places: list[int] | None
    """It is null while the game is open."""
    corrected: bool
    """Whether the organiser has given the places."""
    forfeited: list[int]
    """The seats that get no points, since they stayed away, ran out of time or dropped out."""
    aborted: bool
    """Whether the game has ended with no result of its own, since it was settled or nobody came."""


class StandingJson(TypedDict):
    id: str | None
    """The player's. It is null for an entry that nobody has claimed yet, and for a deleted player."""
    entry: int
    name: str
    status: EntryStatus
    place: int
    points: float
    opposition: float
    """The first tie-break: the mean points of those whom they have played."""
    wins: int
    """The second tie-break: their first places."""
    by_round: list[float | None]
    """Their points in each round so far."""


class TournamentJson(TypedDict):
    code: str
    name: str
    game: GameName
    rules: str
    options: dict[str, str]
    rounds: int
    table_size: int
    clock: int | None
    round: int
    """It is 0 before the first."""
    phase: Phase
    paused: bool
    open: bool
    tables: list[TournamentTable]
    """Those of this round."""
    bye: int | None
    """The entry that sits this round out."""
    standings: list[StandingJson]


class TournamentState(TournamentJson):
    type: Literal["state"]
    organiser: bool
    """Whether the hello's token is the organiser's."""


class TournamentTables(TypedDict):
    tables: list[TournamentTable]


def tables_json(tournament: Tournament, since_round: int) -> list[TournamentTable]:
    players = {one.number: one.player for one in tournament.entries}
    return [
        {
            "round": one.round,
            "number": one.number,
            "code": one.code,
            "players": [players[number] for number in one.entries],
            "entries": list(one.entries),
            "places": list(one.places) if one.places else None,
            "corrected": one.corrected,
            "forfeited": list(one.forfeited),
            "aborted": one.aborted,
        }
        for one in tournament.meetings
        if one.code and one.round >= since_round
    ]


def tournament_json(tournament: Tournament) -> TournamentJson:
    rounds = range(1, tournament.round + 1)
    byes = [
        one.entries[0] for one in tournament.meetings if one.code is None and one.round == tournament.round
    ]
    return {
        "code": tournament.code,
        "name": tournament.name,
        "game": tournament.rules.GAME,
        "rules": str(tournament.rules),
        "options": tournament.rules.options(),
        "rounds": tournament.rounds,
        "table_size": tournament.table_size,
        "clock": tournament.clock,
        "round": tournament.round,
        "phase": tournament.phase,
        "paused": tournament.paused,
        "open": tournament.is_open,
        "tables": tables_json(tournament, tournament.round),
        "bye": byes[0] if byes else None,
        "standings": [
            {
                "id": one.entry.player,
                "entry": one.entry.number,
                "name": one.entry.name,
                "status": one.entry.status,
                "place": one.place,
                "points": float(one.points),
                "opposition": float(one.opposition),
                "wins": one.wins,
                "by_round": [
                    float(one.by_round[number]) if number in one.by_round else None for number in rounds
                ],
            }
            for one in tournament.standings()
        ],
    }
