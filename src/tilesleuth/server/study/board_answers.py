"""Working out the answers of the analysis board's routes, in a worker."""

from tilesleuth.core.header import write_events
from tilesleuth.games import GAMES, GameView
from tilesleuth.server.study.answers import moment_json, players_json
from tilesleuth.server.study.board_wire import (
    BoardAnswer,
    BoardMoment,
    BoardRequest,
    ChancesRequest,
    PlayOnRequest,
)
from tilesleuth.server.tables.members import BOT_LEVELS
from tilesleuth.study import companion
from tilesleuth.study.board.chances import Chances, chances
from tilesleuth.study.board.entering import enter
from tilesleuth.study.board.play_on import play_on
from tilesleuth.study.board.position import ENGINE_LIMIT, Position, read_position


def board_answer(request: BoardRequest) -> BoardAnswer:
    start = read_position(request.record, request.seat, request.passed)
    position, move, taps, offered, refused = enter(start, request.move, request.taps)
    record = position.record
    return {
        **_board_moment(position, position.view),
        "passed": position.passed,
        "move": None if move is None else str(move),
        "taps": taps,
        "offered": offered,
        "refused": refused,
        "asking": None if record.over else companion.asking(record),
        "playable": position.is_playable,
        "odds": GAMES[record.game].odds_json(position.view, True) if record._state.dealt else None,
    }


def chances_answer(request: ChancesRequest) -> Chances:
    position = read_position(request.record, request.seat, request.passed, ENGINE_LIMIT)
    return chances(position, request.move, request.effort)


def play_on_answer(request: PlayOnRequest) -> BoardMoment:
    position = read_position(request.record, request.seat, request.passed, ENGINE_LIMIT)
    view = play_on(position, BOT_LEVELS[request.difficulty], request.seed, request.moves)
    bots = [None if seat == position.seat else request.difficulty for seat in range(view.players)]
    return {**_board_moment(position, view), "bots": bots}


def _board_moment(position: Position, view: GameView) -> BoardMoment:
    """``view`` is the position's own, or a later one of the same game."""
    is_dealt = position.record._state.dealt
    return {
        **moment_json(view),
        **players_json(position.record, position.header),
        "record": position.header + write_events(view.events),
        "opening": position.record._opening_length() if is_dealt else None,
        "legal": list(map(str, view.legal_moves)) if is_dealt else [],
    }
