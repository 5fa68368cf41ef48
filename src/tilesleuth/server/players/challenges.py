"""Challenges. One is a table that waits for a certain player, and starts when they sit down."""

from dataclasses import replace
from typing import NamedTuple

from fastapi import APIRouter, Request
from sqlalchemy import Connection, select

from tilesleuth.games import game_kind
from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.limits import address
from tilesleuth.server.players import accounts, rivalries
from tilesleuth.server.players.wire import Done, NewChallenge
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.tables.creation import create_table
from tilesleuth.server.tables.members import Challenge
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.schema import holdings
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tables.wire import HeldSeat, NewTable
from tilesleuth.server.tokens import bearer_token
from tilesleuth.server.wire import Authorization


class _Decline(NamedTuple):
    who: Identity

    def carry_out(self, table: Table) -> bool:
        if not table.challenge or table.challenge.player not in self.who.ids:
            raise RefusalError("stale", "this table has no challenge to you")
        table.challenge = replace(table.challenge, declined=True)
        return True


def _challenge_to(connection: Connection, player: str, who: Identity) -> tuple[Challenge, str | None]:
    """The challenge, if it is allowed, and the code of any table at which the same one is still open."""
    rival = accounts.player_row(connection, player)
    if not (rival.takes_challenges and rivalries.scores_of(connection, who.player, rival.id)):
        raise RefusalError(
            "no_challenge", "you can challenge only someone whom you have played, and who allows it"
        )
    theirs, own = holdings.alias(), holdings.alias()
    earlier = select(theirs.c.code).join(own, own.c.code == theirs.c.code)
    is_open = (theirs.c.player == rival.id) & (theirs.c.stage == "challenged") & own.c.player.in_(who.ids)
    return Challenge(rival.id, rival.name), connection.scalar(
        earlier.where(is_open & (own.c.stage == "waiting")).limit(1)
    )


def _is_as_asked(table: Table, body: NewChallenge) -> bool:
    with refused_as("rules"):
        rules = game_kind(body.game).rules.parse(body.rules)
    return (table.rules, table.rated, table.clock) == (rules, body.rated, body.clock)


def add_challenge_routes(router: APIRouter, services: Services, rooms: Rooms) -> None:
    @router.post("/challenges", status_code=201)
    async def challenge_player(
        body: NewChallenge, request: Request, authorization: Authorization = None
    ) -> HeldSeat:
        """Make a table for a game against someone whom you have played. While it waits, you get the same one again."""
        who = await rooms.identities.required(authorization)
        challenge, code = await services.database.read(
            lambda reading: _challenge_to(reading, body.player, who)
        )
        if code:
            room, token = await rooms.get(code), bearer_token(authorization or "")
            if not _is_as_asked(room.table, body):
                raise RefusalError(
                    "challenged", "another challenge of yours to that player waits; leave its table first"
                )
            return {"code": code, "token": token, "key": await room.key_for(token)}
        rooms.new_tables.take(address(request.scope))
        wish = NewTable(**body.model_dump(exclude={"player"}), absence="wait")
        return await create_table(rooms, wish, services.settings.max_tables, who, challenge)

    @router.delete("/tables/{code}/challenge")
    async def decline_challenge(code: str, authorization: Authorization = None) -> Done:
        """Decline a challenge to you. Taking a seat at its table accepts it."""
        who = await rooms.identities.required(authorization)
        await (await rooms.get(code)).apply(_Decline(who))
        return {"ok": True}
