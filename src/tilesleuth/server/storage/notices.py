"""Telling the other processes on a PostgreSQL database which topics have news, and relaying broadcasts to them.

A notice can get lost, so each feature must also compare what it has in memory with the database now and then.
"""

import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from typing import Any, TypeAlias

from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import SQLAlchemyError

CHANNEL = "tilesleuth"
RELAY_CHANNEL = "tilesleuth_broadcasts"
MOST_TOPICS = 160
"""Topics in one notice, which must stay under 8,000 bytes. That allows 48 characters for each."""
PAUSE = 0.5
NEWS = "news"
"""Where a connection keeps the topics that its transaction has given to `notify`."""

Hear: TypeAlias = Callable[[list[str]], object]


def notify(connection: Connection, topics: Iterable[str]) -> None:
    """From within `Database.write`: have every process, this one too, reload these topics after the commit."""
    connection.info.setdefault(NEWS, set()).update(topics)


def send(connection: Connection, process: str, topics: Sequence[str]) -> None:
    """Send notices of these topics. They go out when the transaction commits."""
    for start in range(0, len(topics), MOST_TOPICS):
        connection.execute(
            select(func.pg_notify(CHANNEL, " ".join([process, *topics[start:][:MOST_TOPICS]])))
        )


def relay(connection: Connection, process: str, lines: Sequence[str]) -> None:
    """Send a notice for each line, which must stay under 7,900 bytes. They go out when the transaction commits."""
    for number, line in enumerate(lines):  # Without the number, PostgreSQL would merge equal lines.
        connection.execute(select(func.pg_notify(RELAY_CHANNEL, f"{process} {number} {line}")))


class Listener:
    """On a thread of its own, passes on the topics that other processes announce, and the lines that they relay."""

    def __init__(self, engine: Engine, process: str, hear_topics: Hear, hear_lines: Hear) -> None:
        self._engine, self._process = engine, process
        self._hear_topics, self._hear_lines = hear_topics, hear_lines
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._run, name="notices", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._stop.set()
        self._thread.join(2 * PAUSE)

    def _run(self) -> None:
        import psycopg

        while not self._stop.is_set():
            # Reads and writes report that the database is away.
            with suppress(SQLAlchemyError, psycopg.Error):
                pooled = self._engine.raw_connection()
                connection: Any = pooled.driver_connection
                pooled.detach()
                with closing(connection):
                    self._listen(connection)
            self._stop.wait(PAUSE)

    def _listen(self, connection: Any) -> None:
        connection.autocommit = True
        connection.execute(f"LISTEN {CHANNEL}; LISTEN {RELAY_CHANNEL}")
        while not self._stop.is_set():
            for notice in connection.notifies(timeout=PAUSE):
                sender, _, news = notice.payload.partition(" ")
                if sender == self._process or self._stop.is_set():
                    continue
                if notice.channel == RELAY_CHANNEL:
                    self._hear_lines([news.partition(" ")[2]])
                else:
                    self._hear_topics(news.split(" "))
