"""The JSON of the lobby, and the commands of its socket."""

from typing import Literal

from typing_extensions import TypedDict

from tilesleuth.server.sockets.protocol import Command
from tilesleuth.server.tables.wire import Summary
from tilesleuth.server.wire import Text


class SeekGame(Command):
    """Wait for a rated game, for as long as this socket stays open. It replaces the socket's earlier seek."""

    type: Literal["seek"]
    game: Text
    rules: Text = "standard"
    """A preset."""
    players: int = 2


class CancelSeek(Command):
    """Stop waiting. If it came too late, the state before its answer has the table."""

    type: Literal["cancel"]


class PoolJson(TypedDict):
    game: str
    rules: str
    players: int


class WaitingPool(PoolJson):
    count: int
    """How many players wait for such a game."""


class Lobby(TypedDict):
    waiting: list[WaitingPool]
    open: list[Summary]
    """Public tables that have a free seat."""
    live: list[Summary]
    """Public games that are being played."""


class LobbyState(Lobby):
    type: Literal["state"]
    seeking: PoolJson | None
    """What this socket waits for."""
    table: str | None
    """The code of the table that its last seek has got. The player's token holds a seat there."""
    full: bool
    """Whether the server's limit on tables keeps seekers waiting."""
