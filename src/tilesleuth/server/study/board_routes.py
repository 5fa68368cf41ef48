"""The routes of the analysis board."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, TypeVar

from fastapi import APIRouter, Request

from tilesleuth.core.kind import ANALYSIS, ODDS
from tilesleuth.server.study.board_answers import board_answer, chances_answer, play_on_answer
from tilesleuth.server.study.board_wire import (
    BoardAnswer,
    BoardMoment,
    BoardRequest,
    ChancesRequest,
    PlayOnRequest,
)
from tilesleuth.server.tables.members import BOT_LEVELS
from tilesleuth.study.board.chances import Chances

T = TypeVar("T")


class StudyRecord(Protocol):
    async def __call__(self, request: Request, record: str, work: Callable[[], T], *needs: str) -> T:
        """Have a worker do some work on a record, once the needs of the record's game are ready."""


def add_board_routes(router: APIRouter, study: StudyRecord) -> None:
    @router.post("/study/board")
    async def show_position(body: BoardRequest, request: Request) -> BoardAnswer:
        """A position as one seat knows it, and the ways to go on. A move or taps that finish a line add it."""
        return await study(request, body.record, partial(board_answer, body), ODDS)

    @router.post("/study/chances")
    async def show_chances(body: ChancesRequest, request: Request) -> Chances:
        """The seat's winning chances in a position, and after each of its moves."""
        return await study(request, body.record, partial(chances_answer, body), ODDS, ANALYSIS)

    @router.post("/study/play")
    async def play_on(body: PlayOnRequest, request: Request) -> BoardMoment:
        """Where a game against bots stands that began at a position. It is over when no move is ``legal``."""
        level = BOT_LEVELS[body.difficulty]
        return await study(request, body.record, partial(play_on_answer, body), ODDS, level)
