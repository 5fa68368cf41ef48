"""What one connection is told. All that it says of a game comes from that seat's view."""

import asyncio
from collections.abc import Sequence
from typing import Any

from tilesleuth.core.events import Move
from tilesleuth.core.game import final_view
from tilesleuth.core.record import Record
from tilesleuth.core.seats import SPECTATOR, Viewer
from tilesleuth.games import GAMES
from tilesleuth.server.room import Room
from tilesleuth.server.table import Member

MOST_WRITTEN = 10_000
_written: dict[int, tuple[str, Move]] = {}


def member_json(member: Member) -> dict[str, Any]:
    return {"key": member.key, "name": member.name, "bot": member.bot, "wins": member.wins}


def snapshot(room: Room, key: int | None, known_events: int = 0) -> dict[str, Any]:
    """The whole table for a member or a spectator, less the events that they already have."""
    table, seat, now = room.table, room.table.seat_of(key), asyncio.get_running_loop().time()
    state: dict[str, Any] = {
        "type": "state",
        "code": table.code,
        "version": table.version,
        "game": table.kind.name,
        "status": table.status,
        "rules": str(table.rules),
        "options": table.rules.options(),
        "clock": table.clock,
        "coach": table.coach,
        "coach_allowed": table.coach_allowed,
        "number": table.number,
        "you": seat,
        "host": table.seat_of(table.host),
        "seats": [_seat(room, member, now) for member in table.members],
    }
    if (game := table.game) is not None:
        viewer: Viewer = SPECTATOR if seat is None else seat
        view = game.view(viewer)
        state |= {
            "step": None if seat is None else table.members[seat].step,
            "legal": _notations(view.legal_moves),
            "position": table.kind.position_json(final_view(game, viewer) if view.over else view),
            "log": {
                "from": known_events,
                "events": list(map(table.kind.event_json, view.events[known_events:])),
            },
        }
    return state


def _notations(moves: Sequence[Move]) -> list[str]:
    """The games hand out the same move objects again and again, and their identity is far quicker than their hash."""
    try:
        return [_written[id(move)][0] for move in moves]
    except KeyError:
        if len(_written) > MOST_WRITTEN:
            _written.clear()
        _written.update({id(move): (str(move), move) for move in moves})  # holding it keeps its id its own
        return _notations(moves)


def _seat(room: Room, member: Member, now: float) -> dict[str, Any]:
    attendance, key = room.attendance, member.key
    clock, warning = attendance.clocks.get(key), attendance.warnings.get(key)
    return member_json(member) | {
        "present": bool(member.bot) or key in room.present,
        "rematch": member.rematch,
        "clock": None if clock is None else max(0.0, round(clock - now, 1)),
        "warning": warning and {"cause": warning.cause, "seconds": max(0.0, round(warning.ends - now, 1))},
        "stand_in": key in attendance.stand_ins,
    }


def replay(record: Record, viewer: Viewer | None) -> dict[str, Any]:
    """A finished game, event by event, as a seat saw it or (with ``None``) with every tile known."""
    kind, views = GAMES[record.game], list(record._views(viewer))
    return {
        "seat": viewer if isinstance(viewer, int) else None,
        "dealt": record._opening_length() - 1,
        "events": [kind.event_json(event) for event in views[-1].events],
        "positions": [kind.position_json(view) for view in views],
    }
