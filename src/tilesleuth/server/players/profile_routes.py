"""The routes that show players: their profiles, games and ratings."""

from collections.abc import AsyncIterator
from functools import partial
from typing import Annotated, Any, cast

from fastapi import APIRouter, Query, Response
from fastapi.responses import PlainTextResponse, StreamingResponse
from sqlalchemy import Connection, Row

from tilesleuth.games import GameName
from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.players import accounts, history, inbox, puzzles, rivalries
from tilesleuth.server.players.rating_store import leaders, ratings_in
from tilesleuth.server.players.ratings import BOT_RATINGS, PROVISIONAL_GAMES, Rating
from tilesleuth.server.players.wire import (
    Leaderboard,
    OwnGames,
    PlayedGame,
    PlayedGames,
    PlayerState,
    Profile,
    SeatRatings,
    ServerInfo,
)
from tilesleuth.server.services import Services
from tilesleuth.server.settings import Settings
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.wire import Authorization, PublicId, attachment

Before = Annotated[str | None, Query(pattern="^[0-9a-z]{1,16}$")]


def _visible_player(
    connection: Connection, player: str, viewer: Identity | None, settings: Settings
) -> Row[Any]:
    """On a server that is closed to strangers, a player is shown only to themselves and to those whom they have met."""
    row = accounts.player_row(connection, player)
    if not settings.strangers and not (
        viewer and (viewer.player == row.id or rivalries.scores_of(connection, viewer.player, row.id))
    ):
        settings.check_open_to_strangers()
    return row


def _profile(connection: Connection, row: Row[Any], viewer: Identity | None) -> Profile:
    yours = rivalries.scores_of(connection, viewer.player, row.id) if viewer else []
    played, won = history.totals(connection, row.id)
    return {
        "id": row.id,
        "name": row.name,
        "created": row.created,
        "ratings": history.game_ratings(connection, row.id),
        "curves": history.curves(connection, row.id),
        "played": played,
        "won": won,
        "rivals": rivalries.scores_of(connection, row.id),
        "puzzles": puzzles.puzzle_record(connection, row.id),
        "yours": yours[0] if yours else None,
        "can_challenge": bool(yours) and row.takes_challenges,
    }


def add_profile_routes(router: APIRouter, services: Services, rooms: Rooms) -> None:
    read, settings, identities = services.database.read, services.settings, rooms.identities

    @router.get("/server")
    async def describe_server() -> ServerInfo:
        """What this server offers."""
        return {
            "strangers": settings.strangers,
            "bot_ratings": cast(dict[str, dict[str, float]], BOT_RATINGS),
        }

    @router.get("/players/me/tables")
    async def list_own_tables(authorization: Authorization = None) -> PlayerState:
        """The state that your socket would get: your open tables, the challenges to you, and a few finished tables."""
        who = await identities.required(authorization)
        return inbox.player_state(who, await read(lambda connection: inbox.tables_of(connection, who.ids)))

    @router.get("/players/me/games")
    async def list_own_games(authorization: Authorization = None, before: Before = None) -> OwnGames:
        """Your finished games, newest first and twenty at a time."""
        who = await identities.required(authorization)
        games, following = await read(lambda connection: history.games_page(connection, who.player, before))
        return {"games": games, "next": following}

    @router.get("/players/me/records", response_class=PlainTextResponse)
    async def download_records(authorization: Authorization = None) -> Response:
        """The records of all your finished games as one file, newest first."""
        some_records = partial(history.records, player=(await identities.required(authorization)).player)
        first = await read(partial(some_records, before=None))

        async def parts() -> AsyncIterator[str]:
            text, before = first
            yield text
            while before:
                text, before = await read(partial(some_records, before=before))
                yield text

        return StreamingResponse(parts(), media_type="text/plain", headers=attachment("my-games.tiles"))

    @router.get("/players/{player}")
    async def show_profile(player: PublicId, authorization: Authorization = None) -> Profile:
        """A player's profile. With your own token, it also has your score against them."""
        viewer = await identities.optional(authorization)
        return await read(
            lambda reading: _profile(reading, _visible_player(reading, player, viewer, settings), viewer)
        )

    @router.get("/players/{player}/games")
    async def list_games_of(
        player: PublicId, authorization: Authorization = None, before: Before = None
    ) -> PlayedGames:
        """A player's finished games, without their tables' codes."""
        viewer = await identities.optional(authorization)
        games, following = await read(
            lambda reading: history.games_page(
                reading, _visible_player(reading, player, viewer, settings).id, before
            )
        )
        public = [{field: value for field, value in game.items() if field != "code"} for game in games]
        return {"games": cast(list[PlayedGame], public), "next": following}

    @router.get("/leaderboard/{game}")
    async def show_leaderboard(game: GameName) -> Leaderboard:
        """The hundred best ratings that are no longer provisional, of players who have not chosen to stay off."""
        settings.check_open_to_strangers()
        return {
            "players": await read(lambda reading: leaders(reading, game)),
            "provisional_games": PROVISIONAL_GAMES,
        }

    @router.get("/tables/{code}/ratings")
    async def show_seat_ratings(code: str) -> SeatRatings:
        """The present rating of each bot and each player at a table."""
        table = (await rooms.get(code)).table
        game = table.kind.name
        tied = {one.key: one.player for one in table.members if one.player}

        def work(connection: Connection) -> dict[int, Rating]:
            present = accounts.present_ids(connection, tied.values())
            stored = ratings_in(connection, game, set(present.values()))
            return {key: stored[present[player]].rating for key, player in tied.items()}

        found = await read(work) | {
            one.key: Rating.fixed(BOT_RATINGS[game][one.bot]) for one in table.members if one.bot
        }
        return {
            "seats": [
                {"key": key, "rating": round(rating.mean), "provisional": rating.is_provisional}
                for key, rating in sorted(found.items())
            ]
        }
