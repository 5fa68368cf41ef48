"""The HTTP routes of tournaments."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Path, Request, Response
from fastapi.responses import PlainTextResponse
from sqlalchemy import Connection

from tilesleuth.games import game_kind
from tilesleuth.server.limits import address
from tilesleuth.server.links import Invitation, SvgResponse, invitation_to, qr_picture, qr_rows
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.tables.commands.transfers import LINK_SECONDS
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.table import Now
from tilesleuth.server.tables.wire import Transfer, TransferClaim
from tilesleuth.server.tokens import bearer_token, clean_code, new_token
from tilesleuth.server.tournaments import exports, store
from tilesleuth.server.tournaments.changes import Changes
from tilesleuth.server.tournaments.model import Tournament
from tilesleuth.server.tournaments.wire import (
    EntryAccess,
    EntryChange,
    EntryClaim,
    NewEntry,
    NewRound,
    NewTournament,
    OrganiserAccess,
    Placing,
    TournamentJson,
    TournamentSettings,
    TournamentTables,
    tables_json,
    tournament_json,
)
from tilesleuth.server.wire import Authorization, attachment

T = TypeVar("T")
EntryNumber = Annotated[int, Path(ge=1, le=100_000)]


class CsvResponse(Response):
    media_type = "text/csv"


def routes(services: Services, rooms: Rooms) -> APIRouter:
    router, database, settings = APIRouter(prefix="/api/tournaments"), services.database, services.settings

    async def load(code: str) -> Tournament:
        return await database.read(lambda connection: store.load(connection, clean_code(code)))

    async def change(code: str, work: Callable[[Changes], T]) -> T:
        """It returns once this process's rooms have whatever was done at their tables."""

        def in_transaction(connection: Connection) -> tuple[T, list[str]]:
            tournament = store.load_to_change(connection, clean_code(code))
            return work(Changes(connection, tournament, rooms.store, Now.by(rooms.uptime))), list(
                tournament.open_tables
            )

        result, tables = await database.write(in_transaction)
        await rooms.catch_up(tables)
        return result

    async def organise(code: str, authorization: str | None, work: Callable[[Changes], T]) -> T:
        def as_organiser(changes: Changes) -> T:
            if not store.is_organiser(changes.tournament, bearer_token(authorization or "")):
                raise RefusalError("not_organiser", "only the organiser can do that")
            return work(changes)

        return await change(code, as_organiser)

    def one_time_link(code: str, fragment: str, request: Request) -> Transfer:
        link = invitation_to(f"/c/{clean_code(code)}#{fragment}", request, settings)["link"]
        return {"link": link, "seconds": LINK_SECONDS, "qr": qr_rows(link)}

    @router.post("", status_code=201)
    async def create_tournament(body: NewTournament, request: Request) -> OrganiserAccess:
        """Make a tournament. Its organiser need not play."""
        rooms.new_tables.take(address(request.scope))
        with refused_as("rules"):
            kind = game_kind(body.game)
            rules, size = (
                kind.rules.parse(body.rules),
                kind.usual_players if body.table_size is None else body.table_size,
            )
            rules.check_players(size)
            for players in range(2, size + 1):
                rules.check_deal(players)
        token, chosen = body.token or new_token(), body.model_dump(include={"name", "rounds", "clock"})
        code = await database.write(
            lambda connection: store.create(connection, token, rules, table_size=size, **chosen)
        )
        return {"code": code, "token": token}

    @router.get("/{code}")
    async def show_tournament(code: str) -> TournamentJson:
        """This round's tables, and the standings."""
        return tournament_json(await load(code))

    @router.get("/{code}/tables")
    async def list_tournament_tables(code: str) -> TournamentTables:
        """The tables of all rounds."""
        return {"tables": tables_json(await load(code), since_round=1)}

    @router.get("/{code}/invitation")
    async def tournament_invitation(code: str, request: Request) -> Invitation:
        """The link by which players enter."""
        return invitation_to(f"/c/{(await load(code)).code}", request, settings)

    @router.get("/{code}/invitation.svg", response_class=SvgResponse)
    async def tournament_invitation_picture(code: str, request: Request) -> Response:
        """The link as a QR code."""
        return qr_picture((await tournament_invitation(code, request))["link"])

    @router.get("/{code}/standings.csv", response_class=CsvResponse)
    async def download_standings(code: str) -> Response:
        """The standings, for a spreadsheet."""
        tournament = await load(code)
        return CsvResponse(exports.standings_csv(tournament), headers=attachment(f"{tournament.code}.csv"))

    @router.get("/{code}/records", response_class=PlainTextResponse)
    async def download_tournament_records(code: str) -> Response:
        """The records of all its finished games, as one file."""
        tournament = await load(code)
        text = await database.read(lambda connection: exports.records(connection, tournament))
        return PlainTextResponse(text, headers=attachment(f"{tournament.code}.tiles"))

    @router.post("/{code}/entries", status_code=201)
    async def enter(
        code: str, body: NewEntry | None = None, authorization: Authorization = None
    ) -> EntryAccess:
        """Enter the player whose token you send. Once a round has begun, they play from the next."""
        who, name = await rooms.identities.required(authorization), body.name if body else ""
        return {
            "code": clean_code(code),
            "entry": await change(code, lambda changes: changes.enter(who, name)),
        }

    @router.delete("/{code}/entries/me")
    async def leave(code: str, authorization: Authorization = None) -> TournamentJson:
        """Drop out, which forfeits any open game. Entering again undoes it for the next round."""
        who = await rooms.identities.required(authorization)

        def work(changes: Changes) -> None:
            if (entry := changes.tournament.entry_of(who.ids)) and entry.status == "in":
                changes.set_status(entry.number, "left")

        await change(code, work)
        return await show_tournament(code)

    @router.post("/{code}/entries/claim")
    async def claim_entry(code: str, body: EntryClaim, authorization: Authorization = None) -> EntryAccess:
        """Take over the entry that a link offers, for the player whose token you send. Its old player loses it."""
        who = await rooms.identities.required(authorization)
        return {
            "code": clean_code(code),
            "entry": await change(code, lambda changes: changes.claim_entry(body.secret, who)),
        }

    @router.post("/{code}/latecomers", status_code=201)
    async def add_latecomer(code: str, body: NewEntry, authorization: Authorization = None) -> EntryAccess:
        """As the organiser, add an entry by its name. It is paired once a device has claimed it by a link."""
        number = await organise(code, authorization, lambda changes: changes.add_entry(body.name))
        return {"code": clean_code(code), "entry": number}

    @router.post("/{code}/entries/{entry}")
    async def change_entry(
        code: str, entry: EntryNumber, body: EntryChange, authorization: Authorization = None
    ) -> TournamentJson:
        """As the organiser, rename an entry, withdraw it or take it back. A withdrawal forfeits any open game."""

        def work(changes: Changes) -> None:
            if body.name is not None:
                changes.rename(entry, body.name)
            if body.withdrawn is not None:
                changes.set_status(entry, "withdrawn" if body.withdrawn else "in")

        await organise(code, authorization, work)
        return await show_tournament(code)

    @router.post("/{code}/entries/{entry}/transfers", status_code=201)
    async def offer_entry(
        code: str, entry: EntryNumber, request: Request, authorization: Authorization = None
    ) -> Transfer:
        """As the organiser, make a link that gives an entry to another device. It ends in ``#entry=NUMBER.SECRET``."""
        secret = new_token()
        await organise(code, authorization, lambda changes: changes.offer_entry(entry, secret))
        return one_time_link(code, f"entry={entry}.{secret}", request)

    @router.post("/{code}/rounds", status_code=201)
    async def start_round(
        code: str, body: NewRound | None = None, authorization: Authorization = None
    ) -> TournamentJson:
        """As the organiser, pair the next round and start its games."""
        number = body.round if body else None
        await organise(code, authorization, lambda changes: changes.start_round(number, settings.max_tables))
        return await show_tournament(code)

    @router.post("/{code}/settings")
    async def configure_tournament(
        code: str, body: TournamentSettings, authorization: Authorization = None
    ) -> TournamentJson:
        """As the organiser, pause the clocks, close the entries, or change the number of rounds."""
        await organise(
            code, authorization, lambda changes: changes.configure(body.paused, body.open, body.rounds)
        )
        return await show_tournament(code)

    @router.post("/{code}/tables/{table}/places")
    async def set_places(
        code: str, table: str, body: Placing, authorization: Authorization = None
    ) -> TournamentJson:
        """As the organiser, settle an open game, or correct the result of any round."""
        await organise(
            code, authorization, lambda changes: changes.set_places(clean_code(table), body.places)
        )
        return await show_tournament(code)

    @router.post("/{code}/transfers", status_code=201)
    async def offer_role(code: str, request: Request, authorization: Authorization = None) -> Transfer:
        """As the organiser, make a link that moves your role to another device. It ends in ``#organiser=SECRET``."""
        secret = new_token()
        await organise(code, authorization, lambda changes: changes.offer_role(secret))
        return one_time_link(code, f"organiser={secret}", request)

    @router.post("/{code}/transfers/claim")
    async def claim_role(code: str, body: TransferClaim) -> OrganiserAccess:
        """Become the organiser by such a link. The old token stops working."""
        token = body.token or new_token()
        await change(code, lambda changes: changes.claim_role(body.secret, token))
        return {"code": clean_code(code), "token": token}

    return router
