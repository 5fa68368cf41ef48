"""Working out the study routes' answers. These functions are slow, so the routes send them to a worker."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tilesleuth.core.errors import RecordError
from tilesleuth.core.record import Record
from tilesleuth.core.rules import Rules
from tilesleuth.core.seating import bot_levels
from tilesleuth.core.seats import Roster, Viewer
from tilesleuth.games import GAMES, GameView, read_record
from tilesleuth.server.refusal import RefusalError, placed_fault, sendable
from tilesleuth.server.study.wire import (
    CompanionAnswer,
    CompanionRequest,
    DecisionAnswer,
    DecisionRequest,
    GuideAnswer,
    GuideRequest,
    Moment,
    MovePuzzleAnswer,
    NotesFault,
    NotesLine,
    Players,
    PuzzleAnswer,
    ReviewAnswer,
    ReviewedSeat,
    ReviewRequest,
    Setting,
)
from tilesleuth.server.tables.game_json import frames
from tilesleuth.server.tables.members import BOT_LEVELS
from tilesleuth.server.workers.progress import report_progress
from tilesleuth.study import companion, guide
from tilesleuth.study.companion import editing
from tilesleuth.study.move_puzzles import move_puzzles
from tilesleuth.study.puzzles.puzzle import Puzzle
from tilesleuth.study.review import REVIEW_LIMIT, choices, effort_for, review
from tilesleuth.study.review.judging import judge
from tilesleuth.study.review.report import decision_json


def new_puzzle_answer(make: Callable[[], Puzzle[GameView]]) -> PuzzleAnswer:
    return puzzle_answer(make())


def puzzle_answer(puzzle: Puzzle[GameView]) -> PuzzleAnswer:
    return {
        **moment_json(puzzle.view),
        "answer": puzzle.answer(),
        "stages": [stage.facts for stage in puzzle.solution()],
        "grade": puzzle.grade,
        "seed": puzzle.seed,
        "legal": puzzle.entries(),
    }


def move_puzzle_answer(game: str, number: int) -> MovePuzzleAnswer:
    puzzles = move_puzzles(game)
    if number > len(puzzles):
        raise RefusalError("no_route", f"the last puzzle of that kind is number {len(puzzles)}")
    puzzle = puzzles[number - 1]
    view = read_record(puzzle["record"]).view()
    names = ["" if seat == view.seat else BOT_LEVELS["hard"] for seat in range(view.players)]
    return {
        **moment_json(view),
        **puzzle,
        "record": f"names: {json.dumps(names)}\n{puzzle['record']}",
        "bots": [None if seat == view.seat else "hard" for seat in range(view.players)],
        "number": number,
        "count": len(puzzles),
        "legal": list(map(str, view.legal_moves)),
        "odds": GAMES[game].odds_json(view, True),
    }


def guide_answer(request: GuideRequest) -> GuideAnswer:
    progress = guide.follow(request.game, request.taps)
    return {
        **moment_json(progress.view),
        "taps": progress.taps,
        "step": progress.step.name,
        "step_count": progress.step_count,
        "accepted": progress.step.taps,
        "legal": list(map(str, progress.view.legal_moves)),
        "odds": GAMES[request.game].odds_json(progress.view, True),
    }


def review_answer(request: ReviewRequest) -> ReviewAnswer:
    record, seat = _reviewed(request)
    findings = review(record, seat, report_progress)
    assert isinstance(seat, int)  # The review refuses a spectator.
    return {
        **_setting(record.rules, record.players),
        **players_json(record, request.record),
        **frames(record, seat),
        "seat": seat,
        "full": record.seat is None,
        "review": findings,
    }


def decision_answer(request: DecisionRequest) -> DecisionAnswer:
    record, seat = _reviewed(request)
    made, kind = choices(record, seat), GAMES[record.game]
    if request.decision >= len(made):
        raise RefusalError("malformed", f"decision: that seat has {len(made)} decisions, counted from 0")
    choice, judged = made[request.decision], None
    legal = {str(move): move for move in choice.view.legal_moves}
    if request.move is not None:
        if request.move not in legal:
            raise RefusalError("malformed", "move: it is not one of the decision's legal moves")
        other = choice._replace(move=legal[request.move], hit=None)
        judged = decision_json(judge(other, effort_for(made, request.decision)))
    return {
        "position": kind.position_json(choice.view),
        "legal": list(legal),
        "odds": kind.odds_json(choice.view, request.move is None),
        "judged": judged,
    }


def _reviewed(request: ReviewedSeat) -> tuple[Record, Viewer]:
    with _naming_bots(request.record):
        record = read_record(request.record, limit=REVIEW_LIMIT)
    return record, record.seat if record.seat is not None else Roster(record.players).viewer(request.seat)


def companion_answer(request: CompanionRequest) -> CompanionAnswer:
    taps, edit = request.taps, request.edit
    with _naming_bots(request.record):
        notes = companion.read_notes(request.record)
        shown = editing.notes_above(notes, edit.line) if edit else notes
    offered = [] if shown.fault else companion.next_taps(shown.record, taps)
    while isinstance(offered, str):  # The taps have finished a line.
        if edit:
            notes = editing.with_line_at(notes, edit.line, offered, edit.replaces)
        else:
            notes = companion.with_line(notes, offered)
        shown, taps = notes, []
        offered = [] if shown.fault else companion.next_taps(shown.record, taps)
    record: Record = shown.record
    view = record.view()
    return {
        **moment_json(view),
        **players_json(record, notes.text),
        "record": notes.text,
        "lines": _notes_lines(notes),
        "fault": None if shown.fault is None else _notes_fault(shown.fault),
        "asking": None if record.over else companion.asking(record),
        "taps": taps,
        "offered": offered,
        "odds": GAMES[record.game].odds_json(view, True) if record._state.dealt else None,
    }


def _notes_lines(notes: companion.Notes) -> list[NotesLine]:
    event_json = GAMES[notes.record.game].event_json
    return [
        {"number": line.number, "text": line.raw, "event": event_json(event) if event else None}
        for line, event in editing.entries(notes)
    ]


def _notes_fault(error: RecordError) -> NotesFault:
    assert error.fault
    return {"line": error.line, "cause": error.cause, **error.fault.json()}


def _bots(text: str, players: int) -> list[str | None]:
    difficulties = {level: difficulty for difficulty, level in BOT_LEVELS.items()}
    bots = {seat: difficulties.get(level, level) for seat, level in bot_levels(text, GAMES).items()}
    return [bots.get(seat) for seat in range(players)]


@contextmanager
def _naming_bots(text: str) -> Iterator[None]:
    """A fault's sentence may name a player, so its refusal says which of them are bots."""
    try:
        yield
    except RecordError as error:
        fault = placed_fault(error)
        if not (fault and error.names and any(bots := _bots(text, len(error.names)))):
            raise
        fault["bots"] = bots
        raise RefusalError("record", str(error), fault=fault) from None


def players_json(record: Record, text: str) -> Players:
    return {"names": sendable(record.names or [""] * record.players), "bots": _bots(text, record.players)}


def _setting(rules: Rules, players: int) -> Setting:
    return {
        "game": rules.GAME,
        "rules": str(rules),
        "options": rules.options(),
        "names": [""] * players,
        "bots": [None] * players,
    }


def moment_json(view: GameView) -> Moment:
    assert isinstance(view.seat, int)
    kind = GAMES[view.rules.GAME]
    return {
        **_setting(view.rules, view.players),
        "seat": view.seat,
        "position": kind.position_json(view),
        "events": list(map(kind.event_json, view.events)),
    }
