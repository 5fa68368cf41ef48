"""Working out the study routes' answers. These functions are slow, so the routes send them to a worker."""

from collections.abc import Callable

from tilesleuth.core.errors import RecordError
from tilesleuth.core.record import Record
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Roster
from tilesleuth.games import GAMES, GameView, read_record
from tilesleuth.server.refusal import sendable
from tilesleuth.server.study.wire import (
    CompanionAnswer,
    CompanionRequest,
    GuideAnswer,
    GuideRequest,
    Moment,
    NotesFault,
    PuzzleAnswer,
    ReviewAnswer,
    ReviewRequest,
    Setting,
)
from tilesleuth.server.tables.game_json import frames
from tilesleuth.study import companion, guide
from tilesleuth.study.puzzles.puzzle import Puzzle
from tilesleuth.study.review import REVIEW_LIMIT, review


def new_puzzle_answer(make: Callable[[], Puzzle[GameView]]) -> PuzzleAnswer:
    return puzzle_answer(make())


def puzzle_answer(puzzle: Puzzle[GameView]) -> PuzzleAnswer:
    return {
        **_moment(puzzle.view),
        "answer": puzzle.answer(),
        "stages": [stage.facts for stage in puzzle.solution()],
        "grade": puzzle.grade,
        "seed": puzzle.seed,
        "legal": puzzle.entries(),
    }


def guide_answer(request: GuideRequest) -> GuideAnswer:
    progress = guide.follow(request.game, request.taps)
    return {
        **_moment(progress.view),
        "taps": progress.taps,
        "step": progress.step.name,
        "step_count": progress.step_count,
        "accepted": progress.step.taps,
        "legal": list(map(str, progress.view.legal_moves)),
        "odds": GAMES[request.game].odds_json(progress.view, True),
    }


def review_answer(request: ReviewRequest) -> ReviewAnswer:
    record = read_record(request.record, limit=REVIEW_LIMIT)
    seat = record.seat if record.seat is not None else Roster(record.players).viewer(request.seat)
    findings = review(record, seat)
    assert isinstance(seat, int)  # The review refuses a spectator.
    return {
        **_setting(record.rules, record.players, record.names),
        **frames(record, seat),
        "seat": seat,
        "full": record.seat is None,
        "review": findings,
    }


def companion_answer(request: CompanionRequest) -> CompanionAnswer:
    notes, taps = companion.read_notes(request.record), request.taps
    offered = [] if notes.fault else companion.next_taps(notes.record, taps)
    while isinstance(offered, str):  # The taps have finished a line.
        notes, taps = companion.with_line(notes, offered), []
        offered = companion.next_taps(notes.record, taps)
    record: Record = notes.record
    view = record.view()
    return {
        **_moment(view, record.names),
        "record": notes.text,
        "fault": None if notes.fault is None else _notes_fault(notes.fault),
        "asking": None if record.over else companion.asking(record),
        "taps": taps,
        "offered": offered,
        "odds": GAMES[record.game].odds_json(view, True) if record._state.dealt else None,
    }


def _notes_fault(error: RecordError) -> NotesFault:
    assert error.fault
    return {"line": error.line, "cause": error.cause, **error.fault.json()}


def _setting(rules: Rules, players: int, names: tuple[str, ...] | None) -> Setting:
    return {
        "game": rules.GAME,
        "rules": str(rules),
        "options": rules.options(),
        "names": sendable(names or [""] * players),
    }


def _moment(view: GameView, names: tuple[str, ...] | None = None) -> Moment:
    assert isinstance(view.seat, int)
    kind = GAMES[view.rules.GAME]
    return {
        **_setting(view.rules, view.players, names),
        "seat": view.seat,
        "position": kind.position_json(view),
        "events": list(map(kind.event_json, view.events)),
    }
