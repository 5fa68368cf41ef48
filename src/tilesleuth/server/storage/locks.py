"""Locks that last until a transaction ends. SQLite needs none, since it has one writer at a time."""

from enum import IntEnum

from sqlalchemy import Connection, func, select


class Lock(IntEnum):
    """A transaction that takes several takes them in this order."""

    PAIRING = 2
    CODE = 1
    """One for each code of a new table, so that two processes cannot both find it free."""
    PLAYERS = 3
    """For whatever reads and then writes who owns a result or a rating."""


def hold(connection: Connection, lock: Lock, name: str = "") -> None:
    """Wait for a lock. With a ``name``, only transactions that give the same one wait for each other."""
    if connection.dialect.name == "postgresql":
        connection.execute(select(func.pg_advisory_xact_lock(int(lock), func.hashtext(name))))


def try_to_hold(connection: Connection, lock: Lock) -> bool:
    """Take a lock if it is free, and return whether it was."""
    if connection.dialect.name != "postgresql":
        return True
    return bool(connection.scalar(select(func.pg_try_advisory_xact_lock(int(lock), func.hashtext("")))))
