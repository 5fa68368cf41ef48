"""Moving a seat to another browser, by a link that works once."""

import secrets
from typing import NamedTuple

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tables.tokens import hash_token

LINK_SECONDS = 600


class OfferTransfer(NamedTuple):
    """Let whoever shows a secret take a seat over. It replaces any earlier offer of that seat."""

    token: str
    secret: str
    now: float

    def carry_out(self, table: Table) -> bool:
        person = table.member(table.key_for(self.token))
        table.check_not_shared()
        person.transfer_hash, person.transfer_expires = hash_token(self.secret), self.now + LINK_SECONDS
        return True


class ClaimTransfer(NamedTuple):
    """Give a new token to the seat that a secret offers, which ends the old one. A repeat does nothing."""

    secret: str
    token: str
    now: float

    def carry_out(self, table: Table) -> bool:
        wanted = hash_token(self.secret)
        person = next(
            (one for one in table.people if secrets.compare_digest(one.transfer_hash or "", wanted)), None
        )
        holder = table.holder_of(self.token)
        if holder and person is None:
            return False
        if person is None or (person.transfer_expires or 0) < self.now:
            raise RefusalError("bad_link", "that link has been used, has been replaced, or has run out")
        if holder not in (None, person) or any(
            one.token_hash == hash_token(self.token) for one in table.former
        ):
            raise RefusalError("malformed", "that token has been used for another seat at this table")
        person.token_hash = hash_token(self.token)
        person.transfer_hash = person.transfer_expires = None
        return True
