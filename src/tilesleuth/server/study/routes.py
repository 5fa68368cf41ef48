"""The routes of the coach, the review, the companion, the puzzles and the guided games."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Annotated, TypeVar

from fastapi import APIRouter, Header, Path, Request

from tilesleuth.core.kind import ANALYSIS, ODDS
from tilesleuth.games import GAMES, GameView, game_kind
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.services import Services
from tilesleuth.server.study.answers import (
    companion_answer,
    decision_answer,
    guide_answer,
    move_puzzle_answer,
    new_puzzle_answer,
    review_answer,
)
from tilesleuth.server.study.board_answers import board_answer
from tilesleuth.server.study.board_routes import add_board_routes
from tilesleuth.server.study.readiness import Readiness, game_of, games_of_notes
from tilesleuth.server.study.wire import (
    CoachAnswer,
    CompanionAnswer,
    CompanionRequest,
    DecisionAnswer,
    DecisionRequest,
    GuideAnswer,
    GuideRequest,
    MovePuzzleAnswer,
    PuzzleAnswer,
    ReviewAnswer,
    ReviewProgress,
    ReviewRequest,
)
from tilesleuth.server.tables.coaching import NoteCoaching, view_for_coach
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tokens import bearer_token
from tilesleuth.server.workers.callers import caller_of, while_connected
from tilesleuth.server.workers.lanes import COACH, REVIEWS, STUDY, Lane
from tilesleuth.study.coach import advice
from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import Puzzle

T = TypeVar("T")


def routes(services: Services, rooms: Rooms) -> APIRouter:
    router, readiness = APIRouter(prefix="/api"), Readiness(services.warming, 96)
    services.workers.modules += [
        work.__module__ for work in (advice, review_answer, board_answer, make_puzzle)
    ]

    reviews_done: dict[str, float] = {}

    async def work_out(
        request: Request,
        lane: Lane,
        work: Callable[[], T],
        table: str | None = None,
        on_progress: Callable[[float], None] = lambda done: None,
    ) -> T:
        with refused_as("record"):
            async with while_connected(request):
                return await services.workers.run(lane, caller_of(request), work, table, on_progress)

    async def wait_for(request: Request, game: str, *needs: str) -> None:
        async with while_connected(request):
            await readiness.wait_for(game, *needs)

    async def wait_for_game_of(request: Request, record: str, *needs: str) -> None:
        if not readiness.has(GAMES, *needs):
            game = await work_out(request, STUDY, partial(game_of, record))
            await wait_for(request, game, *needs)

    async def study_record(request: Request, record: str, work: Callable[[], T], *needs: str) -> T:
        await wait_for_game_of(request, record, *needs)
        return await work_out(request, STUDY, work)

    async def game_with_odds(request: Request, game: str) -> str:
        """The proper name of a game, once its odds are ready."""
        with refused_as("record"):
            name = game_kind(game).name
        await wait_for(request, name, ODDS)
        return name

    async def solved(request: Request, game: str, make: Callable[[], Puzzle[GameView]]) -> PuzzleAnswer:
        await game_with_odds(request, game)
        return await work_out(request, STUDY, partial(new_puzzle_answer, make))

    @router.get("/tables/{code}/coach")
    async def coach(
        code: str,
        authorization: Annotated[str, Header()],
        request: Request,
        hint: bool = False,
        unrate: bool = False,
    ) -> CoachAnswer:
        """A seat's odds with reasons, and on request a hint. With other people, only if the host allows it.

        A rated game against bots needs ``unrate``, and is unrated from then on.
        """
        while True:  # After a wait, the game may have gone on.
            room = await rooms.get(code)
            key = await room.key_for(bearer_token(authorization))
            view, number = view_for_coach(room.table, key, unrate), room.table.number
            needs = [ODDS, ANALYSIS] if hint and view.legal_moves else [ODDS]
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
        await wait_for_game_of(request, body.record, ODDS, ANALYSIS)
        ticket = body.ticket or ""

        def note(done: float) -> None:
            reviews_done[ticket] = done

        try:
            answer = await work_out(request, REVIEWS, partial(review_answer, body), on_progress=note)
        finally:
            reviews_done.pop(ticket, None)
        if body.result and (accuracy := answer["review"]["accuracy"]) is not None:
            with suppress(RefusalError):  # The review is worth having, even if its accuracy cannot be kept.
                code, number = await rooms.store.place_of(body.result)
                if await rooms.store.finished_record(code, number) == body.record:
                    await rooms.store.note_accuracy(code, number, answer["seat"], accuracy)
        return answer

    @router.get("/study/progress/{ticket}")
    async def review_progress(ticket: str) -> ReviewProgress:
        """How far the review with this ticket has got."""
        return {"done": reviews_done.get(ticket)}

    @router.post("/study/decision")
    async def look_into_decision(body: DecisionRequest, request: Request) -> DecisionAnswer:
        """One of a review's decisions with its legal moves and odds, and the judgement on another move there."""
        return await study_record(request, body.record, partial(decision_answer, body), ODDS, ANALYSIS)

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

    @router.get("/puzzles/{game}/move/{number}")
    async def move_puzzle(
        game: str, number: Annotated[int, Path(ge=1)], request: Request
    ) -> MovePuzzleAnswer:
        """A puzzle that asks for the best move. They are numbered from 1."""
        name = await game_with_odds(request, game[:40])
        return await work_out(request, STUDY, partial(move_puzzle_answer, name, number))

    @router.get("/puzzles/{game}/{grade}/{seed}")
    async def numbered_puzzle(
        game: str, grade: str, seed: Annotated[int, Path(ge=0, le=10**15)], request: Request
    ) -> PuzzleAnswer:
        """The puzzle that a seed gives."""
        return await solved(request, game[:40], partial(make_puzzle, game[:40], grade[:40], seed))

    add_board_routes(router, study_record)
    return router
