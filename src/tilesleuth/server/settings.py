"""What a host can set, and the stated limits."""

from dataclasses import dataclass

from platformdirs import user_data_path

from tilesleuth.server.refusal import RefusalError

MAX_MESSAGE = 4096
"""Bytes in a socket message or a request's body."""
MAX_STUDY = 65_536
"""Bytes in a request that carries a record."""
MAX_HEADERS = 262_144
"""Bytes in a request's headers. A browser sends the cookies of every program on the host, whatever its port."""
REQUEST_BURST = 10
"""Seconds' worth of requests that an address may make at once. A class of forty opens its tables in the same second."""
MAX_NAME = 24
MAX_CLOCK = 3 * 24 * 60 * 60
"""Seconds for one move."""
RATED_ABSENCE = 24 * 60 * 60
"""Seconds for one move in a rated game that has no clock, so that walking away cannot avoid a loss."""


def default_database() -> str:
    return str(user_data_path("tilesleuth", appauthor=False) / "tilesleuth.sqlite3")


@dataclass(frozen=True)
class Settings:
    database: str
    """A SQLite file, or the URL of a SQLite or PostgreSQL database."""
    public_url: str | None = None
    """Where players reach this server, for invitations."""
    network_url: str | None = None
    """How other devices reach this server. Invitations use it when the host's own address is a loopback one."""
    trusted_proxies: str = "127.0.0.1,::1"
    """The addresses and networks whose forwarding headers are believed."""
    pace: float = 1.1
    """Seconds from one move to a bot's next, whatever that move is."""
    grace: float = 20.0
    """Seconds for which someone may be away before a bot stands in, they forfeit, or the host's role passes on."""
    max_tables: int = 10_000
    """Tables that are waiting or playing, have a person in a seat, and were used within a day."""
    max_sockets: int = 10_000
    """For one process."""
    max_watchers: int = 50
    """Connections for each seat of a table, and for its spectators."""
    message_rate: float = 30.0
    """Messages a second on one socket, and requests a second from one address. Both allow bursts."""
    table_rate: float = 0.5
    """New tables a second from one address. Bursts may be sixty times that."""
    player_rate: float = 0.1
    """New players a second from one address. Bursts may be 2,000 times that, so that a school can arrive at once."""
    strangers: bool = True
    """Whether people who have not been given each other's link can find each other."""
    keep_empty: float = 1.0
    """Days without a change until a table that never started is deleted."""
    keep_finished: float | None = None
    """The same for a table whose last game is over. ``None`` is for ever."""
    keep_results: bool = False
    """Whether the results of its games stay when a finished table is deleted."""
    patience: float = 10.0
    """Seconds for a client to say hello, to send a body, and to take what it is sent."""
    heartbeat: float = 2.0
    """Seconds between a process's looks at the database. One that misses five is taken for dead."""
    workers: int = 3
    """The most worker processes for the coach and the study tools."""

    def check_open_to_strangers(self) -> None:
        if not self.strangers:
            raise RefusalError("closed", "the host has closed this server to strangers")
