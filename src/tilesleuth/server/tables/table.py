"""A table: who sits at it, its rules and its game. It does no I/O, and is handed the time."""

from __future__ import annotations

import secrets
import time
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol, TypeAlias

from tilesleuth.core.game import AnyGame
from tilesleuth.core.rules import Rules
from tilesleuth.core.state import shallow_copy
from tilesleuth.games import RegisteredKind
from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.settings import RATED_ABSENCE
from tilesleuth.server.storage.uptime import Uptime
from tilesleuth.server.tables.members import (
    BOT_LEVELS,
    Challenge,
    Departure,
    Difficulty,
    FormerMember,
    Member,
)
from tilesleuth.server.tables.results import Result, result_of
from tilesleuth.server.tokens import hash_token

Status: TypeAlias = Literal["waiting", "playing", "over"]
Absence: TypeAlias = Literal["bot", "wait", "forfeit"]
"""What happens when someone is away on their move: a bot stands in, the table waits, or they lose."""
Origin: TypeAlias = Literal["host", "pairing", "tournament"]
"""Who made a table. Only one that a host has made can change its people and its settings."""

MOST_EVENTS = 10_000
"""A game ends here. People could play Code 777 for ever, and a record must stay small enough to be read again."""
MOST_FORMER = 30
"""How many former members a table remembers. Those who were removed are the last to be forgotten."""


class NotSeatedError(RefusalError):
    def __init__(self) -> None:
        super().__init__("not_seated", "only someone with a seat at this table can do that")


class Now(NamedTuple):
    wall: float
    """Seconds since 1970."""
    uptime: float
    """The reading of `Uptime`, by which deadlines are set."""

    @classmethod
    def by(cls, uptime: Uptime) -> Now:
        return cls(time.time(), uptime.now())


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
    """Whether a game has started, moved on or ended."""
    before: Table | None = None
    """The table as it was, unless it is new."""

    @property
    def has_result(self) -> bool:
        """Whether this change has ended a game."""
        return self.game and self.table.result is not None


