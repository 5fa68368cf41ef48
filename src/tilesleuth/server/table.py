"""A table: who sits at it, its rules and its game. It knows nothing of time, sockets or storage."""

from __future__ import annotations

import hashlib
import secrets
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal

from tilesleuth.core.game import AnyGame
from tilesleuth.core.kind import GameKind
from tilesleuth.core.rules import Rules
from tilesleuth.core.state import copy_with_lists
from tilesleuth.server import messages
from tilesleuth.server.messages import Difficulty
from tilesleuth.server.refusal import RefusalError, refused_as

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""None that is mistaken for another."""
MOST_EVENTS = 10_000
"""People could play Code 777 for ever, and a record must stay small enough to be read again."""
REMEMBERED_COMMANDS = 32
REMEMBERED_MOVES = 4
"""Fewer will do, since a move's step keeps it from counting twice, and earlier commands no longer apply."""


def new_code() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(6))


def new_token() -> str:
    return secrets.token_urlsafe(24)


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def level_of(kind: GameKind, difficulty: Difficulty) -> str:
    return {"easy": "novice", "medium": "baseline", "hard": "master"}[difficulty]


@dataclass
class Member:
    """A person or a bot. Its fields are stored as they are, so changing them needs a migration."""

    key: int
    """Stays the same when seats are reordered."""
    name: str = ""
    bot: Difficulty | None = None
    token_hash: str | None = None
    wins: int = 0
    step: int = 0
    """Numbers this member's decisions. A move names its step, so it can count only once."""
    done: tuple[str, ...] = ()
    """The ids of the latest commands that were carried out."""
    rematch: bool = False


@dataclass
class Table:
    code: str
    kind: GameKind
    rules: Rules
    clock: int | None = None
    members: list[Member] = field(default_factory=list)
    """In the order of the seats."""
    next_key: int = 0
    number: int = 0
    """Of the present game, from 1."""
    game: AnyGame | None = None
    version: int = 0
    """Counts the changes that have been stored."""
    coach: bool = False
    """The host's choice."""

    def draft(self) -> Table:
        """A copy to make the next change in."""
        twin = copy_with_lists(self)
        twin.members = [Member(*vars(member).values()) for member in self.members]
        twin.game = self.game and self.game._draft()
        return twin

    def succeed(self, original: Table) -> None:
        """This draft takes the original's place."""
        if self.game and original.game and self.number == original.number:
            self.game._succeed(original.game)

    @property
    def status(self) -> Literal["waiting", "playing", "over"]:
        return "waiting" if self.game is None else "over" if self.game.over else "playing"

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.bot]

    @property
    def coach_allowed(self) -> bool:
        return self.coach or len(self.people) == 1

    @property
    def host(self) -> int | None:
        """The key of the person who has been here longest."""
        return min((person.key for person in self.people), default=None)

    @property
    def waiting(self) -> list[Member]:
        return [self.members[seat] for seat in self.game.waiting] if self.game else []

    def seat_of(self, key: int | None) -> int | None:
        for seat, member in enumerate(self.members):
            if member.key == key:
                return seat
        return None

    def member(self, key: int | None) -> Member:
        if (seat := self.seat_of(key)) is None:
            raise RefusalError("not_seated", "only someone with a seat at this table can do that")
        return self.members[seat]

    def key_for(self, token: str) -> int:
        wanted = hash_token(token)
        for person in self.people:
            if secrets.compare_digest(person.token_hash or "", wanted):
                return person.key
        raise RefusalError("bad_token", "that token holds no seat at this table")

    def join(self, name: str, token: str) -> None:
        self._add(Member(self.next_key, name, token_hash=hash_token(token)))

    def add_bot(self, level: Difficulty) -> None:
        self._add(Member(self.next_key, bot=level))

    def _add(self, member: Member) -> None:
        self._check_waiting()
        if len(self.members) == self.kind.rules.PLAYERS[-1]:
            raise RefusalError("full", f"{self.kind.title} takes at most {len(self.members)} players")
        self.members.append(member)
        self.next_key += 1

    def _check_waiting(self) -> None:
        if self.game is not None:
            raise RefusalError("started", "the game has started")

    def start(self) -> None:
        if len(self.members) < self.kind.rules.PLAYERS[0]:
            raise RefusalError("too_few", "add a bot, or wait for another player")
        names = [level_of(self.kind, member.bot) if member.bot else member.name for member in self.members]
        with refused_as("rules"):
            self.game = self.kind.game(len(self.members), self.rules, names=names, bots_only=False)
        self.number += 1
        for member in self.members:
            member.step += 1
            member.rematch = False

    def play(self, key: int, step: int, move: object, bots_only: bool = False) -> None:
        member = self.member(key)
        if self.game is None or step != member.step:
            raise RefusalError("stale", "that move answers a position that has gone by")
        self.game.bots_only = bots_only
        with refused_as("illegal"):
            self.game.play(move, self.seat_of(key))
        member.step += 1
        if self.game.winner is not None:
            self.members[self.game.winner].wins += 1

    def obey(self, key: int, command: messages.AnyCommand, present: Collection[int]) -> None:
        member = self.member(key)
        if command.type == "move":
            if self.game and len(self.game._state.events) >= MOST_EVENTS:
                raise RefusalError("too_long", f"a game takes at most {MOST_EVENTS:,} events")
            member.done = (*member.done[1 - REMEMBERED_MOVES :], command.id)
            self.play(key, command.step, command.move)
            return
        member.done = (*member.done[1 - REMEMBERED_COMMANDS :], command.id)
        match command:
            case messages.Rematch():
                if self.status != "over" or command.number != self.number:
                    raise RefusalError("stale", "that is not the game that has just ended")
                member.rematch = True
                needed = [p for p in self.people if p.key in present or not command.without_absent]
                if all(person.rematch for person in needed):
                    self.start()
            case messages.Back():
                pass
            case messages.Rename():
                self._check_waiting()
                member.name = command.name
            case messages.Remove() if command.key == key:
                self._check_waiting()
                self.members.remove(member)
            case _:
                self._check_waiting()
                if key != self.host:
                    raise RefusalError("not_host", "only the host can do that")
                self._obey_host(command)

    def _obey_host(self, command: messages.AnyCommand) -> None:
        match command:
            case messages.AddBot():
                self.add_bot(command.level)
            case messages.Remove() | messages.MoveUp():
                if (seat := self.seat_of(command.key)) is None:
                    raise RefusalError("stale", "that player has left the table")
                other = self.members.pop(seat)
                if isinstance(command, messages.MoveUp):
                    self.members.insert(max(0, seat - 1), other)
            case messages.Configure():
                with refused_as("rules"):
                    base = self.rules if command.rules is None else self.kind.rules.parse(command.rules)
                    options = base.options() | command.options
                    self.rules = base.parse(" ".join(f"{name}={value}" for name, value in options.items()))
                if "clock" in command.model_fields_set:
                    self.clock = command.clock
                if command.coach is not None:
                    self.coach = command.coach
            case messages.Start():
                self.start()
