"""The socket on which a table is played or watched."""

from collections.abc import Mapping

from tilesleuth.server.identity.lookup import Identities
from tilesleuth.server.sockets.feeds import Following
from tilesleuth.server.sockets.protocol import SocketRoute
from tilesleuth.server.tables.access import Claim
from tilesleuth.server.tables.commands import AnyCommand
from tilesleuth.server.tables.commands.base import Sent
from tilesleuth.server.tables.commands.seating import Configure
from tilesleuth.server.tables.emotes import Emote, Emotes, SendEmote
from tilesleuth.server.tables.room import Room
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tables.snapshot import overview_for, snapshot
from tilesleuth.server.tables.table import NotSeatedError
from tilesleuth.server.tables.wire import TableState


class TableSession:
    """One connection to a table: a member's, or with no claim a spectator's."""

    def __init__(
        self, room: Room, claim: Claim | None, emotes: Emotes, identities: Identities, following: Following
    ) -> None:
        """``following`` holds the device on which the claim depends, if there is one."""
        key = claim.key if claim else None
        self._device = claim.device if claim else None
        room.enter(key)
        self.topics = [room.topic, *following.topics]
        self._identities, self._following = identities, following
        self._room, self._key, self._claim, self._emotes = room, key, claim, emotes
        self._game_number = self._events_sent = 0
        self._overview, self._revision = overview_for(room, key), room.overview_revision

    def _check_device(self) -> None:
        if self._device:
            self._identities.present(self._device)

    def state(self) -> TableState:
        room = self._room
        self._check_device()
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
        self._check_device()
        if isinstance(command, Configure) and command.public:
            room.settings.check_open_to_strangers()
        if isinstance(command, SendEmote):
            self._claim.check(room.table)
            self._emotes.send(room.topic, room.table.member(self._key).key, command)
        else:
            await room.apply(Sent(command, self._claim, lambda: room.present))

    def close(self) -> None:
        self._room.leave(self._key)
        self._following.end()


def socket_route(rooms: Rooms, emotes: Emotes) -> SocketRoute[AnyCommand | SendEmote]:
    async def open_session(path: Mapping[str, str], token: str | None) -> TableSession:
        room = await rooms.get(path["code"])
        claim = None if token is None else await room.claim_of(token)
        following = await Following.of(
            (rooms.identities.devices, [claim.device] if claim and claim.device else [])
        )
        try:
            return TableSession(room, claim, emotes, rooms.identities, following)
        except BaseException:
            following.end()
            raise

    return SocketRoute(
        "Table", "/api/tables/{code}/socket", AnyCommand | SendEmote, TableState, open_session, Emote
    )
