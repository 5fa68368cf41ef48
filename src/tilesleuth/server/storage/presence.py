"""Who is at which table, as the processes on one PostgreSQL database tell each other."""

import time
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from sqlalchemy import Connection, Float, cast, delete, extract, func, insert, select, update

from tilesleuth.server.attendance import Cause
from tilesleuth.server.storage.schema import presence, processes
from tilesleuth.server.storage.store import Store

_NOW = cast(extract("epoch", func.now()), Float)


class Company(NamedTuple):
    """The people at a table who are connected to some process."""

    keys: frozenset[int] = frozenset()
    stand_ins: Mapping[int, Cause] = {}
    since: float = float("inf")
    """From when on somebody has been there."""


class Presence:
    """What a process has said goes with it: when it stops, or when another finds that it has been silent."""

    def __init__(self, store: Store, silence: float) -> None:
        self._store, self._silence = store, silence
        self._own: dict[str, Company] = {}
        self._untold: set[str] = set()

    def note(self, code: str, keys: frozenset[int], stand_ins: Mapping[int, Cause]) -> bool:
        """Take in who is at a table through this process, and say whether that is news."""
        known = self._own.get(code, Company())
        if keys == known.keys and (not keys or stand_ins == known.stand_ins):
            return False
        if keys:
            self._own[code] = Company(keys, dict(stand_ins), min(known.since, time.time()))
        else:
            del self._own[code]
        self._untold.add(code)
        return True

    async def tell(self, beat: bool = False) -> None:
        """Store the news. A ``beat`` also shows that this process lives, and forgets those that do not."""
        if not (beat or self._untold):
            return
        untold, own, self._untold = self._untold, self._own.copy(), set()
        try:
            await self._store.transactions.write(
                lambda connection: self._write(connection, untold, own, beat)
            )
        except BaseException:
            self._untold |= untold
            raise

    def _write(self, connection: Connection, untold: set[str], own: dict[str, Company], beat: bool) -> None:
        me = self._store.process
        if not connection.execute(update(processes).where(processes.c.id == me).values(seen=_NOW)).rowcount:
            connection.execute(insert(processes).values(id=me, seen=_NOW))
            untold = untold | own.keys()  # it is new, or was taken for dead
        if untold:
            connection.execute(
                delete(presence).where((presence.c.process == me) & presence.c.code.in_(untold))
            )
            if rows := [_row(me, code, own[code]) for code in untold & own.keys()]:
                connection.execute(insert(presence), rows)
            self._store.announce(connection, list(untold))
        if beat:
            silent = select(processes.c.id).where(processes.c.seen < _NOW - self._silence)
            connection.execute(
                delete(processes).where(processes.c.id.in_(silent.with_for_update(skip_locked=True)))
            )

    async def elsewhere(self, codes: Collection[str]) -> dict[str, Company]:
        """Who is at these tables through the other processes."""
        query = select(presence).where(
            presence.c.code.in_(codes) & (presence.c.process != self._store.process)
        )
        found: dict[str, Company] = {}
        for row in await self._store.transactions.read(lambda connection: connection.execute(query).all()):
            keys, stand_ins, since = found.get(row.code, Company())
            found[row.code] = Company(
                keys.union(row.people), {**stand_ins, **dict(row.stand_ins)}, min(since, row.since)
            )
        return found

    async def leave(self) -> None:
        removal = delete(processes).where(processes.c.id == self._store.process)
        await self._store.transactions.write(lambda connection: connection.execute(removal))


def _row(process: str, code: str, company: Company) -> dict[str, Any]:
    return {
        "process": process,
        "code": code,
        "people": sorted(company.keys),
        "stand_ins": list(company.stand_ins.items()),
        "since": company.since,
    }
