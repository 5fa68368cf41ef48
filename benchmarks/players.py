"""The figures of docs/benchmarks.md for players.

python -m benchmarks.players [pages] [pairing] [--postgres URL]

Pairing needs PostgreSQL. The URL names an empty database; without one, a server is started as the tests do.
"""

import argparse
import asyncio
import random
import resource
import sqlite3
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

import httpx
import orjson
import psycopg

from benchmarks.load.line import Line
from benchmarks.load.processes import UNLIMITED, ServerProcess
from tilesleuth.server.storage.engines import open_engine

PLAYERS, RESULTS, SEEKERS = 100_000, 1_000_000, 1000
KEEN = "p0"
"""A player who has a seat in one game of every hundred."""


def fill(file: str, players: int, results: int) -> None:
    """A SQLite database of two-player rated results, with the rows that counting them would have left."""
    open_engine(file).dispose()
    rng = random.Random(1)
    pairs = [rng.sample(range(1, players), 2) for _ in range(results)]
    for pair in pairs[::100]:
        pair[0] = 0
    with closing(sqlite3.connect(file)) as database, database:
        database.executescript("PRAGMA synchronous = OFF; PRAGMA cache_size = -1000000")
        database.executemany(
            "INSERT INTO players VALUES (?, 'Name', 0, 'active', NULL, 1, 1, NULL)",
            ([f"p{one}"] for one in range(players)),
        )
        database.executemany(
            "INSERT INTO ratings VALUES (?1, 'davinci', ?1, ?2, 80, 20, 1)",
            ((f"p{one}", rng.gauss(1500, 200)) for one in range(players)),
        )
        database.executemany(
            "INSERT INTO results (code, number, game, rules, winner, reason, started, ended, id, rated, serial) "
            "VALUES ('T' || ?1, 1, 'davinci', 'standard', 0, 'played', ?1, ?1, 'r' || ?1, 1, ?1)",
            ([game] for game in range(1, results + 1)),
        )
        database.executemany(
            "INSERT INTO participants (code, number, seat, key, name, place, assisted, coached, credited, player, "
            "finished, rated_as, rating_before, rating_after, provisional, accuracy) "
            "VALUES ('T' || ?1, 1, ?2, ?2, 'Name', ?2 + 1, 0, 0, 1 - ?2, ?3, ?1, ?3, 1500, 1510, 0, 0.9)",
            ((game, seat, f"p{one}") for game, pair in enumerate(pairs, 1) for seat, one in enumerate(pair)),
        )
        database.execute(
            "INSERT INTO rivalries SELECT own.player, other.player, sum(own.credited), 0, sum(other.credited), "
            "max(own.finished) FROM participants AS own JOIN participants AS other USING (code, number) "
            "WHERE own.seat != other.seat GROUP BY 1, 2"
        )


def pages() -> None:
    """The median time of each request, over HTTP, on a tenth of the data and on all of it. The two take turns."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        clients = []
        for share in 10, 1:
            fill(f"{folder}/{share}", PLAYERS // share, RESULTS // share)
            server = stack.enter_context(ServerProcess(f"{folder}/{share}", *UNLIMITED))
            clients.append(stack.enter_context(httpx.Client(base_url=f"{server.url}/api", trust_env=False)))
        time.sleep(20)  # The servers load their bots first.
        requests = {
            "a profile": "/players/p{one}",
            "the keenest player's profile": f"/players/{KEEN}",
            "a page of history": "/players/p{one}/games",
            "the last page but one of the keenest player's": f"/players/{KEEN}/games?before=r4001",
            "the leaderboard": "/leaderboard/davinci",
        }
        for name, path in requests.items():
            times: list[list[float]] = [[], []]
            for one in range(1, 201):
                for client, taken in zip(clients, times, strict=True):
                    start = time.perf_counter()
                    client.get(path.format(one=one)).raise_for_status()
                    taken.append(1000 * (time.perf_counter() - start))
            tenth, whole = map(statistics.median, times)
            print(
                f"{name}: {whole:.1f} ms, {whole / tenth:.2f} times a tenth's; the slowest {max(times[1]):.0f} ms"
            )


async def seek_together(urls: list[str]) -> tuple[dict[str, set[str]], float]:
    """The tables that each player was told of, and the seconds until all had one."""
    async with httpx.AsyncClient(trust_env=False, timeout=60) as http:
        players = [(await http.post(f"{urls[0]}/api/players", json={})).json() for _ in range(SEEKERS)]
    told: dict[str, set[str]] = {player["id"]: set() for player in players}

    def listen_for(player: str) -> Line:
        def receive(data: bytes) -> None:
            message = orjson.loads(data)
            assert "error" not in message, message
            if message.get("table"):
                told[player].add(message["table"])

        return Line(receive)

    lines = [listen_for(player["id"]) for player in players]
    for index, (line, player) in enumerate(zip(lines, players, strict=True)):
        await line.open(f"{urls[index % len(urls)]}/api/lobby/socket")
        line.send(orjson.dumps({"type": "hello", "token": player["token"]}))
    await asyncio.sleep(3)
    start = time.perf_counter()
    for line in lines:
        line.send(orjson.dumps({"type": "seek", "id": "1", "game": "davinci"}))
    async with asyncio.timeout(120):
        while not all(told.values()):
            await asyncio.sleep(0.02)
    seconds = time.perf_counter() - start
    await asyncio.sleep(3)  # Any second table would come now.
    for line in lines:
        line.close()
    await asyncio.gather(*(line.closed for line in lines))
    return told, seconds


@contextmanager
def empty_database(url: str | None) -> Iterator[str]:
    if url:
        yield url
        return
    from tests.server.postgres import Postgres

    server = Postgres()
    try:
        yield server.new_database()
    finally:
        server.remove()


def pairing(url: str | None) -> None:
    with (
        empty_database(url) as database,
        ServerProcess(database, *UNLIMITED) as one,
        ServerProcess(database, *UNLIMITED) as other,
    ):
        time.sleep(20)
        told, seconds = asyncio.run(seek_together([one.url, other.url]))
        with psycopg.connect(database) as connection:
            seats = connection.execute("SELECT player, code FROM holdings").fetchall()
    assert sorted(seats) == sorted((player, code) for player, codes in told.items() for code in codes)
    counts = Counter(map(len, told.values()))
    print(
        f"{counts[1]} of {SEEKERS} seekers on two processes got exactly one table, the last after {seconds:.1f} s"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=["pages", "pairing"])
    parser.add_argument("--postgres")
    arguments = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    if "pages" in arguments.parts:
        pages()
    if "pairing" in arguments.parts:
        pairing(arguments.postgres)
