"""The SQL tables that belong to no feature.

Each feature adds its own to `metadata`, in a ``schema`` module. Any change to them needs a migration.
"""

from sqlalchemy import Column, Float, Integer, MetaData, String, Table

metadata = MetaData()

processes = Table(
    "processes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen", Float, nullable=False),
)
"""The processes that share the database, each with the time at which it last showed that it lives."""


uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("seen", Float, nullable=False),
    Column("lost", Float, nullable=False),
)
"""One row: when a server was last known to work, and for how many seconds in all none has. See `Uptime`."""
