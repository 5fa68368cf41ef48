"""The SQL table of this feature."""

from sqlalchemy import Column, Float, Integer, String, Table, Text

from tilesleuth.server.storage.schema import metadata

seeks = Table(
    "seeks",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("process", String(32), nullable=False),  # the one that has the seeker's socket
    Column("player", String(16), nullable=False),
    Column("game", String(32), nullable=False),
    Column("rules", Text, nullable=False),
    Column("players", Integer, nullable=False),
    Column("rating", Float, nullable=False),
    Column("since", Float, nullable=False),
    Column("seen", Float, nullable=False),  # when that process last said that the seeker is there
    Column("code", String(16)),  # of the table, once they have one
)
"""Who waits for quick pairing. A row lasts only as long as a socket does."""
