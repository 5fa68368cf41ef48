"""The SQL tables of this feature, as they are today. ``storage/migrations`` gets any older database here."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    Index,
    Integer,
    String,
    Table,
    Text,
    false,
)

from tilesleuth.server.storage.schema import metadata

tables = Table(
    "tables",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("game", String(32), nullable=False),
    Column("rules", Text, nullable=False),
    Column("clock", Integer),
    Column("members", JSON, nullable=False),
    Column("next_key", Integer, nullable=False),
    Column("number", Integer, nullable=False),
    Column("status", String(16), nullable=False),
    Column("waiting", JSON, nullable=False),
    Column("bots_due", Boolean, nullable=False),
    Column("updated", Float, nullable=False),
    Column("coach", Boolean, nullable=False, server_default=false()),
    Index("tables_by_status", "status", "updated"),
    Index("tables_by_bots_due", "bots_due"),
)

games = Table(
    "games",
    metadata,
    Column("code", String(16), ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("record", Text, nullable=False),
    Column("over", Boolean, nullable=False),
)

presence = Table(
    "presence",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("process", String(32), ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("people", JSON, nullable=False),
    Column("stand_ins", JSON, nullable=False),
    Column("since", Float, nullable=False),
)
