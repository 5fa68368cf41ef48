"""The people and bots at a table. These fields are stored as JSON, so a new one needs a default."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from tilesleuth.server.identity.lookup import Identity

Difficulty: TypeAlias = Literal["easy", "medium", "tricky", "hard"]
Cause: TypeAlias = Literal["left", "clock"]
"""Why a person is warned, or has a stand-in: they lost their connection, or their clock ran out."""
Departure: TypeAlias = Literal["left", "removed", "absent"]
"""How a person lost their seat: they gave it up, the host removed them, or a rematch began while they were away."""

BOT_LEVELS: dict[Difficulty, str] = {
    "easy": "novice",
    "medium": "baseline",
    "tricky": "expert",
    "hard": "master",
}
"""The built-in bot behind each difficulty, weakest first."""
STAND_IN: Difficulty = "medium"


@dataclass
class Member:
    """A person or a bot with a seat.

    Two members are equal if they differ only in the bookkeeping that changes with every command.
    """

    key: int
    """Names the member. Unlike the seat, it stays the same when seats are reordered."""
    name: str = ""
    bot: Difficulty | None = None
    token_hash: str | None = None
    wins: int = 0
    """How many of the table's results credit this member."""
    step: int = field(default=0, compare=False)
    """Numbers this member's decisions. A move names its step, so it can count only once."""
    done: tuple[str, ...] = field(default=(), compare=False)
    """The ids of the latest commands that were carried out."""
    rematch: bool = False
    abort: bool = False
    """Whether they have voted to end the open game with no result."""
    coached: bool = False
    """Whether the coach has advised them in the open game."""
    stand_in: Cause | None = None
    returned_at: int | None = None
    """The step at which they last took over from a stand-in while the table was waiting for them."""
    deadline: float | None = None
    """When their stored clock runs out, by `Uptime`. See `Table.has_stored_clock`."""
    time_left: float | None = None
    """The seconds that were left of it, while the table is paused."""
    transfer_hash: str | None = None
    """The hash of the secret in a link that moves this seat to another browser."""
    transfer_expires: float | None = None
    transfer_device: str | None = None
    """The player's device that made that link. The link ends when the device is removed."""
    shared: bool = False
    """Whether they play on one device with the table's other people, who pass it round."""
    player: str | None = None
    """The id of the player to whom the seat is tied. That player may since have been merged into another."""
    device: str | None = None
    """The player's device that holds the seat's own token. The token ends when the device is removed."""
    handed_over: bool = False
    """Whether the organiser has given the seat to another device during the game."""
    has_moved: bool = False
    """Whether they have made a move in the open game. Only rated tables and those of tournaments keep track of it."""

    @property
    def can_return(self) -> bool:
        """Whether they have a stand-in from whom they may take over. That works once a move, so nobody can stall."""
        return self.stand_in is not None and self.returned_at != self.step

    def tie_to(self, who: Identity | None) -> None:
        """Say whose device holds the seat's token."""
        self.player, self.device = (who.player, who.device) if who else (None, None)

    def has_stand_in(self, is_present: bool) -> bool:
        """Someone who had only lost their connection is back the moment that they connect."""
        return self.stand_in is not None and not (is_present and self.stand_in == "left" and self.can_return)


@dataclass(frozen=True)
class FormerMember:
    """A person who had a seat. With their token they get it back, score and all, unless they were removed."""

    key: int
    name: str
    token_hash: str | None
    wins: int
    reason: Departure
    step: int = 0
    """Their steps go on from here, so that an old move can never count in a later game."""
    player: str | None = None


@dataclass(frozen=True)
class Challenge:
    """A player for whom a table waits. The game starts when they sit down."""

    player: str
    name: str
    declined: bool = False
