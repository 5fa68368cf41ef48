"""The SQL tables that belong to no feature.

Each feature adds its own to `metadata`, in a ``schema`` module. Any change to them needs a migration.
"""

from sqlalchemy import Column, Float, MetaData, String, Table

metadata = MetaData()

processes = Table(
    "processes",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("seen", Float, nullable=False),
)
"""The processes that share the database, each with the time at which it last showed that it lives."""
