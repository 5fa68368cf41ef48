"""Which seat a token holds. A seat's own token does, and so does any token of the player to whom the seat is tied."""

from typing import NamedTuple

from tilesleuth.server.identity.lookup import Identities
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tokens import PLAYER_PREFIX, hash_token


class Claim(NamedTuple):
    """What a request, or a socket's hello, has shown."""

    key: int
    token_hash: str | None
    """That of the seat's own token, if that was shown."""
    player: str | None = None
    """The id to which the seat was tied, if a player's token was shown."""
    device: str | None = None
    """The device on which the claim depends. It ends when that is removed."""

    def check(self, table: Table) -> None:
        """Refuse a claim to a seat that has since been given to someone else."""
        if (seat := table.seat_of(self.key)) is None:
            return
        member = table.members[seat]
        if member.token_hash != self.token_hash if self.token_hash else member.player != self.player:
            raise RefusalError("moved", "this seat has been moved to another browser")


async def claim_of(table: Table, token: str, identities: Identities) -> Claim | None:
    """``None`` if the token holds no seat. A removed device, and a banned or deleted player, are refused."""
    if token.startswith(PLAYER_PREFIX):
        identity = await identities.of_token(token)
        member = table.seat_tied_to(identity.ids)
        return Claim(member.key, None, member.player, identity.device) if member else None
    if (member := table.holder_of(token)) is None:
        return None
    if member.device:  # Otherwise a lost phone would keep the seats that it took.
        await identities.of_device(member.device)
    return Claim(member.key, hash_token(token), device=member.device)