@dataclass
class Table:
    """A table that is in use is never edited: `apply` makes the next version of it.

    The public methods below `apply` edit in place, and are for commands to call on the copy that they are given.
    While a game is open, its seats are those of `members`. Once it is over, the members and the settings are the next
    game's and may change, and `result` says who played.
    """

    code: str
    kind: RegisteredKind
    rules: Rules
    clock: int | None = None
    """Seconds for each move."""
    absence: Absence = "bot"
    coach: bool = False
    """Whether the host allows the coach."""
    members: list[Member] = field(default_factory=list)
    """In the order of the seats."""
    host: int | None = None
    """The host's key, unless no person is left."""
    former: tuple[FormerMember, ...] = ()
    next_key: int = 0
    number: int = 0
    """Counts the games that have started, so it is the number of the present one."""
    game: AnyGame | None = field(default=None, compare=False)
    """Versions of a table share their game until one of them changes it."""
    started: float | None = None
    result: Result | None = None
    """That of the present game, once it is over."""
    version: int = field(default=0, compare=False)
    """Counts the changes that have been stored."""
    rated: bool = False
    """Whether its games are meant to be rated. See `is_game_rated`."""
    public: bool = False
    """Whether it is listed for strangers."""
    origin: Origin = "host"
    challenge: Challenge | None = None
    tournament: str | None = None
    """The code of the tournament that made it."""
    paused: bool = False
    """Whether the organiser has stopped the clocks. Moves can still be made."""

    @property
    def status(self) -> Status:
        return "waiting" if self.game is None else "over" if self.game.over else "playing"

    @property
    def people(self) -> list[Member]:
        return [member for member in self.members if not member.bot]

    @property
    def is_shared(self) -> bool:
        """Whether the people play on one device. Whoever holds it can see every hand, so results prove nothing."""
        return any(member.shared for member in self.members)

    @property
    def coach_allowed(self) -> bool:
        """Someone who plays only against bots needs nobody's leave."""
        return self.coach or len(self.people) == 1

    @property
    def is_game_rated(self) -> bool:
        """Whether the present game counts for ratings, or the first one will. Using the coach makes a game unrated."""
        if self.result:
            return self.result.rated
        return self.rated and not any(member.coached for member in self.members)

    @property
    def can_abort(self) -> bool:
        """Whether the players may still vote to end the open game with no result."""
        if self.tournament:
            return False
        return not (self.is_game_rated and all(member.has_moved for member in self.still_in))

    @property
    def has_stored_clock(self) -> bool:
        """Whether a move has a deadline that passes also while nobody is there, and that loses the game."""
        return self.absence != "bot" and (self.clock is not None or self.is_game_rated)

    @property
    def waiting(self) -> list[Member]:
        """The members who have a move to make."""
        return [self.members[seat] for seat in self.game.waiting] if self.game else []

    @property
    def still_in(self) -> list[Member]:
        """The members who are in the open game, being neither out nor resigned."""
        return [self.members[seat] for seat in self.game.still_in] if self.game and not self.game.over else []

    @property
    def is_too_long(self) -> bool:
        return self.game is not None and not self.game.over and self.game.event_count >= MOST_EVENTS

    def seat_of(self, key: int | None) -> int | None:
        for seat, member in enumerate(self.members):
            if member.key == key:
                return seat
        return None

    def seat_in_game(self, key: int | None) -> int | None:
        """The seat that someone has in the present game. Between games it can differ from `seat_of`."""
        return self.result.seat_of(key) if self.result else self.seat_of(key)

    def member(self, key: int | None) -> Member:
        """The member with a key. Anyone else, such as a spectator, is refused."""
        if (seat := self.seat_of(key)) is None:
            raise NotSeatedError
        return self.members[seat]

    def holder_of(self, token: str) -> Member | None:
        wanted = hash_token(token)
        return next(
            (one for one in self.people if secrets.compare_digest(one.token_hash or "", wanted)), None
        )

    def seat_tied_to(self, ids: Collection[str]) -> Member | None:
        """The member who is tied to one of a player's ids. After a merge there can be two, and the earlier id wins."""
        return next((one for player in ids for one in self.members if one.player == player), None)

    def spoken_for(self, person: Member) -> list[Member]:
        """Those whose vote a person casts: their own, or on a shared device everyone's."""
        return self.people if person.shared else [person]

    def check_not_shared(self) -> None:
        if self.is_shared:
            raise RefusalError(
                "shared", "this table is played on one device, so its people stay and it has no clock"
            )

    def check_not_fixed(self) -> None:
        if self.origin != "host":
            raise RefusalError("fixed", "the server made this table, so its people and its settings stay")

    def check_between_games(self) -> None:
        if self.status == "playing":
            raise RefusalError("started", "the game has started")

    def check_can_start(self) -> None:
        if len(self.members) < self.kind.rules.PLAYERS[0]:
            raise RefusalError("too_few", "add a bot, or wait for another player")
        with refused_as("rules"):
            self.rules.check_deal(len(self.members))

    def apply(self, command: TableCommand, now: Now) -> Change | None:
        """Carry out a command on a copy, and return that with what is different in it. This table stays as it is.

        Returns ``None`` if the command had nothing to do. Raises `RefusalError` if it is not allowed.
        """
        after = shallow_copy(self)
        after.members = [shallow_copy(member) for member in self.members]
        if not command.carry_out(after):
            return None
        if after.number != self.number:
            after.started = now.wall
        after.settle(now)
        after.version += 1
        return Change(after, after != self, after.game is not self.game, self)

    def settle(self, now: Now) -> None:
        """Do what follows from any change. Every way in which a game can end passes through here."""
        if self.game is None or self.result is not None:
            return
        if not self.can_abort:
            for member in self.members:
                member.abort = False
        if not self.game.over and self._is_abort_agreed():
            self.abort()
        elif self.is_too_long:
            self._edit_game().end_at_limit()
        if self.game.over:
            self._finish(self.game, now.wall)
        elif self.has_stored_clock and not self.paused:
            self._set_deadlines(self.game, now.uptime + (self.clock or RATED_ABSENCE))
        elif self.rated:  # The coach has made this game unrated.
            self._set_deadlines(self.game, None)

    def _is_abort_agreed(self) -> bool:
        has_vote = any(member.abort for member in self.members)
        return has_vote and all(member.abort or member.bot for member in self.still_in)

    def _finish(self, game: AnyGame, now: float) -> None:
        self.result = result_of(game, self.number, self.members, self.started, now, self.is_game_rated)
        for member, participant in zip(self.members, self.result.participants, strict=True):
            member.wins += participant.credited
            member.abort = member.coached = False
            member.stand_in = member.deadline = None

    def _set_deadlines(self, game: AnyGame, deadline: float | None) -> None:
        for seat, member in enumerate(self.members):
            if deadline is None or member.bot or member.stand_in or seat not in game.waiting:
                member.deadline = None
            elif member.deadline is None:
                member.deadline = deadline

    def _edit_game(self) -> AnyGame:
        """Take a copy of the game, since earlier versions of the table share it."""
        assert self.game is not None
        self.game = self.game.copy()
        return self.game

    def join(self, name: str, token: str, who: Identity | None = None) -> None:
        """Seat a person. A former member's token, or their player, gets their key and their score back."""
        self.check_not_shared()
        self.check_not_fixed()
        token_hash, ids = hash_token(token), who.ids if who else ()
        earlier = next(
            (one for one in self.former if one.token_hash == token_hash or one.player in ids), None
        )
        if earlier and earlier.reason == "removed":
            raise RefusalError(
                "removed", "the host has removed you, and must allow it before you sit down again"
            )
        person = self._seat(Member(earlier.key if earlier else self.next_key, name, token_hash=token_hash))
        person.tie_to(who)
        if earlier:
            person.wins, person.step = earlier.wins, earlier.step
            self.former = tuple(former for former in self.former if former is not earlier)
        if self.host is None:
            self.host = person.key

    def rename(self, person: Member, name: str) -> None:
        """Change a name, also in the record of an open game. A finished game keeps the names that it had."""
        person.name = name
        if self.status == "playing":
            self._edit_game().names = self._record_names()

    def _record_names(self) -> tuple[str, ...]:
        return tuple(BOT_LEVELS[member.bot] if member.bot else member.name for member in self.members)

    def add_bot(self, level: Difficulty) -> None:
        self._seat(Member(self.next_key, bot=level))

    def _seat(self, member: Member) -> Member:
        self.check_between_games()
        if len(self.members) == self.kind.rules.PLAYERS[-1]:
            raise RefusalError("full", f"{self.kind.title} takes at most {len(self.members)} players")
        self.members.append(member)
        self.next_key = max(self.next_key, member.key + 1)
        return member

    def unseat(self, member: Member, reason: Departure) -> None:
        """Take a seat away, between games. A host is succeeded by the person who came first."""
        if not member.bot:
            self.check_not_shared()
        self.members.remove(member)
        if not member.bot:
            former = [
                *self.former,
                FormerMember(
                    member.key,
                    member.name,
                    member.token_hash,
                    member.wins,
                    reason,
                    member.step,
                    member.player,
                ),
            ]
            if len(former) > MOST_FORMER:
                former.remove(min(former, key=lambda one: one.reason == "removed"))
            self.former = tuple(former)
        if self.host == member.key:
            self.host = min((person.key for person in self.people), default=None)
            self.challenge = None

    def start(self) -> None:
        """Deal the next game."""
        self.check_can_start()
        names = self._record_names()
        self.game = self.kind.game(len(self.members), self.rules, names=names, bots_only=False)
        self.number, self.result, self.challenge = self.number + 1, None, None
        for member in self.members:
            member.step += 1
            member.rematch = member.has_moved = False

    def play(
        self, member: Member, step: int, move: object, stand_in: bool = False, bots_only: bool = False
    ) -> None:
        """Make a member's move, if ``step`` is their present decision. The last two arguments are as for `Game`."""
        if self.game is None or step != member.step:
            raise RefusalError("stale", "that move answers a position that has gone by")
        game = self._edit_game()
        game.bots_only = bots_only
        with refused_as("illegal"):
            game.play(move, self.seat_of(member.key), stand_in=stand_in)
        member.step += 1
        member.deadline = member.time_left = None
        member.has_moved = self.rated or self.tournament is not None

    def abort(self) -> None:
        """End the open game with no result."""
        self._edit_game().abort()

    def take_over(self, person: Member) -> None:
        """End a person's stand-in, if they may take over, since they have shown that they are there."""
        if person.can_return:
            person.stand_in, person.returned_at = None, person.step if person in self.waiting else None

    def resign(self, member: Member, abandoned: bool = False) -> None:
        """Put a member out of the open game. With ``abandoned``, they stayed away or ran out of time."""
        seat, game = self.seat_of(member.key), self._edit_game()
        assert seat is not None
        game.bots_only = False  # If only bots are left, their next move says so.
        with refused_as("illegal"):
            game.resign(seat, abandoned=abandoned)
        member.step += 1
        member.abort, member.stand_in = False, None
