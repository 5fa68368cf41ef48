"""Telling the other processes on a PostgreSQL database which topics have news.

A notice can get lost, so each feature must also compare what it has in memory with the database now and then.
"""

import threading
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from typing import Any

from sqlalchemy import Connection, Engine, func, select
from sqlalchemy.exc import SQLAlchemyError

CHANNEL = "tilesleuth"
MOST_TOPICS = 160
"""Topics in one notice, which must stay under 8,000 bytes. That allows 48 characters for each."""
PAUSE = 0.5


def send(connection: Connection, process: str, topics: Sequence[str]) -> None:
    """Send notices of these topics. They go out when the transaction commits."""
    for start in range(0, len(topics), MOST_TOPICS):
        connection.execute(
            select(func.pg_notify(CHANNEL, " ".join([process, *topics[start:][:MOST_TOPICS]])))
        )


class Listener:
    """Calls ``hear``, on a thread of its own, with the topics that other processes announce."""

    def __init__(self, engine: Engine, process: str, hear: Callable[[list[str]], object]) -> None:
        self._engine, self._process, self._hear = engine, process, hear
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
        connection.execute(f"LISTEN {CHANNEL}")
        while not self._stop.is_set():
            for notice in connection.notifies(timeout=PAUSE):
                sender, *topics = notice.payload.split(" ")
                if sender != self._process and not self._stop.is_set():
                    self._hear(topics)
