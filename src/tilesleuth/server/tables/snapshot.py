"""Building the state that is sent to a client. All that it says of an open game comes from that client's view."""

import asyncio

from tilesleuth.core.game import final_view
from tilesleuth.core.seats import SPECTATOR, Viewer
from tilesleuth.server.tables.game_json import conflict_json, events_json, result_json, stand_ins_json
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.move_texts import MoveTexts
from tilesleuth.server.tables.rematch import is_ready
from tilesleuth.server.tables.room import Room
from tilesleuth.server.tables.summaries import challenge_json, member_json
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tables.wire import Overview, Seat, TableState

_MOVE_TEXTS = MoveTexts()


def snapshot(table: Table, key: int | None, overview: Overview, known_events: int = 0) -> TableState:
    """The state for the member with a key, or for a spectator, without the events that they already have."""
    if (game := table.game) is None:
        return {**overview, "status": "waiting", "version": table.version}
    you, seat = overview["you"], table.seat_in_game(key)
    viewer: Viewer = SPECTATOR if seat is None else seat
    view, kind = game.view(viewer), table.kind
    return {
        **overview,
        "status": "over" if view.over else "playing",
        "version": table.version,
        "viewer": seat,
        "stand_ins": stand_ins_json(game.stand_ins),
        "step": None if you is None else table.members[you].step,
        "legal": _MOVE_TEXTS.of(view.legal_moves),
        "position": kind.position_json(final_view(game, viewer) if view.over else view),
        "log": {
            "from": known_events,
            "events": events_json(kind, view.events, game.stand_in_events, known_events),
        },
    }


def overview_for(room: Room, key: int | None) -> Overview:
    """The table and its seats, for the member with a key or for a spectator."""
    table, now = room.table, asyncio.get_running_loop().time()
    result, host_passes = table.result and result_json(table.result), room.attendance.host_passes
    return {
        "type": "state",
        "code": table.code,
        "game": table.kind.name,
        "rules": str(table.rules),
        "options": table.rules.options(),
        "conflict": conflict_json(table.rules, max(len(table.members), table.rules.PLAYERS[0])),
        "clock": table.clock,
        "absence": table.absence,
        "coach": table.coach,
        "coach_allowed": table.coach_allowed,
        "coach_preparing": room.is_coach_preparing,
        "shared": table.is_shared,
        "rated": table.rated,
        "game_rated": table.is_game_rated,
        "can_abort": table.can_abort,
        "public": table.public and room.settings.strangers,
        "origin": table.origin,
        "tournament": table.tournament,
        "paused": table.paused,
        "challenge": challenge_json(table.challenge),
        "number": table.number,
        "you": table.seat_of(key),
        "host": table.seat_of(table.host),
        "host_passes_in": None if host_passes is None else _seconds_until(host_passes, now),
        "seats": [_seat(room, member, now) for member in table.members],
        "former": [
            {"key": one.key, "name": one.name, "wins": one.wins, "reason": one.reason} for one in table.former
        ],
        "outcome": result["outcome"] if result else None,
        "result": result,
    }


def _seat(room: Room, member: Member, now: float) -> Seat:
    attendance, key = room.attendance, member.key
    clock, warning = attendance.clocks.get(key), attendance.warnings.get(key)
    if member.deadline is not None and room.table.clock:
        clock = now + member.deadline - room.uptime.now()
    return {
        **member_json(member),
        "present": bool(member.bot) or key in room.present,
        "rematch": member.rematch,
        "ready": bool(member.bot) or is_ready(room.table, member, room.present),
        "clock": None if clock is None else _seconds_until(clock, now),
        "warning": None
        if warning is None
        else {"cause": warning.cause, "seconds": _seconds_until(warning.ends, now)},
        "stand_in": member.has_stand_in(key in room.present) and member in room.table.still_in,
        "abort": member.abort,
        "handed_over": member.handed_over,
        "preparing": room.is_preparing(member),
    }


def _seconds_until(time: float, now: float) -> float:
    return max(0.0, round(time - now, 1))
