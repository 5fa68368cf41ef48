"""Building the state that is sent to a client. All that it says of an open game comes from that client's view."""

import asyncio

from tilesleuth.core.game import final_view
from tilesleuth.core.seats import SPECTATOR, Viewer
from tilesleuth.server.tables.move_texts import MoveTexts
from tilesleuth.server.tables.room import Room
from tilesleuth.server.tables.table import Member, Table
from tilesleuth.server.tables.wire import MemberJson, Overview, Seat, TableState

_MOVE_TEXTS = MoveTexts()


def snapshot(table: Table, overview: Overview, known_events: int = 0) -> TableState:
    """The whole state for the receiver of an overview, without the events that they already have."""
    if (game := table.game) is None:
        return {**overview, "status": "waiting", "version": table.version}
    seat = overview["you"]
    viewer: Viewer = SPECTATOR if seat is None else seat
    view, kind = game.view(viewer), table.kind
    return {
        **overview,
        "status": "over" if view.over else "playing",
        "version": table.version,
        "step": None if seat is None else table.members[seat].step,
        "legal": _MOVE_TEXTS.of(view.legal_moves),
        "position": kind.position_json(final_view(game, viewer) if view.over else view),
        "log": {"from": known_events, "events": list(map(kind.event_json, view.events[known_events:]))},
    }


def member_json(member: Member) -> MemberJson:
    return {"key": member.key, "name": member.name, "bot": member.bot, "wins": member.wins}


def overview_for(room: Room, key: int | None) -> Overview:
    """The table and its seats, for the member with a key or for a spectator."""
    table, now = room.table, asyncio.get_running_loop().time()
    return {
        "type": "state",
        "code": table.code,
        "game": table.kind.name,
        "rules": str(table.rules),
        "options": table.rules.options(),
        "clock": table.clock,
        "coach": table.coach,
        "coach_allowed": table.coach_allowed,
        "number": table.number,
        "you": table.seat_of(key),
        "host": table.seat_of(table.host),
        "seats": [_seat(room, member, now) for member in table.members],
    }


def _seat(room: Room, member: Member, now: float) -> Seat:
    attendance, key = room.attendance, member.key
    clock, warning = attendance.clocks.get(key), attendance.warnings.get(key)
    return {
        **member_json(member),
        "present": bool(member.bot) or key in room.present,
        "rematch": member.rematch,
        "clock": None if clock is None else _seconds_until(clock, now),
        "warning": None
        if warning is None
        else {"cause": warning.cause, "seconds": _seconds_until(warning.ends, now)},
        "stand_in": key in attendance.stand_ins,
    }


def _seconds_until(time: float, now: float) -> float:
    return max(0.0, round(time - now, 1))
