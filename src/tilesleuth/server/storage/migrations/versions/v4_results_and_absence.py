"""The results of games, what absence means at a table, its host and former members, and stored deadlines.

Finished games get their results from their records. Those say nothing of times, stand-ins or the coach, so these
stay null. Up to version 3 a table's members could not change after its first game, so they played all of its games.
"""

import logging
import time

import sqlalchemy as sa
from alembic import op

from tilesleuth.core.errors import TilesleuthError
from tilesleuth.games import read_record

revision = "4"
down_revision = "3"

log = logging.getLogger("tilesleuth")

_tables = sa.table("tables", sa.column("code"), sa.column("members", sa.JSON), sa.column("host"))
_games = sa.table("games", sa.column("code"), sa.column("number"), sa.column("record"), sa.column("over"))


def upgrade() -> None:
    op.add_column("tables", sa.Column("absence", sa.String(16), nullable=False, server_default="bot"))
    op.add_column("tables", sa.Column("host", sa.Integer))
    op.add_column("tables", sa.Column("former", sa.JSON, nullable=False, server_default="[]"))
    op.add_column("tables", sa.Column("started", sa.Float))
    op.add_column("tables", sa.Column("deadline", sa.Float))
    op.create_index("tables_by_deadline", "tables", ["deadline"])
    # Presence lasts only as long as a process does, and every process is stopped for an upgrade.
    op.drop_table("presence")
    op.create_table(
        "presence",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column(
            "process", sa.String(32), sa.ForeignKey("processes.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("people", sa.JSON, nullable=False),
        sa.Column("since", sa.Float, nullable=False),
    )
    uptime = op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("seen", sa.Float, nullable=False),
        sa.Column("lost", sa.Float, nullable=False),
    )
    op.bulk_insert(uptime, [{"id": 1, "seen": time.time(), "lost": 0.0}])
    results = op.create_table(
        "results",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("game", sa.String(32), nullable=False),
        sa.Column("rules", sa.Text, nullable=False),
        sa.Column("winner", sa.Integer),
        sa.Column("reason", sa.String(16), nullable=False),
        sa.Column("started", sa.Float),
        sa.Column("ended", sa.Float),
    )
    participants = op.create_table(
        "participants",
        sa.Column("code", sa.String(16), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("key", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("bot", sa.String(16)),
        sa.Column("place", sa.Integer),
        sa.Column("assisted", sa.Boolean),
        sa.Column("coached", sa.Boolean),
        sa.Column("credited", sa.Boolean, nullable=False),
        sa.ForeignKeyConstraint(["code", "number"], ["results.code", "results.number"], ondelete="CASCADE"),
    )
    connection = op.get_bind()
    for code in connection.scalars(sa.select(_tables.c.code)).all():
        try:
            _fill_in(connection, code, results, participants)
        except (ValueError, KeyError, TypeError):  # One damaged table must not keep the others shut.
            log.error("Table %s is damaged in the database.", code)


def _fill_in(connection: sa.Connection, code: str, results: sa.Table, participants: sa.Table) -> None:
    members = connection.execute(sa.select(_tables.c.members).where(_tables.c.code == code)).scalar_one()
    host = min((member["key"] for member in members if not member["bot"]), default=None)
    connection.execute(sa.update(_tables).where(_tables.c.code == code).values(host=host))
    finished = sa.select(_games.c.number, _games.c.record).where(_games.c.code == code).where(_games.c.over)
    for number, text in connection.execute(finished).all():
        try:
            record = read_record(text)
        except TilesleuthError:
            record = None
        if record is None or (outcome := record.outcome) is None or outcome.places is None:
            log.error("Game %d of table %s is damaged in the database.", number, code)
            continue
        game = {"code": code, "number": number}
        seats = [
            {"seat": seat, "place": place, "credited": seat == outcome.winner}
            | {field: member[field] for field in ("key", "name", "bot")}
            for seat, (member, place) in enumerate(zip(members, outcome.places, strict=True))
        ]
        ending = {
            "game": record.game,
            "rules": str(record.rules),
            "winner": outcome.winner,
            "reason": outcome.reason,
        }
        connection.execute(sa.insert(results), game | ending)
        connection.execute(sa.insert(participants), [game | seat for seat in seats])
