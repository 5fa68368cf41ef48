"""The SQL tables of this feature, as they are today. ``storage/migrations`` gets any older database here."""

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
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
    Column("absence", String(16), nullable=False, server_default="bot"),
    Column("host", Integer),  # null once everyone has left
    Column("former", JSON, nullable=False, server_default="[]"),
    Column("started", Float),
    Column("deadline", Float),  # the earliest of the members' deadlines
    Column("rated", Boolean, nullable=False, server_default=false()),
    Column("public", Boolean, nullable=False, server_default=false()),
    Column("origin", String(16), nullable=False, server_default="host"),
    Column("challenge", JSON),
    Column("tournament", String(16)),
    Column("paused", Boolean, nullable=False, server_default=false()),
    Index("tables_by_public", "public", "status", "updated"),
    Index("tables_by_deadline", "deadline"),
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

results = Table(
    "results",
    metadata,
    Column("code", String(16), primary_key=True),  # no foreign key, since a result can outlive its table
    Column("number", Integer, primary_key=True),
    Column("game", String(32), nullable=False),
    Column("rules", Text, nullable=False),
    Column("winner", Integer),
    Column("reason", String(16), nullable=False),
    Column("started", Float),
    Column("ended", Float),
    Column("id", String(16)),  # never null, but SQLite cannot add such a column to a table that has rows
    Column("rated", Boolean, nullable=False, server_default=false()),
    Column("serial", Integer),  # the order in which rated results were counted
    Index("results_by_id", "id", unique=True),
    Index("results_by_serial", "serial", unique=True),
)

participants = Table(
    "participants",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer, primary_key=True),
    Column("key", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("bot", String(16)),
    Column("place", Integer),
    Column("assisted", Boolean),
    Column("coached", Boolean),
    Column("credited", Boolean, nullable=False),
    Column("player", String(16)),  # it follows a merge, and goes when the player is deleted
    Column("finished", Float),  # the result's `ended` or else 0, by which a player's games are ordered
    Column("rated_as", String(16)),  # the `line` of the rating that the game changed. It stays for ever
    Column("rating_before", Float),
    Column("rating_after", Float),
    Column("provisional", Boolean),
    Column("accuracy", Float),
    Column("forfeited", Boolean),
    ForeignKeyConstraint(["code", "number"], ["results.code", "results.number"], ondelete="CASCADE"),
    # With the last two columns, a player's totals need only the index.
    Index("participants_by_player", "player", "finished", "code", "number", "place", "credited"),
)

holdings = Table(
    "holdings",
    metadata,
    Column("code", String(16), primary_key=True),  # no foreign key, which would break restoring an older dump
    Column("key", Integer, primary_key=True),
    Column("player", String(16), nullable=False),
    Column("stage", String(16), nullable=False),
    Column("updated", Float, nullable=False),
    Index("holdings_by_player", "player", "stage", "updated"),
)

presence = Table(
    "presence",
    metadata,
    Column("code", String(16), primary_key=True),
    Column("process", String(32), ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True),
    Column("people", JSON, nullable=False),
    Column("since", Float, nullable=False),
)
