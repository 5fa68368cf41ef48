"""A game's events, stand-ins and result as JSON, and why one cannot be dealt."""

from collections.abc import Iterable, Mapping, Sequence

from tilesleuth.core.errors import RulesError
from tilesleuth.core.events import Event
from tilesleuth.core.faults import FaultJson
from tilesleuth.core.record import Record
from tilesleuth.core.rules import Rules
from tilesleuth.core.seats import Viewer
from tilesleuth.core.stand_ins import StandIn
from tilesleuth.games import GAMES, EventJson, RegisteredKind
from tilesleuth.server.tables.results import Participant, Result
from tilesleuth.server.tables.wire import Frames, GameResult, RatingChange, StandInSpan


def events_json(
    kind: RegisteredKind, events: Sequence[Event], stand_in_events: Mapping[int, int], start: int = 0
) -> list[EventJson]:
    """A view's events from ``start`` on, with those marked that a stand-in chose."""
    written = list(map(kind.event_json, events[start:]))
    if stand_in_events:
        for index, event in enumerate(written, start):
            if index in stand_in_events:
                event["stand_in"] = True
    return written


def stand_ins_json(spans: Iterable[StandIn]) -> list[StandInSpan]:
    return [{"seat": span.seat, "start": span.start, "end": span.end} for span in spans]


def frames(record: Record, viewer: Viewer | None) -> Frames:
    """A game, event by event, as a seat saw it or (with ``None``) with every tile known."""
    kind, positions, events = GAMES[record.game], [], ()
    for view in record._views(viewer):  # One at a time, since each has its own list of all events before it.
        positions.append(kind.position_json(view))
        events = view.events
    return {
        "dealt": record._opening_length() - 1,
        "events": events_json(kind, events, record.stand_in_events),
        "positions": positions,
        "stand_ins": stand_ins_json(record.stand_ins),
    }


def conflict_json(rules: Rules, players: int) -> FaultJson | None:
    """Why the rules cannot be dealt. Raises `RulesError` if the game never has so many players."""
    rules.check_players(players)
    try:
        rules.check_deal(players)
    except RulesError as error:
        assert error.fault
        return error.fault.json()
    return None


def _rating_change(player: Participant) -> RatingChange | None:
    if player.rating_before is None or player.rating_after is None:
        return None
    before, after = round(player.rating_before), round(player.rating_after)
    return {"before": before, "after": after, "provisional": bool(player.provisional)}


def result_json(result: Result) -> GameResult:
    players = result.participants
    is_recorded = result.ended is not None
    return {
        "id": result.id,
        "rated": result.rated,
        "number": result.number,
        "game": result.rules.GAME,
        "rules": str(result.rules),
        "options": result.rules.options(),
        "started": result.started,
        "ended": result.ended,
        "outcome": {
            "winner": result.winner,
            "places": [player.place for player in players if player.place is not None] or None,
            "reason": result.reason,
            "assisted": [seat for seat, player in enumerate(players) if player.assisted]
            if is_recorded
            else None,
        },
        "players": [
            {
                "key": player.key,
                "name": player.name,
                "bot": player.bot,
                "place": player.place,
                "assisted": player.assisted,
                "coached": player.coached,
                "credited": player.credited,
                "player": player.player,
                "rating": _rating_change(player),
                "accuracy": player.accuracy,
            }
            for player in players
        ],
    }
