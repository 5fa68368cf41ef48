"""What a host can set, and the stated limits."""

from dataclasses import dataclass

from platformdirs import user_data_path

MAX_MESSAGE = 4096
"""Bytes in a socket message or a request's body."""
MAX_STUDY = 65_536
"""Bytes in a request that carries a record."""
MAX_NAME = 24


def default_database() -> str:
    return str(user_data_path("tilesleuth", appauthor=False) / "tilesleuth.sqlite3")


@dataclass(frozen=True)
class Settings:
    database: str
    """A SQLite file, or its URL."""
    network_url: str | None = None
    """How other devices reach this server. Invitations use it when the host's own address is a loopback one."""
    pace: float = 1.1
    """Seconds from one move to a bot's next, whatever that move is."""
    grace: float = 20.0
    """Seconds of warning before a bot stands in."""
    max_tables: int = 10_000
    """Tables that are waiting or playing and were used within a day."""
    max_watchers: int = 50
    """Connections for each seat of a table, and for its spectators."""
    message_rate: float = 30.0
    """Messages a second on one socket, and requests a second from one address. Bursts may be five times that."""
    table_rate: float = 0.5
    """New tables a second from one address. Bursts may be sixty times that."""
