"""Bringing a player to another device by a code, and merging the player that the device already has."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, exists, select, update

from tilesleuth.server.identity.lookup import Identity, admitted, identity_of, notify_devices
from tilesleuth.server.identity.schema import devices, players
from tilesleuth.server.players import puzzles, rivalries
from tilesleuth.server.players.accounts import add_device, note_visit
from tilesleuth.server.players.rating_store import PUZZLES, ratings_of, save_ratings, update_ranked
from tilesleuth.server.players.schema import links, ratings
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage.locks import Lock, hold
from tilesleuth.server.storage.upserts import Upsert, write_all
from tilesleuth.server.tables.schema import holdings, participants, tables
from tilesleuth.server.tokens import clean_code, hash_token, new_code

LINK_SECONDS = 600
LINK_LENGTH = 8
RECOVERY_LENGTH = 16


class _Link(NamedTuple):
    player: str
    code_hash: str
    expires: float
    used_by: str | None


def readable_code(length: int) -> str:
    """A new secret code, in groups of four."""
    return "-".join(new_code(4) for _ in range(length // 4))


def hash_code(typed: str) -> str:
    return hash_token(clean_code(typed, longest=64))


def offer_link(connection: Connection, who: Identity, code: str) -> None:
    """It replaces the player's earlier one."""
    note_visit(connection, who.device)
    write_all(
        connection, [Upsert(links, _Link(who.player, hash_code(code), time.time() + LINK_SECONDS, None))]
    )


def redeem(connection: Connection, code: str, token: str, label: str) -> Identity:
    """Make ``token`` a token of the player whom a link's code or a recovery code names.

    If it is another player's token, that player is merged into this one. A repeated request changes nothing.
    """
    hold(connection, Lock.PLAYERS)
    wanted, own = hash_code(code), identity_of(connection, token)
    is_open = (links.c.code_hash == wanted) & (links.c.expires > time.time())
    link = connection.execute(select(links).where(is_open)).first()
    if link and link.used_by in (None, own and own.device):
        player = link.player
    elif not (player := connection.scalar(select(players.c.id).where(players.c.recovery_hash == wanted))):
        raise RefusalError("bad_code", "that code is wrong, has been used, or has run out")
    if own is None:
        add_device(connection, player, token, label)
    elif admitted(own).player != player:
        _check_not_opponents(connection, own, player)
        _merge(connection, own.player, player)
    linked = admitted(identity_of(connection, token))
    if link and not (
        own and own.player == player
    ):  # Opening it on the device that made it does not use it up.
        connection.execute(update(links).where(is_open).values(used_by=linked.device))
    return linked


def _check_not_opponents(connection: Connection, own: Identity, player: str) -> None:
    """A game in which one player has two seats cannot be rated, so a merge could undo a loss."""
    ids = select(players.c.id).where((players.c.id == player) | (players.c.merged_into == player))
    is_in_game = holdings.c.stage.in_(["playing", "out"])
    theirs = select(holdings.c.code).where(holdings.c.player.in_(ids) & is_in_game)
    ours = select(holdings.c.code).where(holdings.c.player.in_(own.ids) & is_in_game)
    if connection.scalar(
        select(exists().where(tables.c.rated, tables.c.code.in_(theirs), tables.c.code.in_(ours)))
    ):
        raise RefusalError("opponents", "these two players are in one rated game; link them when it is over")


def _merge(connection: Connection, old: str, new: str) -> None:
    """Give one player's devices, games and puzzles to another. Seats stay tied to the old id, which leads on."""
    both = {row.id: row for row in connection.execute(select(players).where(players.c.id.in_([old, new])))}
    connection.execute(
        update(players)
        .where((players.c.id == old) | (players.c.merged_into == old))
        .values(status="merged", merged_into=new, name="", recovery_hash=None)
    )
    connection.execute(
        update(players)
        .where(players.c.id == new)
        .values(
            name=both[new].name or both[old].name,
            listed=both[new].listed and both[old].listed,
            recovery_hash=both[new].recovery_hash or both[old].recovery_hash,
        )
    )
    connection.execute(delete(links).where(links.c.player == old))
    connection.execute(update(devices).where(devices.c.player == old).values(player=new))
    connection.execute(update(participants).where(participants.c.player == old).values(player=new))
    rivalries.forget(connection, old)
    rivalries.count_again(connection, new)
    _keep_surer_ratings(connection, old, new)
    puzzles.merge_attempts(connection, old, new)
    update_ranked(connection, [new])
    notify_devices(connection, new)


def _keep_surer_ratings(connection: Connection, old: str, new: str) -> None:
    """Of two ratings in one game, the one that rests on more games goes on. Others' ratings were based on both."""
    kept, offered = ratings_of(connection, new), ratings_of(connection, old)
    connection.execute(delete(ratings).where(ratings.c.player == old))
    for game, stored in offered.items():
        if game != PUZZLES and (game not in kept or stored.rating.games > kept[game].rating.games):
            save_ratings(connection, game, {new: stored})
