"""The routes of games, tables and finished records."""

import io
from typing import Annotated, Any

import segno
from fastapi import APIRouter, Header, Path, Request, Response

from tilesleuth.core.seats import Roster
from tilesleuth.games import GAMES, read_record
from tilesleuth.server import messages
from tilesleuth.server.addresses import is_loopback
from tilesleuth.server.limits import RateLimit, address
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.rooms import Rooms, clean_code
from tilesleuth.server.routes.replay import replay
from tilesleuth.server.snapshot import member_json, overview, snapshot
from tilesleuth.server.storage.rows import members
from tilesleuth.server.table import Table, new_token

GameNumber = Annotated[int, Path(ge=1, le=1_000_000)]


def routes(rooms: Rooms) -> APIRouter:
    router = APIRouter(prefix="/api")
    new_tables = RateLimit("new tables", rooms.settings.table_rate, 60 * rooms.settings.table_rate)

    def seat_json(table: Table, token: str) -> dict[str, Any]:
        return {"code": table.code, "token": token, "key": table.key_for(token)}

    async def link(request: Request, code: str) -> str:
        base = str(request.base_url).rstrip("/")
        if rooms.settings.network_url and is_loopback(request.url.hostname or ""):
            base = rooms.settings.network_url
        return f"{rooms.settings.public_url or base}/t/{(await rooms.get(code)).table.code}"

    @router.get("/games")
    async def list_games() -> dict[str, Any]:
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

    @router.post("/tables", status_code=201)
    async def create_table(wish: messages.NewTable, request: Request) -> dict[str, Any]:
        """Make a table and take its first seat."""
        new_tables.take(address(request.scope))
        return seat_json(*await rooms.create(wish))

    @router.post("/tables/{code}/seats", status_code=201)
    async def take_seat(code: str, wish: messages.Join) -> dict[str, Any]:
        """Take a seat at a table that has not started."""
        room, token = await rooms.get(code), wish.token or new_token()
        await room.join(wish.name, token)
        return seat_json(room.table, token)

    @router.post("/summaries")
    async def summarise(lookup: messages.Lookup) -> list[dict[str, Any]]:
        """A line on each of these tables that exists, the latest first."""
        return [
            {name: getattr(row, name) for name in ("code", "game", "status", "number", "waiting", "updated")}
            | {"seats": [member_json(member) for member in members(row)]}
            for row in await rooms.store.summaries([clean_code(code) for code in lookup.tables])
        ]

    @router.get("/tables/{code}")
    async def show_table(code: str, authorization: Annotated[str | None, Header()] = None) -> dict[str, Any]:
        """The state that a socket would get: a seat's with ``Authorization: Bearer TOKEN``, else a spectator's."""
        room = await rooms.get(code)
        key = None if authorization is None else await room.key_for(authorization.removeprefix("Bearer "))
        return snapshot(room.table, overview(room, key))

    @router.get("/tables/{code}/invitation")
    async def invitation(code: str, request: Request) -> dict[str, Any]:
        """The link to share, and whether it works only on the server's own machine."""
        local = not (rooms.settings.public_url or rooms.settings.network_url) and is_loopback(
            request.url.hostname or ""
        )
        return {"link": await link(request, code), "local_only": local}

    @router.get("/tables/{code}/invitation.svg", response_class=Response)
    async def invitation_picture(code: str, request: Request) -> Response:
        """The link as a QR code."""
        picture = io.BytesIO()
        segno.make((await link(request, code))[:500], micro=False).save(
            picture, "svg", light="#fff", omitsize=True
        )
        return Response(picture.getvalue(), media_type="image/svg+xml")

    @router.get("/tables/{code}/games/{number}/record", response_class=Response)
    async def download_record(code: str, number: GameNumber) -> Response:
        """The full record of a finished game."""
        code = clean_code(code)
        disposition = {"Content-Disposition": f'attachment; filename="{code}-{number}.tiles"'}
        return Response(
            await rooms.store.finished_record(code, number), media_type="text/plain", headers=disposition
        )

    @router.get("/tables/{code}/games/{number}/replay")
    async def replay_game(code: str, number: GameNumber, seat: str = "all") -> dict[str, Any]:
        """A finished game's position after each event, for ``P1``, ``P2``, ..., ``spectator`` or ``all``."""
        text = await rooms.store.finished_record(clean_code(code), number)

        def work() -> dict[str, Any]:
            record = read_record(text)
            with refused_as("malformed"):
                return replay(record, None if seat == "all" else Roster(record.players).viewer(seat[:20]))

        return await rooms.desks.replays.do(work)

    return router
