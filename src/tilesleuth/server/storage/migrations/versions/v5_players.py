"""Players with their devices, ratings and puzzles; rated and public tables; quick pairing; public ids of results."""

import sqlalchemy as sa
from alembic import op

from tilesleuth.server.tokens import new_id

revision = "5"
down_revision = "4"


def _player_key() -> sa.Column[str]:
    return sa.Column("player", sa.String(16), sa.ForeignKey("players.id"), primary_key=True)


def upgrade() -> None:
    _add_players()
    _add_scores()
    _extend_tables()
    _extend_results()


def _add_players() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
        sa.Column("status", sa.String(16), nullable=False),
        sa.Column("merged_into", sa.String(16)),
        sa.Column("listed", sa.Boolean, nullable=False),
        sa.Column("takes_challenges", sa.Boolean, nullable=False),
        sa.Column("recovery_hash", sa.String(64)),
        sa.Index("players_by_status", "status"),
        sa.Index("players_by_merged_into", "merged_into"),
        sa.Index("players_by_recovery_hash", "recovery_hash", unique=True),
    )
    op.create_table(
        "devices",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("player", sa.String(16), sa.ForeignKey("players.id"), nullable=False),
        sa.Column("token_hash", sa.String(64), nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("created", sa.Float, nullable=False),
        sa.Column("seen", sa.Float, nullable=False),
        sa.Index("devices_by_player", "player"),
        sa.Index("devices_by_token_hash", "token_hash", unique=True),
    )
    op.create_table(
        "links",
        _player_key(),
        sa.Column("code_hash", sa.String(64), nullable=False),
        sa.Column("expires", sa.Float, nullable=False),
        sa.Column("used_by", sa.String(16)),
        sa.Index("links_by_code_hash", "code_hash"),
    )


def _add_scores() -> None:
    op.create_table(
        "ratings",
        _player_key(),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("line", sa.String(16), nullable=False),
        sa.Column("mean", sa.Float, nullable=False),
        sa.Column("deviation", sa.Float, nullable=False),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("ranked", sa.Boolean, nullable=False),
        sa.Index("ratings_by_rank", "game", "ranked", "mean"),
    )
    op.create_table(
        "rivalries",
        sa.Column("player", sa.String(16), primary_key=True),
        sa.Column("rival", sa.String(16), primary_key=True),
        sa.Column("wins", sa.Integer, nullable=False),
        sa.Column("ties", sa.Integer, nullable=False),
        sa.Column("losses", sa.Integer, nullable=False),
        sa.Column("last", sa.Float, nullable=False),
        sa.Index("rivalries_by_last", "player", "last"),
        sa.Index("rivalries_by_rival", "rival"),
    )
    op.create_table(
        "attempts",
        _player_key(),
        sa.Column("game", sa.String(32), primary_key=True),
        sa.Column("grade", sa.String(16), primary_key=True),
        sa.Column("seed", sa.String(16), primary_key=True),
        sa.Column("first_try", sa.Boolean),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("day", sa.Integer),
        sa.Column("at", sa.Float, nullable=False),
        sa.Index("attempts_by_time", "player", "at"),
        sa.Index("attempts_by_day", "player", "day"),
    )


def _extend_tables() -> None:
    op.add_column("tables", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tables", sa.Column("public", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("tables", sa.Column("origin", sa.String(16), nullable=False, server_default="host"))
    op.add_column("tables", sa.Column("challenge", sa.JSON))
    op.create_index("tables_by_public", "tables", ["public", "status", "updated"])
    op.create_table(
        "holdings",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("key", sa.Integer, primary_key=True),
        sa.Column("player", sa.String(16), nullable=False),
        sa.Column("stage", sa.String(16), nullable=False),
        sa.Column("updated", sa.Float, nullable=False),
        sa.Index("holdings_by_player", "player", "stage", "updated"),
    )
    op.create_table(
        "seeks",
        sa.Column("id", sa.String(16), primary_key=True),
        sa.Column("process", sa.String(32), nullable=False),
        sa.Column("player", sa.String(16), nullable=False),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("players", sa.Integer, nullable=False),
        sa.Column("rating", sa.Float, nullable=False),
        sa.Column("since", sa.Float, nullable=False),
        sa.Column("seen", sa.Float, nullable=False),
        sa.Column("code", sa.String(16)),
    )


def _extend_results() -> None:
    op.add_column("results", sa.Column("id", sa.String(16)))
    op.add_column("results", sa.Column("rated", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("results", sa.Column("serial", sa.Integer))
    connection = op.get_bind()
    games = connection.execute(sa.text("SELECT code, number FROM results")).all()
    if games:
        connection.execute(
            sa.text("UPDATE results SET id = :id WHERE code = :code AND number = :number"),
            [{"id": new_id(), "code": code, "number": number} for code, number in games],
        )
    op.create_index("results_by_id", "results", ["id"], unique=True)
    op.create_index("results_by_serial", "results", ["serial"], unique=True)
    op.add_column("participants", sa.Column("player", sa.String(16)))
    op.add_column("participants", sa.Column("finished", sa.Float))
    op.add_column("participants", sa.Column("rated_as", sa.String(16)))
    op.add_column("participants", sa.Column("rating_before", sa.Float))
    op.add_column("participants", sa.Column("rating_after", sa.Float))
    op.add_column("participants", sa.Column("provisional", sa.Boolean))
    op.add_column("participants", sa.Column("accuracy", sa.Float))
    op.create_index(
        "participants_by_player",
        "participants",
        ["player", "finished", "code", "number", "place", "credited"],
    )
