"""The routes by which a player is made, linked to other devices, changed and deleted."""

from collections.abc import Callable
from typing import TypeVar

from fastapi import APIRouter, Request
from sqlalchemy import Connection

from tilesleuth.server.identity.lookup import Identity, identity_of
from tilesleuth.server.limits import RateLimit
from tilesleuth.server.links import invitation_to, qr_rows
from tilesleuth.server.players import accounts, deletion, history, linking, puzzles
from tilesleuth.server.players.upkeep import Deletions
from tilesleuth.server.players.wire import (
    Account,
    DeviceLink,
    Devices,
    Done,
    LinkClaim,
    NewPlayer,
    OwnedSeats,
    PlayerAccess,
    PlayerSettings,
    PuzzleRecord,
    PuzzleReport,
    RecoveryCode,
)
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.services import Services
from tilesleuth.server.tables.commands.seating import Tie
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.table import Now
from tilesleuth.server.tokens import PLAYER_PREFIX, bearer_token, clean_code, new_token
from tilesleuth.server.wire import Authorization, PublicId
from tilesleuth.server.workers.callers import caller_of

T = TypeVar("T")

WRONG_CODES = 10
"""How many wrong codes an address may try at once. It then gets one more a minute."""


def _account(connection: Connection, player: str) -> Account:
    row = accounts.player_row(connection, player)
    return {
        "id": row.id,
        "name": row.name,
        "ratings": history.game_ratings(connection, row.id),
        "listed": row.listed,
        "takes_challenges": row.takes_challenges,
        "has_recovery_code": row.recovery_hash is not None,
    }


def add_account_routes(router: APIRouter, services: Services, rooms: Rooms, deletions: Deletions) -> None:
    database, settings, identities = services.database, services.settings, rooms.identities
    new_players = RateLimit("new players", settings.player_rate, max(1, 2000 * settings.player_rate))
    wrong_codes = RateLimit("wrong codes", 1 / 60, WRONG_CODES)

    async def write_as(authorization: str | None, work: Callable[[Connection, Identity], T]) -> T:
        who = await identities.required(authorization)
        return await database.write(lambda connection: work(connection, accounts.current(connection, who)))

    @router.post("/players", status_code=201)
    async def create_player(body: NewPlayer, request: Request) -> PlayerAccess:
        """Make a player, with this device as their first."""
        new_players.take(caller_of(request))
        token = body.token or PLAYER_PREFIX + new_token()
        player = await database.write(
            lambda writing: accounts.create_player(writing, body.name, token, body.device)
        )
        return {"id": player, "token": token}

    @router.get("/players/me")
    async def show_account(authorization: Authorization = None) -> Account:
        """Your name, ratings and settings."""
        who = await identities.required(authorization)
        return await database.read(lambda connection: _account(connection, who.player))

    @router.post("/players/me/settings")
    async def change_settings(body: PlayerSettings, authorization: Authorization = None) -> Account:
        """Change your name or your settings. Seats that you have already keep their names."""

        def work(connection: Connection, who: Identity) -> Account:
            accounts.change_player(connection, who.player, **body.model_dump(exclude_none=True))
            return _account(connection, who.player)

        return await write_as(authorization, work)

    @router.delete("/players/me")
    async def delete_player(authorization: Authorization = None) -> Done:
        """Delete your player, for good. Your open games are resigned, and all your games lose your name."""
        await write_as(authorization, lambda connection, who: deletion.begin(connection, who.player))
        await deletions.hurry()
        return {"ok": True}

    @router.post("/players/me/seats")
    async def take_over_seats(body: OwnedSeats, authorization: Authorization = None) -> Done:
        """Tie seats that have no player to you, with their finished games. Any other seat is passed over."""
        who = await identities.required(authorization)
        ties = {clean_code(seat.code): Tie(seat.token, who) for seat in body.seats}
        await database.write(lambda connection: rooms.store.edit(connection, ties, Now.by(rooms.uptime)))
        await rooms.catch_up(ties)
        return {"ok": True}

    @router.post("/players/me/links", status_code=201)
    async def offer_link(
        request: Request, authorization: Authorization = None, table: str = ""
    ) -> DeviceLink:
        """Make a code that brings your player to another device. It replaces any earlier one.

        With the code of a ``table``, the link's page leads on to that.
        """
        code = linking.readable_code(linking.LINK_LENGTH)
        await write_as(authorization, lambda connection, who: linking.offer_link(connection, who, code))
        query = f"?table={clean_code(table)}" if table else ""
        link = invitation_to(f"/link{query}#{code}", request, settings)["link"]
        return {"code": code, "link": link, "seconds": linking.LINK_SECONDS, "qr": qr_rows(link)}

    @router.post("/players/me/recovery", status_code=201)
    async def make_recovery_code(authorization: Authorization = None) -> RecoveryCode:
        """Make a code that works as a link's does, but again and again, until you make another."""
        code = linking.readable_code(linking.RECOVERY_LENGTH)
        stored = linking.hash_code(code)
        await write_as(
            authorization,
            lambda writing, who: accounts.change_player(writing, who.player, recovery_hash=stored),
        )
        return {"code": code}

    @router.post("/players/links")
    async def redeem_code(
        body: LinkClaim, request: Request, authorization: Authorization = None
    ) -> PlayerAccess:
        """Become the player whom a code names. A player whose token you send is merged into them, token and all."""
        wrong_codes.take(caller_of(request))
        own = bearer_token(authorization or "")

        def work(connection: Connection) -> PlayerAccess:
            token = own if identity_of(connection, own) else body.token or fresh
            return {"id": linking.redeem(connection, body.code, token, body.device).player, "token": token}

        fresh, is_wrong = PLAYER_PREFIX + new_token(), False
        try:
            return await database.write(work)
        except RefusalError as refusal:
            is_wrong = refusal.code == "bad_code"
            raise
        finally:
            if not is_wrong:
                wrong_codes.give_back(caller_of(request))

    @router.get("/players/me/devices")
    async def list_devices(authorization: Authorization = None) -> Devices:
        """Your devices, the last seen first."""
        who = await identities.required(authorization)
        return {
            "devices": await database.read(
                lambda reading: accounts.devices_of(reading, who.player, who.device)
            )
        }

    @router.delete("/players/me/devices/{device}")
    async def remove_device(device: PublicId, authorization: Authorization = None) -> Done:
        """End a device's token, its sockets, and the tokens of the seats that it took."""
        await write_as(
            authorization, lambda connection, who: accounts.remove_device(connection, who.player, device)
        )
        await identities.devices.reload([device])
        return {"ok": True}

    @router.post("/players/me/puzzles")
    async def report_puzzle(body: PuzzleReport, authorization: Authorization = None) -> PuzzleRecord:
        """Say how a puzzle went."""

        def work(connection: Connection, who: Identity) -> PuzzleRecord:
            puzzles.note_attempt(connection, who.player, body)
            return puzzles.puzzle_record(connection, who.player)

        return await write_as(authorization, work)
