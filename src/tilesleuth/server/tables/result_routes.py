"""The HTTP routes of finished games. Each can be named by its table and number, or by its public id."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Path, Query, Request, Response
from fastapi.responses import PlainTextResponse

from tilesleuth.server.services import Services
from tilesleuth.server.tables.game_json import result_json
from tilesleuth.server.tables.replays import replay
from tilesleuth.server.tables.store import TableStore
from tilesleuth.server.tables.wire import GameResult, GameResults, Replay
from tilesleuth.server.tokens import clean_code
from tilesleuth.server.wire import PublicId, attachment
from tilesleuth.server.workers.callers import caller_of, while_connected
from tilesleuth.server.workers.lanes import STUDY

MOST_GAMES = 1_000_000
RESULTS_IN_A_PAGE = 100

GameNumber = Annotated[int, Path(ge=1, le=MOST_GAMES)]


def add_result_routes(router: APIRouter, services: Services, store: TableStore) -> None:
    services.workers.modules.append(replay.__module__)

    @router.get("/tables/{code}/games")
    async def list_results(
        code: str, before: Annotated[int, Query(ge=1, le=MOST_GAMES)] = MOST_GAMES
    ) -> GameResults:
        """The results of a table's latest hundred finished games before a number, newest first."""
        results = await store.latest_results(clean_code(code), before, RESULTS_IN_A_PAGE)
        return {"games": list(map(result_json, results))}

    @router.get("/tables/{code}/games/{number}")
    async def show_result(code: str, number: GameNumber) -> GameResult:
        """The result of a finished game, with the rules and the players that it had."""
        return result_json(await store.result(clean_code(code), number))

    @router.get("/tables/{code}/games/{number}/record", response_class=PlainTextResponse)
    async def download_record(code: str, number: GameNumber) -> Response:
        """The full record of a finished game."""
        code = clean_code(code)
        text = await store.finished_record(code, number)
        return PlainTextResponse(text, headers=attachment(f"{code}-{number}.tiles"))

    @router.get("/tables/{code}/games/{number}/replay")
    async def replay_game(code: str, number: GameNumber, request: Request, seat: str = "all") -> Replay:
        """A finished game's position after each event, for ``P1``, ``P2``, ..., ``spectator`` or ``all``."""
        text = await store.finished_record(clean_code(code), number)
        work = partial(replay, text, seat[:20], await show_result(code, number))
        async with while_connected(request):
            return await services.workers.run(STUDY, caller_of(request), work)

    @router.get("/results/{result}")
    async def show_public_result(result: PublicId) -> GameResult:
        """The result of the finished game with a public id."""
        return await show_result(*await store.place_of(result))

    @router.get("/results/{result}/record", response_class=PlainTextResponse)
    async def download_public_record(result: PublicId) -> Response:
        """That game's full record."""
        text = await store.finished_record(*await store.place_of(result))
        return PlainTextResponse(text, headers=attachment(f"{result}.tiles"))

    @router.get("/results/{result}/replay")
    async def replay_public_game(result: PublicId, request: Request, seat: str = "all") -> Replay:
        """That game's position after each event."""
        return await replay_game(*await store.place_of(result), request, seat)
