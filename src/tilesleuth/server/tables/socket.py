"""The socket on which a table is played or watched."""

from collections.abc import Mapping

from tilesleuth.server.sockets.protocol import SocketRoute
from tilesleuth.server.tables.commands import AnyCommand
from tilesleuth.server.tables.commands.base import Claim, Sent
from tilesleuth.server.tables.emotes import Emote, Emotes, SendEmote
from tilesleuth.server.tables.room import Room
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.snapshot import overview_for, snapshot
from tilesleuth.server.tables.table import NotSeatedError
from tilesleuth.server.tables.tokens import hash_token
from tilesleuth.server.tables.wire import TableState


class TableSession:
    """One connection to a table: a member's, or with no claim a spectator's."""

    def __init__(self, room: Room, claim: Claim | None, emotes: Emotes) -> None:
        key = None if claim is None else claim.key
        room.enter(key)
        self.topics = [room.topic]
        self._room, self._key, self._claim, self._emotes = room, key, claim, emotes
        self._game_number = self._events_sent = 0
        self._overview, self._revision = overview_for(room, key), room.overview_revision

    def state(self) -> TableState:
        room = self._room
        if room.table.number != self._game_number:
            self._game_number, self._events_sent = room.table.number, 0
        if room.overview_revision != self._revision:
            if self._claim:
                self._claim.check(room.table)
            self._overview, self._revision = overview_for(room, self._key), room.overview_revision
        state = snapshot(room.table, self._key, self._overview, self._events_sent)
        if state["status"] != "waiting":
            self._events_sent += len(state["log"]["events"])
        return state

    async def apply(self, command: AnyCommand | SendEmote) -> None:
        room = self._room
        if self._claim is None:
            raise NotSeatedError
        if isinstance(command, SendEmote):
            self._claim.check(room.table)
            self._emotes.send(room.topic, room.table.member(self._key).key, command)
        else:
            await room.apply(Sent(command, self._claim, lambda: room.present))

    def close(self) -> None:
        self._room.leave(self._key)


def socket_route(rooms: Rooms, emotes: Emotes) -> SocketRoute[AnyCommand | SendEmote]:
    async def open_session(path: Mapping[str, str], token: str | None) -> TableSession:
        room = await rooms.get(path["code"])
        claim = None if token is None else Claim(await room.key_for(token), hash_token(token))
        return TableSession(room, claim, emotes)

    return SocketRoute(
        "Table", "/api/tables/{code}/socket", AnyCommand | SendEmote, TableState, open_session, Emote
    )
