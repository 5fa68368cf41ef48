"""The commands that people send to a table. Each class is a message's schema, with what the message does."""

import unicodedata
from abc import abstractmethod
from collections.abc import Callable, Collection
from typing import Annotated, ClassVar, Literal, NamedTuple, TypeAlias

from pydantic import AfterValidator, Field

from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.settings import MAX_NAME
from tilesleuth.server.sockets.protocol import Command
from tilesleuth.server.tables.table import Difficulty, Member, Table
from tilesleuth.server.tables.tokens import hash_token
from tilesleuth.server.wire import Text

MOST_EVENTS = 10_000
"""People could play Code 777 for ever, and a record must stay small enough to be read again."""


def _plain_name(name: str) -> str:
    if any(unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") for c in name):
        raise ValueError("a name cannot hold control characters")
    return name.strip()


Name = Annotated[str, Field(max_length=MAX_NAME), AfterValidator(_plain_name)]
Clock = Annotated[int, Field(ge=1, le=3600)]


class PlayerCommand(Command):
    """A command from someone who has a seat."""

    REMEMBERED: ClassVar[int] = 32
    """How many of the sender's latest ids are kept after this command."""

    @abstractmethod
    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        """Change the table, or raise `RefusalError`. ``present`` has the keys of the people who are connected."""


def _check_host_before_start(table: Table, sender: Member) -> None:
    table.check_waiting()
    if sender.key != table.host:
        raise RefusalError("not_host", "only the host can do that")


def _seat_of_other(table: Table, key: int) -> int:
    if (seat := table.seat_of(key)) is None:
        raise RefusalError("stale", "that player has left the table")
    return seat


class Move(PlayerCommand):
    """Make a move."""

    # Fewer ids will do, since a move's step keeps it from counting twice and earlier commands no longer apply.
    REMEMBERED: ClassVar[int] = 4

    type: Literal["move"]
    move: Text
    step: int
    """From the state that the move answers."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        if table.game and len(table.game._state.events) >= MOST_EVENTS:
            raise RefusalError("too_long", f"a game takes at most {MOST_EVENTS:,} events")
        table.play(sender.key, self.step, self.move)


class Rename(PlayerCommand):
    """Change one's own name."""

    type: Literal["rename"]
    name: Name

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        table.check_waiting()
        sender.name = self.name


class Configure(PlayerCommand):
    """Change the settings that are named, and leave the others."""

    type: Literal["configure"]
    rules: Text | None = None
    options: dict[Text, Text] = Field({})
    coach: bool | None = None
    clock: Clock | None = None

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_before_start(table, sender)
        with refused_as("rules"):
            base = table.rules if self.rules is None else table.kind.rules.parse(self.rules)
            options = base.options() | self.options
            table.rules = base.parse(" ".join(f"{name}={value}" for name, value in options.items()))
        if "clock" in self.model_fields_set:
            table.clock = self.clock
        if self.coach is not None:
            table.coach = self.coach


class AddBot(PlayerCommand):
    """Give the next seat to a bot."""

    type: Literal["add_bot"]
    level: Difficulty

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_before_start(table, sender)
        table.add_bot(self.level)


class Remove(PlayerCommand):
    """Leave the table, or as the host remove someone else."""

    type: Literal["remove"]
    key: int

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        if self.key == sender.key:
            table.check_waiting()
        else:
            _check_host_before_start(table, sender)
        del table.members[_seat_of_other(table, self.key)]


class MoveUp(PlayerCommand):
    """Swap a member's seat with the one before it."""

    type: Literal["move_up"]
    key: int

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_before_start(table, sender)
        seat = _seat_of_other(table, self.key)
        table.members.insert(max(0, seat - 1), table.members.pop(seat))


class Start(PlayerCommand):
    """Start the first game."""

    type: Literal["start"]

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_host_before_start(table, sender)
        table.start()


class Rematch(PlayerCommand):
    """Ask for another game. It starts when every person has asked."""

    type: Literal["rematch"]
    number: int
    """The number of the game that has ended."""
    without_absent: bool = False
    """Whether to start without waiting for the people who are away."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        if table.status != "over" or self.number != table.number:
            raise RefusalError("stale", "that is not the game that has just ended")
        sender.rematch = True
        needed = [person for person in table.people if person.key in present or not self.without_absent]
        if all(person.rematch for person in needed):
            table.start()


class Back(PlayerCommand):
    """Take over again from a stand-in."""

    type: Literal["back"]

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        """Nothing is edited: any command shows that its sender is there."""


AnyCommand: TypeAlias = Move | Rename | Configure | AddBot | Remove | MoveUp | Start | Rematch | Back


class Sent(NamedTuple):
    """A command together with who sent it, which makes it a `TableCommand`."""

    command: PlayerCommand
    key: int
    present: Callable[[], Collection[int]]
    """Asked when the command is carried out, which can be a while after it was sent."""

    def carry_out(self, table: Table) -> bool:
        sender, command = table.member(self.key), self.command
        if command.id in sender.done:
            return False
        sender.done = (*sender.done[1 - command.REMEMBERED :], command.id)
        command.edit(table, sender, self.present())
        return True


class Join(NamedTuple):
    """Seat a person, unless their token has a seat already."""

    name: str
    token: str

    def carry_out(self, table: Table) -> bool:
        if hash_token(self.token) in [person.token_hash for person in table.people]:
            return False
        table.join(self.name, self.token)
        return True
