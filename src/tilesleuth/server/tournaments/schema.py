"""The SQL tables of this feature. How each game came out is read from the tables' own results."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Index, Integer, String, Table, Text

from tilesleuth.server.storage.schema import metadata

tournaments = Table(
    "tournaments",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("token_hash", String(64), nullable=False),  # the organiser's
    Column("name", Text, nullable=False),
    Column("game", String(32), nullable=False),
    Column("rules", Text, nullable=False),
    Column("rounds", Integer, nullable=False),
    Column("table_size", Integer, nullable=False),
    Column("clock", Integer),
    Column("round", Integer, nullable=False),
    Column("paused", Boolean, nullable=False),
    Column("open", Boolean, nullable=False),  # whether players can enter by themselves
    Column("updated", Float, nullable=False),
    Column("transfer_hash", String(64)),
    Column("transfer_expires", Float),
)

entries = Table(
    "entries",
    metadata,
    Column("tournament", String(16), ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("player", String(16)),  # null until a latecomer whom the organiser has added claims it
    Column("name", Text, nullable=False),
    Column("status", String(16), nullable=False),  # an `EntryStatus`
    Column("transfer_hash", String(64)),
    Column("transfer_expires", Float),
    Index("entries_by_player", "player"),
)

pairings = Table(
    "pairings",
    metadata,
    Column("tournament", String(16), ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True),
    Column("round", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("code", String(16)),  # the table's, or null for a bye
    Column("entries", JSON, nullable=False),  # their numbers, by seat
    Column("places", JSON),  # the organiser's, which count in place of the game's
)
