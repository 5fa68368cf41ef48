"""Tournaments with their entries and pairings, and clocks that can be paused."""

import sqlalchemy as sa
from alembic import op

revision = "6"
down_revision = "5"


def _tournament_key() -> sa.Column[str]:
    return sa.Column(
        "tournament", sa.String(16), sa.ForeignKey("tournaments.code", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.add_column("tables", sa.Column("tournament", sa.String(16)))
    op.add_column("tables", sa.Column("paused", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("participants", sa.Column("forfeited", sa.Boolean))
    op.create_table(
        "tournaments",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("rounds", sa.Integer, nullable=False),
        sa.Column("table_size", sa.Integer, nullable=False),
        sa.Column("clock", sa.Integer),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("paused", sa.Boolean, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("updated", sa.Float, nullable=False),
        sa.Column("transfer_hash", sa.String(64)),
        sa.Column("transfer_expires", sa.Float),
    )
    op.create_table(
        "entries",
        _tournament_key(),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("player", sa.String(16)),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("transfer_hash", sa.String(64)),
        sa.Column("transfer_expires", sa.Float),
        sa.Index("entries_by_player", "player"),
    )
    op.create_table(
        "pairings",
        _tournament_key(),
        sa.Column("round", sa.Integer, primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("code", sa.String(16)),
        sa.Column("entries", sa.JSON, nullable=False),
        sa.Column("places", sa.JSON),
    )
