"""The HTTP routes of games, tables and finished records."""

import io
import time
from functools import partial
from typing import Annotated

import segno
from fastapi import APIRouter, Header, Path, Query, Request, Response
from fastapi.responses import PlainTextResponse

from tilesleuth.games import GAMES, game_kind
from tilesleuth.server.addresses import is_loopback
from tilesleuth.server.limits import RateLimit, address
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.tables import creation
from tilesleuth.server.tables.commands.seating import Join
from tilesleuth.server.tables.commands.transfers import LINK_SECONDS, ClaimTransfer, OfferTransfer
from tilesleuth.server.tables.game_json import conflict_json, result_json
from tilesleuth.server.tables.replays import replay
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.rows import members_of
from tilesleuth.server.tables.snapshot import member_json, overview_for, snapshot
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tables.tokens import bearer_token, clean_code, new_token
from tilesleuth.server.tables.wire import (
    GameInfo,
    GameResult,
    GameResults,
    HeldSeat,
    Invitation,
    Lookup,
    NewSeat,
    NewSharedTable,
    NewTable,
    NewTransfer,
    Replay,
    RulesCheck,
    RulesVerdict,
    SharedSeats,
    Summary,
    TableState,
    Transfer,
    TransferClaim,
)
from tilesleuth.server.workers.callers import caller_of, while_connected
from tilesleuth.server.workers.lanes import STUDY

MOST_GAMES = 1_000_000
RESULTS_IN_A_PAGE = 100

GameNumber = Annotated[int, Path(ge=1, le=MOST_GAMES)]


class SvgResponse(Response):
    media_type = "image/svg+xml"


def _held_seat(table: Table, token: str) -> HeldSeat:
    return {"code": table.code, "token": token, "key": table.key_for(token)}


def routes(services: Services, rooms: Rooms) -> APIRouter:
    router, settings = APIRouter(prefix="/api"), services.settings
    new_tables = RateLimit("new tables", settings.table_rate, 60 * settings.table_rate)
    services.workers.modules.append(replay.__module__)

    @router.get("/games")
    async def list_games() -> dict[str, GameInfo]:
        """The games, with their player counts, presets and options."""
        return {
            name: {
                "players": list(kind.rules.PLAYERS),
                "usual_players": kind.usual_players,
                "presets": list(kind.rules.PRESETS),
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
    async def create_table(body: NewTable, request: Request) -> HeldSeat:
        """Make a table and take its first seat."""
        new_tables.take(address(request.scope))
        return await creation.create_table(rooms, body, settings.max_tables)

    @router.post("/shared-tables", status_code=201)
    async def share_table(body: NewSharedTable, request: Request) -> SharedSeats:
        """Make a table for several people on one device, take all their seats, and deal."""
        new_tables.take(address(request.scope))
        return await creation.create_shared_table(rooms, body, settings.max_tables)

    @router.post("/tables/{code}/seats", status_code=201)
    async def take_seat(code: str, body: NewSeat) -> HeldSeat:
        """Take a seat, before a table's first game or between its games."""
        room, token = await rooms.get(code), body.token or new_token()
        await room.apply(Join(body.name, token))
        return _held_seat(room.table, token)

    @router.post("/summaries")
    async def summarise(body: Lookup) -> list[Summary]:
        """A summary of each of these tables that exists, the latest first."""
        return [
            {
                "code": row.code,
                "game": row.game,
                "status": row.status,
                "number": row.number,
                "waiting": row.waiting,
                "updated": row.updated,
                "seats": list(map(member_json, members_of(row))),
            }
            for row in await rooms.store.summaries([clean_code(code) for code in body.tables])
        ]

    @router.get("/tables/{code}")
    async def show_table(code: str, authorization: Annotated[str | None, Header()] = None) -> TableState:
        """The state that a socket would get: a seat's with ``Authorization: Bearer TOKEN``, else a spectator's."""
        room = await rooms.get(code)
        key = None if authorization is None else await room.key_for(bearer_token(authorization))
        return snapshot(room.table, key, overview_for(room, key))

    @router.get("/tables/{code}/invitation")
    async def invitation(code: str, request: Request) -> Invitation:
        """The link to share, and whether it works only on the server's own machine."""
        from_this_machine = is_loopback(request.url.hostname or "")
        better = settings.public_url or (settings.network_url if from_this_machine else None)
        link = f"{better or str(request.base_url).rstrip('/')}/t/{(await rooms.get(code)).table.code}"
        return {"link": link, "local_only": from_this_machine and not better}

    @router.get("/tables/{code}/invitation.svg", response_class=SvgResponse)
    async def invitation_picture(code: str, request: Request) -> Response:
        """The link as a QR code."""
        link, picture = (await invitation(code, request))["link"], io.BytesIO()
        segno.make(link[:500], micro=False).save(picture, "svg", light="#fff", omitsize=True)
        return SvgResponse(picture.getvalue())

    @router.post("/tables/{code}/transfers", status_code=201)
    async def offer_transfer(
        code: str, body: NewTransfer, authorization: Annotated[str, Header()], request: Request
    ) -> Transfer:
        """Make a link that moves your seat to another browser. Opening it changes nothing: it must be claimed."""
        room, token, secret = await rooms.get(code), bearer_token(authorization), new_token()
        key = await room.key_for(token)
        await room.apply(OfferTransfer(token, secret, time.time()))
        link = f"{(await invitation(code, request))['link'][:500]}#seat={key}.{secret}"
        rows = ["".join(map(str, row)) for row in segno.make(link, micro=False).matrix]
        return {"link": link, "seconds": LINK_SECONDS, "qr": rows}

    @router.post("/tables/{code}/transfers/claim")
    async def claim_transfer(code: str, body: TransferClaim) -> HeldSeat:
        """Take over the seat that a link offers. Its old token stops working."""
        room, token = await rooms.get(code), body.token or new_token()
        await room.apply(ClaimTransfer(body.secret, token, time.time()))
        return _held_seat(room.table, token)

    @router.get("/tables/{code}/games")
    async def list_results(
        code: str, before: Annotated[int, Query(ge=1, le=MOST_GAMES)] = MOST_GAMES
    ) -> GameResults:
        """The results of a table's latest hundred finished games before a number, newest first."""
        results = await rooms.store.latest_results(clean_code(code), before, RESULTS_IN_A_PAGE)
        return {"games": list(map(result_json, results))}

    @router.get("/tables/{code}/games/{number}")
    async def show_result(code: str, number: GameNumber) -> GameResult:
        """The result of a finished game, with the rules and the players that it had."""
        return result_json(await rooms.store.result(clean_code(code), number))

    @router.get("/tables/{code}/games/{number}/record", response_class=PlainTextResponse)
    async def download_record(code: str, number: GameNumber) -> Response:
        """The full record of a finished game."""
        code = clean_code(code)
        disposition = {"Content-Disposition": f'attachment; filename="{code}-{number}.tiles"'}
        return PlainTextResponse(await rooms.store.finished_record(code, number), headers=disposition)

    @router.get("/tables/{code}/games/{number}/replay")
    async def replay_game(code: str, number: GameNumber, request: Request, seat: str = "all") -> Replay:
        """A finished game's position after each event, for ``P1``, ``P2``, ..., ``spectator`` or ``all``."""
        text = await rooms.store.finished_record(clean_code(code), number)
        result = await rooms.store.result(clean_code(code), number)
        work = partial(replay, text, seat[:20], result_json(result))
        async with while_connected(request):
            return await services.workers.run(STUDY, caller_of(request), work)

    return router
