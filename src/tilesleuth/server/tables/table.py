"""A table: who sits at it, its rules and its game. It knows nothing of time, sockets or storage."""

from __future__ import annotations

import secrets
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeAlias

from tilesleuth.core.game import AnyGame
from tilesleuth.core.rules import Rules
from tilesleuth.core.state import shallow_copy
from tilesleuth.games import RegisteredKind
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.tables.tokens import hash_token

Status: TypeAlias = Literal["waiting", "playing", "over"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard"]

BOT_LEVELS: dict[Difficulty, str] = {"easy": "novice", "medium": "baseline", "hard": "master"}
"""The built-in bot behind each difficulty."""


@dataclass
class Member:
    """A person or a bot at a table. Its fields are stored as they are, so changing them needs a migration.

    Two members are equal if they differ only in the bookkeeping that changes with every command.
    """

    key: int
    """Names the member. Unlike the seat, it stays the same when seats are reordered."""
    name: str = ""
    bot: Difficulty | None = None
    token_hash: str | None = None
    wins: int = 0
    step: int = field(default=0, compare=False)
    """Numbers this member's decisions. A move names its step, so it can count only once."""
    done: tuple[str, ...] = field(default=(), compare=False)
    """The ids of the latest commands that were carried out."""
    rematch: bool = False


class TableCommand(Protocol):
    """Anything that changes a table, whether a person, a bot or the server asks for it."""

    def carry_out(self, table: Table) -> bool:
        """Edit the table, or raise `RefusalError`. Returns false if there was nothing to do."""


class Change(NamedTuple):
    """What a command changed. It is found by comparing the tables, so no field can be overlooked."""

    table: Table
    """The table after the command."""
    overview: bool
    """Whether the status, a setting or anything about a seat is different."""
    game: bool
    """Whether a game has started or moved on."""


@dataclass
class Table:
    """A table that is in use is never edited: `apply` makes the next version of it.

    The methods below `apply` edit in place, and are for commands to call on the copy that they are given.
    """

    code: str
    kind: RegisteredKind
    rules: Rules
    clock: int | None = None
    """Seconds for each move."""
    members: list[Member] = field(default_factory=list)
    """In the order of the seats."""
    next_key: int = 0
    number: int = 0
    """Counts the games that have started, so it is the number of the present one."""
    game: AnyGame | None = field(default=None, compare=False)
    """Versions of a table share their game until one of them makes a move."""
    version: int = field(default=0, compare=False)
    """Counts the changes that have been stored."""
    coach: bool = False
    """Whether the host allows the coach."""

    @property
    def status(self) -> Status:
        return "waiting" if self.game is None else "over" if self.game.over else "playing"

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.bot]

    @property
    def coach_allowed(self) -> bool:
        """Someone who plays only against bots needs nobody's leave."""
        return self.coach or len(self.people) == 1

    @property
    def host(self) -> int | None:
        """The key of the person who has been here longest."""
        return min((person.key for person in self.people), default=None)

    @property
    def waiting(self) -> list[Member]:
        """The members who have a move to make."""
        return [self.members[seat] for seat in self.game.waiting] if self.game else []

    def seat_of(self, key: int | None) -> int | None:
        for seat, member in enumerate(self.members):
            if member.key == key:
                return seat
        return None

    def member(self, key: int | None) -> Member:
        """The member with a key. Anyone else, such as a spectator, is refused."""
        if (seat := self.seat_of(key)) is None:
            raise RefusalError("not_seated", "only someone with a seat at this table can do that")
        return self.members[seat]

    def key_for(self, token: str) -> int:
        """The key of the person who holds a token. Any other token is refused."""
        wanted = hash_token(token)
        for person in self.people:
            if secrets.compare_digest(person.token_hash or "", wanted):
                return person.key
        raise RefusalError("bad_token", "that token holds no seat at this table")

    def apply(self, command: TableCommand) -> Change | None:
        """Carry out a command on a copy, and return that with what is different in it. This table stays as it is.

        Returns ``None`` if the command had nothing to do. Raises `RefusalError` if it is not allowed.
        """
        after = shallow_copy(self)
        after.members = [shallow_copy(member) for member in self.members]
        if not command.carry_out(after):
            return None
        after.version += 1
        return Change(after, after != self or after.status != self.status, after.game is not self.game)

    def check_waiting(self) -> None:
        if self.game is not None:
            raise RefusalError("started", "the game has started")

    def join(self, name: str, token: str) -> None:
        self._add(Member(self.next_key, name, token_hash=hash_token(token)))

    def add_bot(self, level: Difficulty) -> None:
        self._add(Member(self.next_key, bot=level))

    def _add(self, member: Member) -> None:
        self.check_waiting()
        if len(self.members) == self.kind.rules.PLAYERS[-1]:
            raise RefusalError("full", f"{self.kind.title} takes at most {len(self.members)} players")
        self.members.append(member)
        self.next_key += 1

    def start(self) -> None:
        """Deal the next game."""
        if len(self.members) < self.kind.rules.PLAYERS[0]:
            raise RefusalError("too_few", "add a bot, or wait for another player")
        names = [BOT_LEVELS[member.bot] if member.bot else member.name for member in self.members]
        with refused_as("rules"):
            self.game = self.kind.game(len(self.members), self.rules, names=names, bots_only=False)
        self.number += 1
        for member in self.members:
            member.step += 1
            member.rematch = False

    def play(self, key: int, step: int, move: object, bots_only: bool = False) -> None:
        """Make a member's move, if ``step`` is their present decision. ``bots_only`` is as for `Game`."""
        member = self.member(key)
        if self.game is None or step != member.step:
            raise RefusalError("stale", "that move answers a position that has gone by")
        self.game = self.game.copy()
        self.game.bots_only = bots_only
        with refused_as("illegal"):
            self.game.play(move, self.seat_of(key))
        member.step += 1
        if self.game.winner is not None:
            self.members[self.game.winner].wins += 1
