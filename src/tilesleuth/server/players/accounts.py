"""Making a player, changing their settings, and listing and removing their devices."""

import time
from collections.abc import Collection
from typing import Any

from sqlalchemy import Connection, Row, delete, func, insert, select, update

from tilesleuth.server.identity.lookup import (
    DEVICE,
    Identity,
    admitted,
    find_identities,
    identity_of,
    notify_devices,
)
from tilesleuth.server.identity.schema import devices, players
from tilesleuth.server.players.rating_store import update_ranked
from tilesleuth.server.players.schema import links
from tilesleuth.server.players.wire import Device
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.sockets.topics import topic
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.notices import notify
from tilesleuth.server.tokens import hash_token, new_id

MOST_DEVICES = 20
"""One more removes the device that was seen longest ago, so that lost ones can never lock a player out."""
SEEN_EVERY = 3600
"""Seconds to which a device's last visit is known."""


def current(connection: Connection, who: Identity) -> Identity:
    """Lock the players, and look a device up again. It may have been merged or removed since its request began."""
    hold(connection, Lock.PLAYERS)
    return admitted(next(iter(find_identities(connection, devices.c.id == who.device)), None))


def create_player(connection: Connection, name: str, token: str, label: str) -> str:
    """Returns the new player's id, or that of the player who has this token already."""
    hold(connection, Lock.PLAYERS)
    if earlier := identity_of(connection, token):
        return earlier.player
    player = new_id()
    row = {"name": name, "created": time.time(), "status": "active", "listed": True, "takes_challenges": True}
    connection.execute(insert(players).values(id=player, **row))
    add_device(connection, player, token, label)
    return player


def player_row(connection: Connection, player: str) -> Row[Any]:
    """The player to whom an id leads today. One who is unknown, banned or deleted is refused."""
    row = connection.execute(select(players).where(players.c.id == player)).one_or_none()
    if row is not None and row.merged_into:
        return player_row(connection, row.merged_into)
    if row is None or row.status != "active":
        raise RefusalError("no_profile", "there is no such player")
    return row


def present_ids(connection: Connection, ids: Collection[str]) -> dict[str, str]:
    """The id to which each of these leads, after any merges."""
    query = select(players.c.id, func.coalesce(players.c.merged_into, players.c.id)).where(
        players.c.id.in_(ids)
    )
    return {row[0]: row[1] for row in connection.execute(query)}


def change_player(connection: Connection, player: str, **values: object) -> None:
    if values:
        connection.execute(update(players).where(players.c.id == player).values(**values))
        update_ranked(connection, [player])
        notify_devices(connection, player)


def add_device(connection: Connection, player: str, token: str, label: str) -> str:
    """Returns the new device's id."""
    for surplus in devices_of(connection, player, None)[MOST_DEVICES - 1 :]:
        remove_device(connection, player, surplus["id"])
    device, now = new_id(), time.time()
    row = {"player": player, "token_hash": hash_token(token), "label": label, "created": now, "seen": now}
    connection.execute(insert(devices).values(id=device, **row))
    return device


def devices_of(connection: Connection, player: str, asking: str | None) -> list[Device]:
    """The last seen first."""
    query = select(devices).where(devices.c.player == player).order_by(devices.c.seen.desc(), devices.c.id)
    return [
        {"id": row.id, "label": row.label, "created": row.created, "seen": row.seen, "this": row.id == asking}
        for row in connection.execute(query)
    ]


def remove_device(connection: Connection, player: str, device: str) -> None:
    """It also ends any link's code, which that device may have made. Another player's device stays."""
    if connection.execute(
        delete(devices).where((devices.c.id == device) & (devices.c.player == player))
    ).rowcount:
        connection.execute(delete(links).where(links.c.player == player))
        notify(connection, [topic(DEVICE, device)])


def is_visit_new(connection: Connection, device: str) -> bool:
    return (
        connection.scalar(select(devices.c.seen).where(devices.c.id == device)) or 0
    ) < time.time() - SEEN_EVERY


def note_visit(connection: Connection, device: str) -> None:
    connection.execute(update(devices).where(devices.c.id == device).values(seen=time.time()))
