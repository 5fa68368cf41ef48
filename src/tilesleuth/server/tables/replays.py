"""Working out a finished game's replay. It is slow, so the route sends it to a worker."""

from tilesleuth.core.seats import Roster
from tilesleuth.games import read_record
from tilesleuth.server.refusal import refused_as
from tilesleuth.server.tables.game_json import frames
from tilesleuth.server.tables.wire import GameResult, Replay


def replay(text: str, seat: str, result: GameResult) -> Replay:
    record = read_record(text)
    with refused_as("malformed"):
        viewer = None if seat == "all" else Roster(record.players).viewer(seat)
    return {"seat": viewer if isinstance(viewer, int) else None, **frames(record, viewer), "result": result}
