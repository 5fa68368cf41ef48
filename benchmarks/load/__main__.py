"""The figures of docs/benchmarks.md for the server.

python -m benchmarks.load [flat] [steady] [memory] [bots] [--database URL]
"""

import argparse
import asyncio
import gc
import resource
import statistics
import tempfile
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any

import httpx
import psutil
import uvloop

from benchmarks.load import boardgame, hard_bots
from benchmarks.load.players import Player, Tally, seat_players
from benchmarks.load.processes import UNLIMITED, ServerProcess
from tilesleuth.games import GAMES

ROUNDS, SECONDS, TABLES = 5, 8, 200
STEADY_TABLES, STEADY_SECONDS, THINK = 1000, 60, 2.0
GAMES_IN_ALL, GAMES_AT_ONCE, MOST_SECONDS = 10_000, 100, 1200


@contextmanager
def our_server(database: str | None) -> Iterator[ServerProcess]:
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(database or f"{folder}/db", *UNLIMITED) as server,
    ):
        while is_loading_its_bots(psutil.Process(server.process.pid)):
            pass
        yield server


def is_loading_its_bots(server: psutil.Process) -> bool:
    try:
        return any(process.cpu_percent(0.5) > 5 for process in (*server.children(), server))
    except psutil.NoSuchProcess:
        return server.is_running()


def megabytes(server: ServerProcess) -> float:
    return psutil.Process(server.process.pid).memory_info().rss / 1e6


def client() -> httpx.AsyncClient:
    return httpx.AsyncClient(trust_env=False, timeout=60)


async def measure(
    playing: list[Coroutine[Any, Any, None]], tally: Tally, settle: float, seconds: float
) -> float:
    """Moves a second once all have settled in. ``tally`` is left with their waits."""
    gc.collect()
    gc.disable()  # the players' own pauses are not the server's
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(play) for play in playing]
        await asyncio.sleep(settle)
        tally.waits, start = [], time.perf_counter()
        await asyncio.sleep(seconds)
        for task in tasks:
            task.cancel()
        gc.enable()
        return len(tally.waits) / (time.perf_counter() - start)


async def many_tables(url: str, count: int, tally: Tally, **wish: Any) -> list[Player]:
    async with client() as http:
        return [player for _ in range(count) for player in await seat_players(http, [url], tally, **wish)]


async def flat(database: str | None) -> None:
    """The servers take turns, so that a busy moment hits a ratio's two sides alike."""
    rates: dict[str, list[float]] = {name: [] for name in ("boardgame.io", *GAMES)}
    with our_server(database) as ours, boardgame.server() as theirs:
        for number in range(ROUNDS):
            tally = Tally()
            peers = [boardgame.Player(theirs, f"{number}-{n // 2}", n % 2, tally) for n in range(2 * TABLES)]
            rates["boardgame.io"].append(await measure([peer.play() for peer in peers], tally, 3, SECONDS))
            for game in GAMES:
                players = await many_tables(ours.url, TABLES, tally, game=game)
                rates[game].append(await measure([p.play(rematch=True) for p in players], tally, 3, SECONDS))
    for name, found in rates.items():
        ratio = statistics.median(
            rate / peer for rate, peer in zip(found, rates["boardgame.io"], strict=True)
        )
        print(
            f"{name:14}{TABLES} tables flat out: {statistics.median(found):6,.0f} moves a second, {ratio:.2f}x"
        )


async def steady(database: str | None) -> None:
    tally = Tally()
    with our_server(database) as server:
        players = await many_tables(server.url, STEADY_TABLES, tally, think=THINK)
        measuring = asyncio.ensure_future(
            measure([p.play(rematch=True) for p in players], tally, 10, STEADY_SECONDS)
        )
        most = 0.0
        while not (await asyncio.wait([measuring], timeout=1))[0]:
            most = max(most, megabytes(server))
    cuts = [1000 * cut for cut in statistics.quantiles(tally.waits, n=100)]
    print(
        f"{STEADY_TABLES:,} tables, {measuring.result():.0f} moves a second: half acknowledged in {cuts[49]:.1f} ms, "
        f"99% in {cuts[98]:.1f} ms, all in {1000 * max(tally.waits):.0f} ms; at most {most:.0f} MB"
    )


async def memory(database: str | None) -> None:
    """Each game has a new table and new sockets."""
    tally, numbers = Tally(), iter(range(GAMES_IN_ALL))

    async def keep_playing() -> None:
        for _ in numbers:
            await asyncio.gather(*(player.play() for player in await seat_players(http, [server.url], tally)))
            tally.games += 1
            tally.waits.clear()
            if tally.games % (GAMES_IN_ALL // 10) == 0:
                print(f"{tally.games:6,} games finished: {megabytes(server):.0f} MB", flush=True)

    with our_server(database) as server:
        async with client() as http, asyncio.timeout(MOST_SECONDS):
            await asyncio.gather(*(keep_playing() for _ in range(GAMES_AT_ONCE)))


async def bots(database: str | None) -> None:
    with our_server(database) as server:
        async with client() as http:
            print(await hard_bots.gaps_between_moves(http, server.url))


def main() -> None:
    runs = {run.__name__: run for run in (flat, steady, memory, bots)}
    parser = argparse.ArgumentParser(description="Put a server under load.")
    parser.add_argument("runs", nargs="*", help=f"any of {', '.join(runs)}; by default all")
    parser.add_argument("--database", help="an empty one to fill; by default a temporary SQLite file")
    wish = parser.parse_args()
    if set(wish.runs) - set(runs):
        parser.error(f"the runs are {', '.join(runs)}")
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 8192), most))
    gc.freeze()
    for name in wish.runs or runs:
        uvloop.run(runs[name](wish.database))


if __name__ == "__main__":
    main()
