"""Codes and ids, which anyone may know, and tokens, which are secrets."""

import hashlib
import hmac
import secrets

from tilesleuth.core.text import fold

CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""The letters and digits that are not mistaken for others."""
CODE_LENGTH = 6
PLAYER_PREFIX = "player."
"""It starts every player's token. A seat's token has no full stop, so one is never taken for the other."""


def clean_code(typed: str, longest: int = 20) -> str:
    """A code as it is stored, whatever case, spaces or full-width letters it was typed with."""
    return "".join(c for c in fold(typed[:longest]) if c.isascii() and c.isalnum()).upper()


def new_code(length: int) -> str:
    return "".join([secrets.choice(CODE_LETTERS) for _ in range(length)])


def new_id() -> str:
    """A public id, such as a player's or a finished game's. It is too long to be guessed."""
    return new_code(12).lower()


def new_token() -> str:
    return secrets.token_urlsafe(24)


def _derive(secret: str, purpose: str) -> bytes:
    return hmac.digest(secret.encode(), purpose.encode(), "sha256")


def derived_code(secret: str, attempt: int) -> str:
    """A code that is always the same for a secret, and does not give it away. Each attempt has another."""
    return "".join(
        CODE_LETTERS[byte % len(CODE_LETTERS)] for byte in _derive(secret, f"code {attempt}")[:CODE_LENGTH]
    )


def derived_token(secret: str, key: int) -> str:
    """A member's token that is always the same for a secret, and gives away neither it nor the other members'."""
    return _derive(secret, f"token {key}").hex()


def hash_token(token: str) -> str:
    """What is stored in place of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def bearer_token(authorization: str) -> str:
    """The token in an ``Authorization`` header."""
    return authorization.removeprefix("Bearer ")
