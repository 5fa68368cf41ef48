"""The routes of the coach, the review, the companion, the puzzles and the guided games."""

from collections.abc import Callable
from typing import Annotated, TypeVar

from fastapi import APIRouter, Header, Path

from tilesleuth.core.kind import ODDS
from tilesleuth.games import GAMES, GameView, game_kind
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.study.answers import companion_answer, guide_answer, puzzle_answer, review_answer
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
from tilesleuth.server.workers.queues import WorkQueue
from tilesleuth.study.coach import advice
from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import Puzzle

T = TypeVar("T")

ADVISER = "master"
"""The bot that hints and reviews consult."""


async def _work_out(queue: WorkQueue, work: Callable[[], T]) -> T:
    with refused_as("record"):
        return await queue.run(work)


def routes(services: Services, rooms: Rooms) -> APIRouter:
    router = APIRouter(prefix="/api")
    coaching, puzzles, reviews = (
        services.workers.add_queue(name, 32) for name in ("coach", "puzzles", "reviews")
    )
    readiness = Readiness(services.warming, 96)

    async def solved(game: str, make: Callable[[], Puzzle[GameView]]) -> PuzzleAnswer:
        with refused_as("record"):
            name = game_kind(game).name
        await readiness.wait_for(name, ODDS)
        return await _work_out(puzzles, lambda: puzzle_answer(make()))

    @router.get("/tables/{code}/coach")
    async def coach(code: str, authorization: Annotated[str, Header()], hint: bool = False) -> CoachAnswer:
        """A seat's odds with reasons, and on request a hint. With other people, only if the host allows it."""
        while True:  # After a wait, the game may have gone on.
            room = await rooms.get(code)
            key = await room.key_for(bearer_token(authorization))
            view, number = view_for_coach(room.table, key), room.table.number
            needs = [ODDS, ADVISER] if hint and view.legal_moves else [ODDS]
            if readiness.has([view.rules.GAME], *needs):
                break
            await readiness.wait_for(view.rules.GAME, *needs)
        found = await _work_out(coaching, lambda: advice(view, hint))
        await room.apply(NoteCoaching(key, number))
        return {**found, "events": len(view.events)}

    @router.post("/study/review")
    async def review_game(body: ReviewRequest) -> ReviewAnswer:
        """One seat's review of a record, with the positions to show it on."""
        if not readiness.has(GAMES, ODDS, ADVISER):
            await readiness.wait_for(await _work_out(reviews, lambda: game_of(body.record)), ODDS, ADVISER)
        return await _work_out(reviews, lambda: review_answer(body))

    @router.post("/study/companion")
    async def follow_notes(body: CompanionRequest) -> CompanionAnswer:
        """The position and odds of some notes, and the taps that can come next. Taps that finish a line add it."""
        if not readiness.has(GAMES, ODDS):
            for game in await coaching.run(lambda: games_of_notes(body.record)):
                await readiness.wait_for(game, ODDS)
        return await _work_out(coaching, lambda: companion_answer(body))

    @router.post("/study/guide")
    async def follow_guide(body: GuideRequest) -> GuideAnswer:
        """The step of a guided first game that some taps lead to."""
        await readiness.wait_for(body.game, ODDS)
        return await _work_out(coaching, lambda: guide_answer(body))

    @router.get("/puzzles/{game}/daily")
    async def todays_puzzle(game: str) -> PuzzleAnswer:
        """Today's puzzle, by the date in UTC."""
        return await solved(game[:40], lambda: daily_puzzle(game[:40]))

    @router.get("/puzzles/{game}/{grade}/{seed}")
    async def numbered_puzzle(
        game: str, grade: str, seed: Annotated[int, Path(ge=0, le=10**15)]
    ) -> PuzzleAnswer:
        """The puzzle that a seed gives."""
        return await solved(game[:40], lambda: make_puzzle(game[:40], grade[:40], seed))

    return router
