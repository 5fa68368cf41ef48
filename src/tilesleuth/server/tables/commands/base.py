"""What all the commands on a table's socket have in common."""

from abc import abstractmethod
from collections.abc import Callable, Collection
from typing import ClassVar, NamedTuple

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.sockets.protocol import Command
from tilesleuth.server.tables.access import Claim
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.table import Table


class PlayerCommand(Command):
    """A command from someone who has a seat."""

    REMEMBERED: ClassVar[int] = 32
    """How many of the sender's latest ids are kept after this command."""

    @abstractmethod
    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        """Change the table, or raise `RefusalError`. ``present`` has the keys of the people who are connected."""


class Sent(NamedTuple):
    """A command together with who sent it, which makes it a `TableCommand`."""

    command: PlayerCommand
    claim: Claim
    present: Callable[[], Collection[int]]
    """Asked when the command is carried out, which can be a while after it was sent."""

    def carry_out(self, table: Table) -> bool:
        self.claim.check(table)
        sender, command = table.member(self.claim.key), self.command
        if command.id in sender.done:
            return False
        sender.done = (*sender.done[1 - command.REMEMBERED :], command.id)
        command.edit(table, sender, self.present())
        table.take_over(sender)
        return True


def other_member(table: Table, key: int) -> Member:
    """The member whom a command names."""
    if table.seat_of(key) is None:
        raise RefusalError("stale", "that player has left the table")
    return table.member(key)
