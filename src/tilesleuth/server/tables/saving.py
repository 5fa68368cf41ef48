"""What a transaction must do, besides writing a table's own rows, when the table concerns some player."""

import time
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from sqlalchemy import Connection, delete, func, insert, select, update

from tilesleuth.server.storage.commits import Sequel
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.notices import notify
from tilesleuth.server.tables import schema
from tilesleuth.server.tables.holdings import Holding, holdings, is_news_for_players, player_topic
from tilesleuth.server.tables.table import Change, Table


@dataclass
class Consequences:
    """Other features add to the lists. Their functions run in the change's own transaction, and so exactly once."""

    of_result: list[Callable[[Connection, Table], None]] = field(default_factory=list)
    """For a table whose game has just ended, after the result's rows have been written."""
    of_adoption: list[Callable[[Connection, str], None]] = field(default_factory=list)
    """For the id of a player who has just been given the earlier results of a seat."""
    of_deletion: list[Callable[[Connection, Collection[str]], None]] = field(default_factory=list)
    """For the ids of a player who is being deleted, once they have left all their tables."""

    def of(self, change: Change) -> Sequel | None:
        """The work that follows from a change. A table without players has none."""
        table, before, after = (
            change.table,
            holdings(change.before) if change.before else [],
            holdings(change.table),
        )
        if not (before or after):
            return None

        def work(connection: Connection) -> None:
            if after != before:
                self._store_holdings(connection, table, before, after)
            if change.has_result:
                for follow in self.of_result:
                    follow(connection, table)
            if after != before or is_news_for_players(change):
                notify(connection, {player_topic(one.player) for one in before + after})

        return Sequel(work, Lock.PLAYERS if change.has_result else None)

    def _store_holdings(
        self, connection: Connection, table: Table, before: list[Holding], after: list[Holding]
    ) -> None:
        connection.execute(delete(schema.holdings).where(schema.holdings.c.code == table.code))
        if after:
            rows = [{"code": table.code, "updated": time.time(), **one._asdict()} for one in after]
            connection.execute(insert(schema.holdings), rows)
        tied = {one.key for one in before}
        has_results = table.result is not None or table.number > 1
        for key, player, _ in after:
            if key not in tied and has_results:
                self._adopt(connection, table.code, key, player)

    def _adopt(self, connection: Connection, code: str, key: int, player: str) -> None:
        """Give a player the games that their seat played while it had none."""
        seat, results = schema.participants.c, schema.results.c
        hold(connection, Lock.PLAYERS)
        ended = select(results.ended).where((results.code == seat.code) & (results.number == seat.number))
        adoption = (
            update(schema.participants)
            .where((seat.code == code) & (seat.key == key) & seat.player.is_(None) & seat.rated_as.is_(None))
            .values(player=player, finished=func.coalesce(ended.scalar_subquery(), 0.0))
        )
        if connection.execute(adoption).rowcount:
            for follow in self.of_adoption:
                follow(connection, player)
