"""Deleting a player. Their games stay whole for the others, without their name.

`begin` ends the player's access at once. The rest is done in small steps, which go on after a restart.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, delete, func, select, update

from tilesleuth.server.identity.schema import devices, players
from tilesleuth.server.players import rivalries
from tilesleuth.server.players.accounts import change_player
from tilesleuth.server.players.history import rename_in_record
from tilesleuth.server.players.rating_store import PUZZLES
from tilesleuth.server.players.schema import attempts, links, ratings
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.tables.holdings import OPEN_STAGES
from tilesleuth.server.tables.schema import holdings, participants
from tilesleuth.server.tables.store import TableStore
from tilesleuth.server.tables.table import Now, Table

TABLES_IN_A_STEP = 20
GAMES_IN_A_STEP = 100


class _Withdraw(NamedTuple):
    """Take a player's name off a table, resign their open game, and give up their seat where that can be done."""

    ids: Collection[str]

    def carry_out(self, table: Table) -> bool:
        can_leave = (
            table.status != "playing" and table.origin == "host"
        )  # A game that ends here needs all its seats.
        for person in [one for one in table.people if one.player in self.ids]:
            table.rename(person, "")
            person.token_hash = person.transfer_hash = None
            if person in table.still_in:
                table.resign(person)
            elif can_leave:
                table.unseat(person, "left")
        table.former = tuple(one for one in table.former if one.player not in self.ids)
        if table.challenge and table.challenge.player in self.ids:
            table.challenge = replace(table.challenge, name="", declined=True)
        return True


def begin(connection: Connection, player: str) -> None:
    """The ratings stay, with no name and on no list, since a game that goes on without the player still needs them."""
    change_player(connection, player, status="leaving", name="", recovery_hash=None)
    for owned in devices, links, attempts:
        connection.execute(delete(owned).where(owned.c.player == player))
    connection.execute(delete(ratings).where((ratings.c.player == player) & (ratings.c.game == PUZZLES)))
    rivalries.forget(connection, player)


def next_leaving(connection: Connection) -> str | None:
    """Any of them, so that one whose deletion keeps failing holds up no other."""
    player: str | None = connection.scalar(
        select(players.c.id).where(players.c.status == "leaving").order_by(func.random()).limit(1)
    )
    return player


def step(connection: Connection, player: str, store: TableStore, now: Now) -> None:
    """Do some of what is left. Open tables come first, since people wait there."""
    ids = [player, *connection.scalars(select(players.c.id).where(players.c.merged_into == player))]
    theirs = holdings.c.player.in_(ids)
    query = select(holdings.c.code).where(theirs).order_by(holdings.c.stage.in_(OPEN_STAGES).desc())
    if codes := connection.scalars(query.limit(TABLES_IN_A_STEP)).all():
        store.edit(connection, dict.fromkeys(codes, _Withdraw(ids)), now)
        # Rooms load these tables again after the edit, and must then find their last results without the name.
        hold(connection, Lock.PLAYERS)
        at_these = participants.c.code.in_(codes) & (participants.c.player == player)
        connection.execute(update(participants).where(at_these).values(name=""))
        connection.execute(delete(holdings).where(theirs & holdings.c.code.in_(codes)))
        return
    for follow in store.consequences.of_deletion:
        follow(connection, ids)
    hold(connection, Lock.PLAYERS)
    if not _remove_name_from_games(connection, player):
        rivalries.forget(connection, player)
        change_player(connection, player, status="deleted")


def _remove_name_from_games(connection: Connection, player: str) -> bool:
    """Returns whether there were any."""
    seats = connection.execute(
        select(participants).where(participants.c.player == player).limit(GAMES_IN_A_STEP)
    ).all()
    for row in seats:
        rename_in_record(connection, row, "")
        same = [column == getattr(row, column.name) for column in participants.primary_key]
        connection.execute(update(participants).where(*same).values(player=None, name="", accuracy=None))
    return bool(seats)
