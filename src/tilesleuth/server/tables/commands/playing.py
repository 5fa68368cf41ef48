"""The commands for an open game."""

from collections.abc import Collection
from typing import ClassVar, Literal

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.commands.base import PlayerCommand, other_member
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.table import Table
from tilesleuth.server.wire import Text


def _check_open(table: Table, number: int | None = None) -> None:
    if table.status != "playing":
        raise RefusalError("stale", "no game is being played at this table")
    if number not in (None, table.number):
        raise RefusalError("stale", "that is not the game that is being played")


class Move(PlayerCommand):
    """Make a move. It withdraws one's vote to abort."""

    # Fewer ids will do, since a move's step keeps it from counting twice and earlier commands no longer apply.
    REMEMBERED: ClassVar[int] = 4

    type: Literal["move"]
    move: Text
    step: int
    """From the state that the move answers."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        table.play(sender, self.step, self.move)
        sender.abort = False


class Resign(PlayerCommand):
    """Give up the game."""

    type: Literal["resign"]
    number: int | None = None
    """The game's number. With it, a command that comes late cannot count for the next game."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_open(table, self.number)
        table.resign(sender)


class Abort(PlayerCommand):
    """Vote to end the game with no result. It ends when every person who is still in has voted."""

    type: Literal["abort"]
    number: int | None = None
    """The game's number. With it, a command that comes late cannot count for the next game."""
    withdraw: bool = False
    """Whether to take the vote back instead."""

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_open(table, self.number)
        if table.tournament:
            raise RefusalError(
                "not_organiser", "only the organiser can end a tournament's game with no result"
            )
        if not (table.can_abort or self.withdraw):
            raise RefusalError("rated", "a rated game can be aborted only until everyone has moved")
        for person in table.spoken_for(sender):
            person.abort = not self.withdraw


class CallBot(PlayerCommand):
    """Have a bot stand in for a player who is away, until they are back."""

    type: Literal["call_bot"]
    key: int

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        _check_open(table)
        if table.absence == "forfeit" or table.rated:
            raise RefusalError(
                "illegal", "at this table a player who stays away forfeits, and no bot stands in"
            )
        absent = other_member(table, self.key)
        if absent.bot or absent.key in present or absent not in table.still_in:
            raise RefusalError("stale", "a bot stands in only for a person who is away and still in the game")
        absent.stand_in, absent.returned_at = absent.stand_in or "left", None


class Back(PlayerCommand):
    """Take over again from a stand-in."""

    type: Literal["back"]

    def edit(self, table: Table, sender: Member, present: Collection[int]) -> None:
        """Nothing is edited: any command shows that its sender is there."""
