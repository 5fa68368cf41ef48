"""The HTTP routes of the games on offer, and of tables and their seats."""

import time
from typing import Annotated

from fastapi import APIRouter, Header, Request, Response

from tilesleuth.games import GAMES, game_kind
from tilesleuth.server.limits import address
from tilesleuth.server.links import Invitation, SvgResponse, invitation_to, qr_picture, qr_rows
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.tables import creation
from tilesleuth.server.tables.commands.seating import Join
from tilesleuth.server.tables.commands.transfers import (
    LINK_SECONDS,
    BadLinkError,
    ClaimTransfer,
    OfferTransfer,
    offered_by,
)
from tilesleuth.server.tables.game_json import conflict_json
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.schema import tables
from tilesleuth.server.tables.snapshot import overview_for, snapshot
from tilesleuth.server.tables.summaries import summaries
from tilesleuth.server.tables.wire import (
    GameInfo,
    HeldSeat,
    Lookup,
    NewSeat,
    NewSharedTable,
    NewTable,
    NewTransfer,
    RulesCheck,
    RulesVerdict,
    SharedSeats,
    Summary,
    TableState,
    Transfer,
    TransferClaim,
)
from tilesleuth.server.tokens import bearer_token, clean_code, new_token
from tilesleuth.server.wire import Authorization


def routes(services: Services, rooms: Rooms) -> APIRouter:
    router, settings, identities = APIRouter(prefix="/api"), services.settings, rooms.identities
    new_tables = rooms.new_tables

    @router.get("/games")
    async def list_games() -> dict[str, GameInfo]:
        """The games, with their player counts, presets and options."""
        return {
            name: {
                "players": list(kind.rules.PLAYERS),
                "usual_players": kind.usual_players,
                "presets": kind.rules.usual_presets(),
                "preset_options": {
                    preset: kind.rules.parse(preset).options() for preset in kind.rules.PRESETS
                },
                "options": {name: list(option.values) for name, option in kind.rules.OPTIONS.items()},
            }
            for name, kind in GAMES.items()
        }

    @router.post("/rules/check")
    async def check_rules(body: RulesCheck) -> RulesVerdict:
        """Whether some rules can be dealt to so many players. Rules that no game can have are refused."""
        with refused_as("rules"):
            return {"conflict": conflict_json(game_kind(body.game).rules.parse(body.rules), body.players)}

    @router.post("/tables", status_code=201)
    async def create_table(body: NewTable, request: Request, authorization: Authorization = None) -> HeldSeat:
        """Make a table and take its first seat. A player's token ties the seat to that player."""
        new_tables.take(address(request.scope))
        if body.public:
            settings.check_open_to_strangers()
        return await creation.create_table(
            rooms, body, settings.max_tables, await identities.optional(authorization)
        )

    @router.post("/shared-tables", status_code=201)
    async def share_table(body: NewSharedTable, request: Request) -> SharedSeats:
        """Make a table for several people on one device, take all their seats, and deal."""
        new_tables.take(address(request.scope))
        return await creation.create_shared_table(rooms, body, settings.max_tables)

    @router.post("/tables/{code}/seats", status_code=201)
    async def take_seat(code: str, body: NewSeat, authorization: Authorization = None) -> HeldSeat:
        """Take a seat, before a table's first game or between its games. A player's token ties it to that player."""
        who = await identities.optional(authorization)
        room, token = await rooms.get(code), body.token or new_token()
        await room.apply(Join(body.name or (who.name if who else ""), token, who))
        if authorization and who and not room.table.holder_of(token):
            token = bearer_token(authorization)
        return {"code": room.table.code, "token": token, "key": await room.key_for(token)}

    @router.post("/summaries")
    async def summarise(body: Lookup) -> list[Summary]:
        """A summary of each of these tables that exists, the latest first."""
        named = tables.c.code.in_([clean_code(code) for code in body.tables])
        return await services.database.read(lambda connection: summaries(connection, named))

    @router.get("/tables/{code}")
    async def show_table(code: str, authorization: Authorization = None) -> TableState:
        """The state that a socket would get: a seat's with ``Authorization: Bearer TOKEN``, else a spectator's."""
        room = await rooms.get(code)
        key = None if authorization is None else await room.key_for(bearer_token(authorization))
        return snapshot(room.table, key, overview_for(room, key))

    @router.get("/tables/{code}/invitation")
    async def invitation(code: str, request: Request) -> Invitation:
        """The link to share, and whether it works only on the server's own machine."""
        return invitation_to(f"/t/{(await rooms.get(code)).table.code}", request, settings)

    @router.get("/tables/{code}/invitation.svg", response_class=SvgResponse)
    async def invitation_picture(code: str, request: Request) -> Response:
        """The link as a QR code."""
        return qr_picture((await invitation(code, request))["link"])

    @router.post("/tables/{code}/transfers", status_code=201)
    async def offer_transfer(
        code: str, body: NewTransfer, authorization: Annotated[str, Header()], request: Request
    ) -> Transfer:
        """Make a link that moves your seat to another browser. Opening it changes nothing: it must be claimed."""
        room, secret = await rooms.get(code), new_token()
        claim = await room.claim_of(bearer_token(authorization))
        await room.apply(OfferTransfer(claim, secret, time.time()))
        link = f"{(await invitation(code, request))['link']}#seat={claim.key}.{secret}"
        return {"link": link, "seconds": LINK_SECONDS, "qr": qr_rows(link)}

    @router.post("/tables/{code}/transfers/claim")
    async def claim_transfer(code: str, body: TransferClaim, authorization: Authorization = None) -> HeldSeat:
        """Take over the seat that a link offers. Its old token stops working, and so does its old player's."""
        who = await identities.optional(authorization)
        room, token = await rooms.get(code), body.token or new_token()
        if (offered := offered_by(room.table, body.secret)) and offered.transfer_device:
            try:
                await identities.of_device(offered.transfer_device)
            except RefusalError as refusal:
                raise refusal if refusal.code == "storage" else BadLinkError from None
        await room.apply(ClaimTransfer(body.secret, token, time.time(), who))
        return {"code": room.table.code, "token": token, "key": await room.key_for(token)}

    return router
