"""How long a table's coach takes while others keep the workers of a real ``tilesleuth serve`` busy.

Other addresses are stated in ``X-Forwarded-For``, which the server believes from its own machine.
"""

import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

import httpx
import psutil

from benchmarks.load.processes import UNLIMITED, ServerProcess
from tilesleuth import davinci

FAULTS = Path(__file__).parents[1] / "tests" / "cases" / "faults"
Asking = Callable[[], Awaitable[httpx.Response]]


def finished_game() -> str:
    game, bot = davinci.Game(4, seed=1), davinci.bot("novice", 1)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    return game.record()


async def coach_of_a_new_table(http: httpx.AsyncClient) -> Asking:
    wish = {"game": "davinci", "bots": ["easy"], "start": True}
    seat = (await http.post("/api/tables", json=wish)).raise_for_status().json()
    headers = {"Authorization": f"Bearer {seat['token']}"}
    return partial(http.get, f"/api/tables/{seat['code']}/coach?hint=true", headers=headers)


async def seconds(ask: Asking) -> float:
    return (await ask()).raise_for_status().elapsed.total_seconds()


async def sample(ask: Asking, duration: float = 6) -> str:
    times, end = [], time.monotonic() + duration
    while time.monotonic() < end:
        times.append(await seconds(ask))
        await asyncio.sleep(0.1)
    return (
        f"median {1000 * statistics.median(times):.0f} ms, slowest {1000 * max(times):.0f} ms of {len(times)}"
    )


@asynccontextmanager
async def again_and_again(ask: Asking, callers: int) -> AsyncIterator[None]:
    async def keep_asking() -> None:
        while True:
            await ask()

    tasks = [asyncio.create_task(keep_asking()) for _ in range(callers)]
    yield
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)


async def until_none(http: httpx.AsyncClient, *states: str) -> float:
    """Seconds until no worker is in one of these states."""
    start, lines = time.monotonic(), [f'tilesleuth_workers{{state="{state}"}} 0' for state in states]
    while not all(map((await http.get("/metrics")).text.__contains__, lines)):
        await asyncio.sleep(0.05)
    return time.monotonic() - start


def memory(server: ServerProcess) -> str:
    """Where the system can tell, libraries that processes share are counted once."""
    parent = psutil.Process(server.process.pid)
    readings = [process.memory_full_info() for process in [parent, *parent.children()]]
    return " + ".join(f"{getattr(reading, 'pss', reading.rss) / 1e6:.0f}" for reading in readings) + " MB"


async def measure(server: ServerProcess) -> None:
    limits = httpx.Limits(max_keepalive_connections=0)
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=600, limits=limits) as http:

        def study(route: str, record: str, address: str) -> Asking:
            headers = {"X-Forwarded-For": address}
            return partial(http.post, f"/api/study/{route}", json={"record": record}, headers=headers)

        costly = study("companion", (FAULTS / "costly-reasons.tiles").read_text(), "192.0.2.1")
        too_long = study("review", (FAULTS / "many-wrong-calls.tiles").read_text(), "192.0.2.1")
        review = study("review", finished_game(), "192.0.2.1")
        modest = study("companion", davinci.Game(seed=1).record(0), "192.0.2.2")
        coach = await coach_of_a_new_table(http)
        print(f"the coach, asked as the server starts: {await seconds(coach):.1f} s")
        await seconds(review)
        await until_none(http, "starting", "busy")
        print(f"the server and its workers, at rest: {memory(server)}")
        print(f"the coach, alone: {await sample(coach, 2)}")
        print(f"a costly companion request, alone: {await seconds(costly):.1f} s")
        print(f"a review that is too long is refused in {(await too_long()).elapsed.total_seconds():.2f} s")
        classroom = [await coach_of_a_new_table(http) for _ in range(40)]
        async with again_and_again(costly, 1):
            print(f"the coach, beside that request: {await sample(coach)}")
        async with again_and_again(costly, 20), again_and_again(review, 20):
            print(f"the coach, beside 20 of those and 20 reviews: {await sample(coach)}")
            print(
                f"the last of 40 tables' coaches: {max(await asyncio.gather(*map(seconds, classroom))):.1f} s"
            )
            print(f"another address's companion: {await sample(modest, 10)}")
            print(f"the server and its workers, busy: {memory(server)}")
        print(f"their callers leave, and no worker is busy after {await until_none(http, 'busy'):.1f} s")
        await until_none(http, "starting")
        running = asyncio.gather(costly(), review(), return_exceptions=True)
        await asyncio.sleep(0.3)
        start = time.monotonic()
        server.process.terminate()
        status = await asyncio.to_thread(server.process.wait)
        print(f"a stop during such work: {time.monotonic() - start:.1f} s, with status {status}")
        await running
    print(f"load {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as folder,
        ServerProcess(Path(folder) / "games.sqlite3", "--pace", "0", *UNLIMITED) as served,
    ):
        asyncio.run(measure(served))
