"""Finding the player behind a token, and following a device for as long as one of its sockets is open."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import ColumnElement, Connection, select

from tilesleuth.server.identity.schema import devices, players
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.services import Services
from tilesleuth.server.sockets.feeds import Feed
from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.storage.notices import notify
from tilesleuth.server.tokens import PLAYER_PREFIX, bearer_token, hash_token

PlayerStatus: TypeAlias = Literal["active", "banned", "merged", "leaving", "deleted"]
"""A player is ``leaving`` from their deletion until their name is gone from all their tables and games."""

DEVICE = "device"
"""The kind of topic that says that a device has been removed, or that its player has changed."""


class Identity(NamedTuple):
    """A player, as one of their devices."""

    player: str
    device: str
    name: str
    ids: tuple[str, ...]
    """The player's id, and then those of the players who were merged into them. A seat can be tied to any of these."""
    is_banned: bool = False


class NoPlayerError(RefusalError):
    def __init__(self) -> None:
        super().__init__("no_player", "that needs a player's token, from a device that has not been removed")


def admitted(identity: Identity | None) -> Identity:
    """Refuse a device that is unknown, and a player who is banned."""
    if identity is None:
        raise NoPlayerError
    if identity.is_banned:
        raise RefusalError("banned", "the host has banned this player")
    return identity


def find_identities(connection: Connection, condition: ColumnElement[bool]) -> list[Identity]:
    """Those of the devices that meet a condition."""
    query = select(players.c.id, devices.c.id.label("device"), players.c.name, players.c.status)
    if not (found := connection.execute(query.select_from(devices.join(players)).where(condition)).all()):
        return []
    merged = select(players.c.id, players.c.merged_into).where(
        players.c.merged_into.in_({row.id for row in found})
    )
    earlier: dict[str, list[str]] = {}
    for old, new in connection.execute(merged.order_by(players.c.id)):
        earlier.setdefault(new, []).append(old)
    return [
        Identity(row.id, row.device, row.name, (row.id, *earlier.get(row.id, ())), row.status == "banned")
        for row in found
    ]


def identity_of(connection: Connection, token: str) -> Identity | None:
    return next(iter(find_identities(connection, devices.c.token_hash == hash_token(token))), None)


def notify_devices(connection: Connection, player: str) -> None:
    """Have the open sockets of all a player's devices look at who they are again."""
    found = connection.scalars(select(devices.c.id).where(devices.c.player == player))
    notify(connection, [topic(DEVICE, device) for device in found])


class Identities:
    """Each method refuses as `admitted` does."""

    def __init__(self, services: Services) -> None:
        self._read = services.database.read
        self.devices = Feed(DEVICE, services.topics, self._load)

    async def of_token(self, token: str | None) -> Identity:
        if token is None or not token.startswith(PLAYER_PREFIX):
            raise NoPlayerError
        return admitted(await self._read(lambda connection: identity_of(connection, token)))

    async def of_device(self, device: str) -> Identity:
        return admitted((await self._load([device])).get(device))

    async def required(self, authorization: str | None) -> Identity:
        """The player in an ``Authorization`` header."""
        return await self.of_token(bearer_token(authorization or ""))

    async def optional(self, authorization: str | None) -> Identity | None:
        """The same, where a request can do without a player. Any other kind of token is ignored."""
        token = bearer_token(authorization or "")
        return await self.of_token(token) if token.startswith(PLAYER_PREFIX) else None

    def present(self, device: str) -> Identity:
        """Who a device is now. It must be followed in `devices`."""
        return admitted(self.devices.value(device))

    def unchanged(self, identity: Identity) -> Identity:
        """The same, for a socket that depends on the player's ids. After a merge, its client must connect again."""
        if (present := self.present(identity.device)).ids != identity.ids:
            raise RefusalError("stale", "this player has been merged with another; connect again")
        return present

    async def _load(self, ids: Collection[str]) -> dict[str, Identity]:
        found = await self._read(lambda connection: find_identities(connection, devices.c.id.in_(ids)))
        return {identity.device: identity for identity in found}
