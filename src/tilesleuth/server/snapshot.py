"""What one connection is told. All that it says of a game comes from that seat's view."""

import asyncio
from collections.abc import Sequence
from typing import Any

from tilesleuth.core.events import Move
from tilesleuth.core.game import final_view
from tilesleuth.core.seats import SPECTATOR, Viewer
from tilesleuth.server.room import Room
from tilesleuth.server.table import Member, Table


class _Notations:
    """The games hand out the same moves again and again, and their identity is far quicker than their hash."""

    MOST = 10_000

    def __init__(self) -> None:
        self._texts: dict[int, str] = {}
        self._held: list[Move] = []
        """So that each id stays its own."""
        self._last: tuple[Sequence[Move], list[str]] = (), []

    def of(self, moves: Sequence[Move]) -> list[str]:
        if moves is not self._last[0]:
            try:
                self._last = moves, list(map(self._texts.__getitem__, map(id, moves)))
            except KeyError:
                self._learn(moves)
                return self.of(moves)
        return self._last[1]

    def _learn(self, moves: Sequence[Move]) -> None:
        if len(self._held) > self.MOST:
            self._texts, self._held = {}, []
        new = [move for move in moves if id(move) not in self._texts]
        self._held += new
        self._texts.update({id(move): str(move) for move in new})


_NOTATIONS = _Notations()


def member_json(member: Member) -> dict[str, Any]:
    return {"key": member.key, "name": member.name, "bot": member.bot, "wins": member.wins}


def overview(room: Room, key: int | None) -> dict[str, Any]:
    """A state's part on the table and its seats, for a member or a spectator."""
    table, now = room.table, asyncio.get_running_loop().time()
    return {
        "type": "state",
        "code": table.code,
        "game": table.kind.name,
        "status": table.status,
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


def snapshot(table: Table, overview: dict[str, Any], known_events: int = 0) -> dict[str, Any]:
    """The whole state, less the events that the receiver already has."""
    state, seat = overview.copy(), overview["you"]
    state["version"] = table.version
    if (game := table.game) is not None:
        viewer: Viewer = SPECTATOR if seat is None else seat
        view, kind = game.view(viewer), table.kind
        state["step"] = None if seat is None else table.members[seat].step
        state["legal"] = view.legal_moves and _NOTATIONS.of(view.legal_moves)
        state["position"] = kind.position_json(final_view(game, viewer) if view.over else view)
        state["log"] = {
            "from": known_events,
            "events": list(map(kind.event_json, view.events[known_events:])),
        }
    return state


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
