"""Running work on the database, off the event loop, with any failure as a refusal."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import TypeAlias, TypeVar

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.storage import notices
from tilesleuth.server.storage.engines import cause_of, file_of, open_engine, parse_url

T = TypeVar("T")
Work: TypeAlias = Callable[[Connection], T]

PATIENCE = 8.0
"""Seconds for a transaction, its wait included."""

log = logging.getLogger("tilesleuth")


class StorageError(RefusalError):
    def __init__(self) -> None:
        super().__init__("storage", "the server cannot save right now; try again in a moment")


class Database:
    """Runs functions of a connection, each in a transaction. Any failure is raised as a `StorageError`.

    One thread writes and another reads, so that a write that is stuck holds up no reader.
    """

    def __init__(self, where: str) -> None:
        """``where`` is a SQLite file or a URL. Raises `TilesleuthError` if it cannot be opened."""
        url = parse_url(where)
        self.process = secrets.token_hex(8)
        """Names this process to the others that share the database."""
        self.shared = url.drivername != "sqlite"
        """Whether other processes may be changing the database too."""
        self._writer = ThreadPoolExecutor(1, "writer")
        in_memory = not self.shared and file_of(url) is None  # and so known to one thread alone
        self._reader = self._writer if in_memory else ThreadPoolExecutor(1, "reader")
        self._relayer = ThreadPoolExecutor(1, "relayer")
        self.engine = self._writer.submit(open_engine, where).result()
        self._writing = self.engine.execution_options(writes=True)
        self.trouble: dict[str, str] = {}
        """Why the last ``read`` or ``write`` failed, if it did."""
        self.failures = 0
        """How many reads and writes have failed so far."""
        self._hear_own: notices.Hear | None = None

    def close(self) -> None:
        self._relayer.shutdown()
        self._writer.submit(self.engine.dispose)
        self._writer.shutdown()
        self._reader.shutdown()

    async def read(self, work: Work[T]) -> T:
        return await self._run("read", self._reader, self.engine, work)

    async def write(self, work: Work[T]) -> T:
        """Returns once it is committed. It may be run twice, if a connection breaks."""

        def with_news(connection: Connection) -> tuple[T, list[str]]:
            connection.info.pop(notices.NEWS, None)  # A transaction that failed may have left some.
            result = work(connection)
            news = list(connection.info.pop(notices.NEWS, ()))
            self.announce(connection, news)
            return result, news

        result, news = await self._run("write", self._writer, self._writing, with_news)
        if news and self._hear_own:
            self._hear_own(news)
        return result

    def announce(self, connection: Connection, topics: Sequence[str]) -> None:
        """Tell any other processes that these topics have news, once the connection's transaction commits."""
        if self.shared:
            notices.send(connection, self.process, topics)

    async def relay(self, lines: Sequence[str]) -> None:
        """Pass lines of text to any other processes, without storing them. If that fails, they are lost.

        It has a thread of its own, so it holds up no read or write. A failure is no `trouble`, which would stop clocks.
        """
        if self.shared and lines:
            work = partial(notices.relay, process=self.process, lines=lines)
            with suppress(SQLAlchemyError):  # Reads and writes report that the database is away.
                await asyncio.wrap_future(self._relayer.submit(_in_transaction, self.engine, work))

    @contextmanager
    def listening(self, hear_topics: notices.Hear, hear_lines: notices.Hear) -> Iterator[None]:
        """Within the block, call these on the event loop with what other processes `announce` and `relay`.

        ``hear_topics`` also gets the topics of this process's own calls of `notices.notify`.
        """
        self._hear_own = hear_topics
        if not self.shared:
            yield
            return
        call = asyncio.get_running_loop().call_soon_threadsafe
        listener = notices.Listener(
            self.engine,
            self.process,
            lambda topics: call(hear_topics, topics),
            lambda lines: call(hear_lines, lines),
        )
        try:
            yield
        finally:
            listener.stop()

    async def _run(self, kind: str, thread: ThreadPoolExecutor, engine: Engine, work: Work[T]) -> T:
        try:
            async with asyncio.timeout(PATIENCE):
                result = await asyncio.wrap_future(thread.submit(_in_transaction, engine, work))
        except (SQLAlchemyError, TimeoutError) as error:
            if self.trouble.get(kind) != (cause := cause_of(error)):
                log.error("The database cannot %s: %s", kind, cause)
            self.trouble[kind] = cause
            self.failures += 1
            raise StorageError from None
        if self.trouble.pop(kind, None):
            log.warning("The database can %s again.", kind)
        return result


def _in_transaction(engine: Engine, work: Work[T]) -> T:
    try:
        with engine.begin() as connection:
            return work(connection)
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
    with engine.begin() as connection:
        return work(connection)
