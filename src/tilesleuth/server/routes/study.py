"""The routes of the coach, the review, the companion and the puzzles."""

from collections.abc import Callable
from typing import Annotated, Any

from fastapi import APIRouter, Header, Path

from tilesleuth.core.record import Record
from tilesleuth.core.seats import Roster
from tilesleuth.games import GAMES, read_record
from tilesleuth.server import messages
from tilesleuth.server.desks import Desk
from tilesleuth.server.refusal import RefusalError, refused_as
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.routes.replay import replay
from tilesleuth.study import companion
from tilesleuth.study.coach import advice
from tilesleuth.study.puzzles import daily_puzzle, make_puzzle
from tilesleuth.study.puzzles.puzzle import Puzzle
from tilesleuth.study.review import review


async def _work_out(desk: Desk, work: Callable[[], dict[str, Any]]) -> dict[str, Any]:
    with refused_as("record"):
        return await desk.do(work)


def _setting(view: Any, names: tuple[str, ...] | None = None) -> dict[str, Any]:
    """What a page needs in place of a table."""
    rules = view.rules
    return {
        "game": rules.GAME,
        "rules": str(rules),
        "options": rules.options(),
        "names": names or [""] * view.players,
    }


def _scene(view: Any, names: tuple[str, ...] | None = None) -> dict[str, Any]:
    kind = GAMES[view.rules.GAME]
    shown = {
        "seat": view.seat,
        "position": kind.position_json(view),
        "events": list(map(kind.event_json, view.events)),
    }
    return _setting(view, names) | shown


def _puzzle(puzzle: Puzzle) -> dict[str, Any]:
    solution = {"answer": puzzle.answer(), "stages": [stage.facts for stage in puzzle.solution()]}
    return (
        _scene(puzzle.view)
        | solution
        | {"grade": puzzle.grade, "seed": puzzle.seed, "legal": puzzle.entries()}
    )


def _review(wish: messages.ReviewWish) -> dict[str, Any]:
    record = read_record(wish.record)
    seat = record.seat if record.seat is not None else Roster(record.players).viewer(wish.seat)
    found = review(record, seat)
    return (
        _setting(record, record.names) | replay(record, seat) | {"full": record.seat is None, "review": found}
    )


def _follow(wish: messages.CompanionWish) -> dict[str, Any]:
    notes = companion.read_notes(wish.record)
    offered = [] if notes.fault else companion.next_taps(notes.record, wish.taps)
    taps = wish.taps
    if isinstance(offered, str):
        notes, taps = companion.with_line(notes, offered), []
        offered = companion.next_taps(notes.record, taps)
    record: Record = notes.record
    view = record.view()
    return _scene(view, record.names) | {
        "record": notes.text,
        "fault": notes.fault and {"line": notes.fault.line, "cause": notes.fault.cause},
        "asking": None if record.over else companion.asking(record),
        "taps": taps,
        "offered": offered,
        "odds": GAMES[record.game].odds_json(view, True) if record._state.dealt else None,
    }


def routes(rooms: Rooms) -> APIRouter:
    router, desks = APIRouter(prefix="/api"), rooms.desks

    @router.get("/tables/{code}/coach")
    async def coach(code: str, authorization: Annotated[str, Header()], hint: bool = False) -> dict[str, Any]:
        """A seat's odds with reasons, and on request a hint. With other people, only if the host allows it."""
        room = await rooms.get(code)
        key = await room.key_for(authorization.removeprefix("Bearer "))
        table, seat = room.table, room.table.seat_of(key)
        if not table.coach_allowed:
            raise RefusalError("no_coach", "the host has not allowed the coach at this table")
        if table.game is None or seat is None:
            raise RefusalError("no_game", "the game has not started")
        view = table.game.view(seat)
        return await _work_out(desks.coach, lambda: advice(view, hint)) | {"events": len(view.events)}

    @router.post("/study/review")
    async def review_game(wish: messages.ReviewWish) -> dict[str, Any]:
        """One seat's review of a record, with the positions to show it on."""
        return await _work_out(desks.reviews, lambda: _review(wish))

    @router.post("/study/companion")
    async def follow_notes(wish: messages.CompanionWish) -> dict[str, Any]:
        """The position and odds of some notes, and the taps that can come next. Taps that finish a line add it."""
        return await _work_out(desks.coach, lambda: _follow(wish))

    @router.get("/puzzles/{game}/daily")
    async def todays_puzzle(game: str) -> dict[str, Any]:
        return await _work_out(desks.puzzles, lambda: _puzzle(daily_puzzle(game[:40])))

    @router.get("/puzzles/{game}/{grade}/{seed}")
    async def numbered_puzzle(
        game: str, grade: str, seed: Annotated[int, Path(ge=0, le=10**15)]
    ) -> dict[str, Any]:
        return await _work_out(desks.puzzles, lambda: _puzzle(make_puzzle(game[:40], grade[:40], seed)))

    return router
