"""Moving a seat to another browser, by a link that works once."""

import secrets
from typing import NamedTuple

from tilesleuth.server.identity.lookup import Identity
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.tables.access import Claim
from tilesleuth.server.tables.members import Member
from tilesleuth.server.tables.table import Table
from tilesleuth.server.tokens import hash_token

LINK_SECONDS = 600


class BadLinkError(RefusalError):
    def __init__(self) -> None:
        super().__init__("bad_link", "that link has been used, has been replaced, or has run out")


def _check_movable(table: Table) -> None:
    """A seat takes its games to the player who claims it, so one whose games count must stay with its own."""
    table.check_not_shared()
    table.check_not_fixed()
    if table.rated:
        raise RefusalError(
            "rated", "a seat at a rated table stays with its player; link the other device instead"
        )


def offered_by(table: Table, secret: str) -> Member | None:
    wanted = hash_token(secret)
    return next(
        (one for one in table.people if secrets.compare_digest(one.transfer_hash or "", wanted)), None
    )


class OfferTransfer(NamedTuple):
    """Let whoever shows a secret take a seat over. It replaces any earlier offer of that seat."""

    claim: Claim
    secret: str
    now: float

    def carry_out(self, table: Table) -> bool:
        self.claim.check(table)
        person = table.member(self.claim.key)
        _check_movable(table)
        person.transfer_hash, person.transfer_expires = hash_token(self.secret), self.now + LINK_SECONDS
        person.transfer_device = self.claim.device
        return True


class ClaimTransfer(NamedTuple):
    """Give a new token to the seat that a secret offers, which ends the old one and its tie. A repeat does nothing."""

    secret: str
    token: str
    now: float
    who: Identity | None = None
    """The seat is tied to them, unless they have another at this table."""

    def carry_out(self, table: Table) -> bool:
        person = offered_by(table, self.secret)
        holder = table.holder_of(self.token)
        if holder and person is None:
            return False
        if person is None or (person.transfer_expires or 0) < self.now:
            raise BadLinkError
        if holder not in (None, person) or any(
            one.token_hash == hash_token(self.token) for one in table.former
        ):
            raise RefusalError("malformed", "that token has been used for another seat at this table")
        _check_movable(table)
        person.token_hash = hash_token(self.token)
        person.tie_to(None)
        if self.who and not table.seat_tied_to(self.who.ids):
            person.tie_to(self.who)
        person.transfer_hash = person.transfer_expires = person.transfer_device = None
        return True
