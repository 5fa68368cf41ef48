"""The SQL tables of this feature. Those of players and devices themselves are in ``identity``."""

from sqlalchemy import Boolean, Column, Float, ForeignKey, Index, Integer, String, Table

from tilesleuth.server.storage.schema import metadata

links = Table(
    "links",
    metadata,
    Column("player", String(16), ForeignKey("players.id"), primary_key=True),
    Column("code_hash", String(64), nullable=False),
    Column("expires", Float, nullable=False),
    Column("used_by", String(16)),  # the device, which may repeat its request
    Index("links_by_code_hash", "code_hash"),
)
"""Each player's latest code for linking another device."""

ratings = Table(
    "ratings",
    metadata,
    Column("player", String(16), ForeignKey("players.id"), primary_key=True),
    Column("game", String(32), primary_key=True),  # or "puzzles"
    Column("line", String(16), nullable=False),  # the id under which it began, before any merge
    Column("mean", Float, nullable=False),
    Column("deviation", Float, nullable=False),
    Column("games", Integer, nullable=False),
    Column("ranked", Boolean, nullable=False),  # whether it is on the leaderboard
    Index("ratings_by_rank", "game", "ranked", "mean"),
)

rivalries = Table(
    "rivalries",
    metadata,
    Column("player", String(16), primary_key=True),
    Column("rival", String(16), primary_key=True),  # a player's id, or "bot:" and a difficulty
    Column("wins", Integer, nullable=False),
    Column("ties", Integer, nullable=False),
    Column("losses", Integer, nullable=False),
    Column("last", Float, nullable=False),
    Index("rivalries_by_last", "player", "last"),
    Index("rivalries_by_rival", "rival"),
)
"""Head-to-head scores. They are sums over ``participants``, kept so that a profile need not read every game."""

attempts = Table(
    "attempts",
    metadata,
    Column("player", String(16), ForeignKey("players.id"), primary_key=True),
    Column("game", String(32), primary_key=True),
    Column("grade", String(16), primary_key=True),
    Column("seed", String(16), primary_key=True),
    Column("first_try", Boolean),  # whether it was solved unaided at once; null if that is not known
    Column("solved", Boolean, nullable=False),
    Column("day", Integer),  # the date's ordinal, for a daily puzzle that was solved on its day
    Column("at", Float, nullable=False),
    Index("attempts_by_time", "player", "at"),
    Index("attempts_by_day", "player", "day"),
)
"""The puzzles that players have tried."""
