"""A player's socket: which of their tables wait for them, wherever on the site they are."""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress

from sqlalchemy import Connection, func, select

from tilesleuth.server.identity.lookup import Identities, Identity
from tilesleuth.server.players import accounts
from tilesleuth.server.players.wire import HeldTable, PlayerState
from tilesleuth.server.services import Services
from tilesleuth.server.sockets.feeds import Feed, Following
from tilesleuth.server.sockets.protocol import Command, SocketRoute
from tilesleuth.server.storage.database import StorageError
from tilesleuth.server.tables.holdings import OPEN_STAGES, PLAYER
from tilesleuth.server.tables.schema import holdings, tables
from tilesleuth.server.tables.store import DAY

MOST_OF_A_STAGE = 50
MOST_FINISHED = 5
FINISHED_FOR = 7 * DAY
"""A finished table is listed for so long, as the way back to a rematch."""


def tables_of(connection: Connection, ids: Collection[str]) -> dict[str, list[HeldTable]]:
    """For each id, its open tables and the few that it has finished last."""
    held = holdings.c
    is_recent = (held.stage == "over") & (held.updated > time.time() - FINISHED_FOR)
    rank = func.row_number().over(partition_by=[held.player, held.stage], order_by=tables.c.updated.desc())
    mine = (
        select(
            held.player,
            held.code,
            held.key,
            held.stage,
            tables.c.waiting,
            tables.c.version,
            tables.c.tournament,
            rank.label("rank"),
        )
        .join(tables, tables.c.code == held.code)
        .where(held.player.in_(ids) & (held.stage.in_(OPEN_STAGES) | is_recent))
        .subquery()
    )
    is_listed = (mine.c.rank <= MOST_FINISHED) | ((mine.c.stage != "over") & (mine.c.rank <= MOST_OF_A_STAGE))
    query = select(mine).where(is_listed).order_by(mine.c.rank, mine.c.code)
    found: dict[str, list[HeldTable]] = {}
    for player, code, key, stage, waiting, version, tournament, _ in connection.execute(query):
        found.setdefault(player, []).append(
            {
                "code": code,
                "key": None if stage == "challenged" else key,
                "stage": stage,
                "your_move": key in waiting,
                "version": version,
                "tournament": tournament,
            }
        )
    return found


def player_state(who: Identity, by_id: Mapping[str, list[HeldTable] | None]) -> PlayerState:
    # Where merged players both have a seat at one table, the first id's counts.
    by_code = {table["code"]: table for player in reversed(who.ids) for table in by_id.get(player) or ()}
    return {
        "type": "state",
        "id": who.player,
        "ids": list(who.ids),
        "name": who.name,
        "tables": list(by_code.values()),
    }


class Inboxes:
    def __init__(self, services: Services, identities: Identities) -> None:
        self._database, self.identities = services.database, identities
        self.feed = Feed(
            PLAYER, services.topics, lambda ids: self._database.read(lambda reading: tables_of(reading, ids))
        )

    async def open_session(self, path: Mapping[str, str], token: str | None) -> "InboxSession":
        who = await self.identities.of_token(token)
        with suppress(StorageError):  # The list of devices can do without it.
            if await self._database.read(lambda connection: accounts.is_visit_new(connection, who.device)):
                await self._database.write(lambda connection: accounts.note_visit(connection, who.device))
        return InboxSession(
            self, who, await Following.of((self.identities.devices, [who.device]), (self.feed, who.ids))
        )

    def socket_route(self) -> SocketRoute[Command]:
        return SocketRoute("Player", "/api/players/me/socket", None, PlayerState, self.open_session)


class InboxSession:
    def __init__(self, inboxes: Inboxes, who: Identity, following: Following) -> None:
        self._inboxes, self._who = inboxes, who
        self.topics, self.close = following.topics, following.end

    def state(self) -> PlayerState:
        who = self._inboxes.identities.unchanged(self._who)
        return player_state(who, {player: self._inboxes.feed.value(player) for player in who.ids})

    async def apply(self, command: Command) -> None:
        """This socket takes no commands, so its parser lets none through."""
