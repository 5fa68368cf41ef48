"""The SQL tables of players and their devices."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, String, Table, Text

from tilesleuth.server.storage.schema import metadata

players = Table(
    "players",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("name", Text, nullable=False),
    Column("created", Float, nullable=False),
    Column("status", String(16), nullable=False),  # a `PlayerStatus`
    Column("merged_into", String(16)),  # never a player who was merged in turn
    Column("listed", Boolean, nullable=False),
    Column("takes_challenges", Boolean, nullable=False),
    Column("recovery_hash", String(64)),
    Index("players_by_status", "status"),
    Index("players_by_merged_into", "merged_into"),
    Index("players_by_recovery_hash", "recovery_hash", unique=True),
)
"""A row is never deleted, since results and seats refer to it. That of a deleted player holds nothing personal."""

devices = Table(
    "devices",
    metadata,
    Column("id", String(16), primary_key=True),
    Column("player", String(16), ForeignKey("players.id"), nullable=False),
    Column("token_hash", String(64), nullable=False),
    Column("label", Text, nullable=False),
    Column("created", Float, nullable=False),
    Column("seen", Float, nullable=False),
    Index("devices_by_player", "player"),
    Index("devices_by_token_hash", "token_hash", unique=True),
)
