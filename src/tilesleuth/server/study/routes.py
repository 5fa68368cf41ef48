"""The routes of the coach, the review, the companion, the puzzles and the guided games."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Header, Path, Request

from tilesleuth.core.kind import ODDS
from tilesleuth.games import GAMES, GameView, game_kind
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.study.answers import companion_answer, guide_answer, new_puzzle_answer, review_answer
from tilesleuth.server.study.readiness import Readiness, game_of, games_of_notes
from tilesleuth.server.study.wire import (
    CoachAnswer,
    CompanionAnswer,
    CompanionRequest,
    GuideAnswer,
    GuideRequest,
    PuzzleAnswer,
    ReviewAnswer,
    ReviewRequest,
)
from tilesleuth.server.tables.coaching import NoteCoaching, view_for_coach
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.tokens import bearer_token
from tilesleuth.server.workers.callers import caller_of, while_connected
from tilesleuth.server.workers.lanes import COACH, REVIEWS, STUDY, Lane
from tilesleuth.study.coach import advice
from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import Puzzle

T = TypeVar("T")

ADVISER = "master"
"""The bot that hints and reviews consult."""


def routes(services: Services, rooms: Rooms) -> APIRouter:
    router, readiness = APIRouter(prefix="/api"), Readiness(services.warming, 96)
    services.workers.modules += [work.__module__ for work in (advice, review_answer, make_puzzle)]

    async def work_out(request: Request, lane: Lane, work: Callable[[], T], table: str | None = None) -> T:
        with refused_as("record"):
            async with while_connected(request):
                return await services.workers.run(lane, caller_of(request), work, table)

    async def wait_for(request: Request, game: str, *needs: str) -> None:
        async with while_connected(request):
            await readiness.wait_for(game, *needs)

    async def solved(request: Request, game: str, make: Callable[[], Puzzle[GameView]]) -> PuzzleAnswer:
        with refused_as("record"):
            name = game_kind(game).name
        await wait_for(request, name, ODDS)
        return await work_out(request, STUDY, partial(new_puzzle_answer, make))

    @router.get("/tables/{code}/coach")
    async def coach(
        code: str, authorization: Annotated[str, Header()], request: Request, hint: bool = False
    ) -> CoachAnswer:
        """A seat's odds with reasons, and on request a hint. With other people, only if the host allows it."""
        while True:  # After a wait, the game may have gone on.
            room = await rooms.get(code)
            key = await room.key_for(bearer_token(authorization))
            view, number = view_for_coach(room.table, key), room.table.number
            needs = [ODDS, ADVISER] if hint and view.legal_moves else [ODDS]
            if readiness.has([view.rules.GAME], *needs):
                break
            await wait_for(request, view.rules.GAME, *needs)
        found = await work_out(request, COACH, partial(advice, view, hint), room.table.code)
        room = await rooms.get(code)  # It may have left the memory meanwhile.
        await room.apply(NoteCoaching(key, number))
        return {**found, "events": len(view.events)}

    @router.post("/study/review")
    async def review_game(body: ReviewRequest, request: Request) -> ReviewAnswer:
        """One seat's review of a record, with the positions to show it on."""
        if not readiness.has(GAMES, ODDS, ADVISER):
            game = await work_out(request, STUDY, partial(game_of, body.record))
            await wait_for(request, game, ODDS, ADVISER)
        return await work_out(request, REVIEWS, partial(review_answer, body))

    @router.post("/study/companion")
    async def follow_notes(body: CompanionRequest, request: Request) -> CompanionAnswer:
        """The position and odds of some notes, and the taps that can come next. Taps that finish a line add it."""
        if not readiness.has(GAMES, ODDS):
            for game in await work_out(request, STUDY, partial(games_of_notes, body.record)):
                await wait_for(request, game, ODDS)
        return await work_out(request, STUDY, partial(companion_answer, body))

    @router.post("/study/guide")
    async def follow_guide(body: GuideRequest, request: Request) -> GuideAnswer:
        """The step of a guided first game that some taps lead to."""
        await wait_for(request, body.game, ODDS)
        return await work_out(request, STUDY, partial(guide_answer, body))

    @router.get("/puzzles/{game}/daily")
    async def todays_puzzle(game: str, request: Request) -> PuzzleAnswer:
        """Today's puzzle, by the date in UTC."""
        return await solved(request, game[:40], partial(daily_puzzle, game[:40]))

    @router.get("/puzzles/{game}/{grade}/{seed}")
    async def numbered_puzzle(
        game: str, grade: str, seed: Annotated[int, Path(ge=0, le=10**15)], request: Request
    ) -> PuzzleAnswer:
        """The puzzle that a seed gives."""
        return await solved(request, game[:40], partial(make_puzzle, game[:40], grade[:40], seed))

    return router
