"""What an organiser's decisions do at a table whose game is open. Those about one player name their seat."""

from typing import NamedTuple

from tilesleuth.server.tables.table import Now, Table


class SetPaused(NamedTuple):
    paused: bool
    now: Now

    def carry_out(self, table: Table) -> bool:
        if table.paused == self.paused:
            return False
        table.paused = self.paused
        for member in table.members:
            if self.paused and member.deadline is not None:
                member.time_left, member.deadline = max(0.0, member.deadline - self.now.uptime), None
            elif not self.paused and member.time_left is not None:
                member.deadline, member.time_left = self.now.uptime + member.time_left, None
        return True


class Forfeit(NamedTuple):
    seat: int

    def carry_out(self, table: Table) -> bool:
        if (member := table.members[self.seat]) not in table.still_in:
            return False
        table.resign(member, abandoned=True)
        return True


class Rename(NamedTuple):
    seat: int
    name: str

    def carry_out(self, table: Table) -> bool:
        table.rename(table.members[self.seat], self.name)
        return True


class HandOver(NamedTuple):
    """Tie a seat to another player. That closes the sockets of the one who had it."""

    seat: int
    player: str

    def carry_out(self, table: Table) -> bool:
        member = table.members[self.seat]
        member.player, member.handed_over = self.player, True
        return True


class Stop:
    """End the game with no result of its own."""

    def carry_out(self, table: Table) -> bool:
        if table.status != "playing":
            return False
        table.abort()
        return True
