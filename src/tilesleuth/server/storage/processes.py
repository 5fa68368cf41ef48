"""Which of the processes on one PostgreSQL database are alive. Rows that refer to a process go when it goes."""

from sqlalchemy import Connection, Float, cast, delete, extract, func, insert, select, update

from tilesleuth.server.storage.schema import processes

_NOW = cast(extract("epoch", func.now()), Float)


def mark_alive(connection: Connection, process: str) -> bool:
    """Record that a process lives. Returns false if it had no row, being new or having been taken for dead."""
    if connection.execute(update(processes).where(processes.c.id == process).values(seen=_NOW)).rowcount:
        return True
    connection.execute(insert(processes).values(id=process, seen=_NOW))
    return False


def forget_silent(connection: Connection, seconds: float) -> None:
    """Delete the processes that have not been marked alive for so long."""
    silent = select(processes.c.id).where(processes.c.seen < _NOW - seconds)
    connection.execute(delete(processes).where(processes.c.id.in_(silent.with_for_update(skip_locked=True))))


def forget(connection: Connection, process: str) -> None:
    connection.execute(delete(processes).where(processes.c.id == process))
