"""Time a bot's first turn after an install: each on a new ``tilesleuth serve`` with an empty kernel cache.

A table is opened as soon as the server answers, and the bots take no pause. With ``--warm`` the usual cache is used.
"""

import argparse
import itertools
import json
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx
import psutil
from websockets.sync.client import connect

from benchmarks.load.processes import UNLIMITED, ServerProcess
from tilesleuth.games import GAMES
from tilesleuth.server.tables.members import BOT_LEVELS

LONGEST_WAIT = 600


def first_turn(http: httpx.Client, game: str, difficulty: str) -> float:
    """Seconds from opening a table until it has waited for its bot, and waits no longer."""
    start, has_waited, answered = time.perf_counter(), False, None
    seat = http.post("/api/tables", json={"game": game, "bots": [difficulty]}).raise_for_status().json()
    with connect(
        f"ws://{http.base_url.netloc.decode()}/api/tables/{seat['code']}/socket", proxy=None
    ) as line:
        line.send(json.dumps({"type": "hello", "token": seat["token"]}))
        line.send(json.dumps({"type": "start", "id": "start"}))
        while True:
            state = json.loads(line.recv(LONGEST_WAIT))
            if not state.get("position"):
                continue
            if 1 in state["position"]["waiting"]:
                has_waited = True
            elif has_waited:
                return time.perf_counter() - start
            elif state["legal"] and answered != state["step"]:
                answered = state["step"]
                move = {"move": state["legal"][-1], "step": answered}
                line.send(json.dumps({"type": "move", "id": f"move{answered}", **move}))


def measure(game: str, difficulty: str, folder: Path) -> str:
    start, slowest = time.perf_counter(), 0.0
    with ServerProcess(folder / "games.sqlite3", "--pace", "0", *UNLIMITED) as server:
        listening = time.perf_counter() - start
        with (
            httpx.Client(base_url=server.url, trust_env=False, timeout=60) as http,
            ThreadPoolExecutor() as pool,
        ):
            turn = pool.submit(first_turn, http, game, difficulty)
            while not turn.done():
                slowest = max(slowest, http.get("/healthz").raise_for_status().elapsed.total_seconds())
                time.sleep(0.05)
        start = time.perf_counter()
        server.process.terminate()
        status = server.process.wait()
        stopping = time.perf_counter() - start
    return (
        f"{game:8}{difficulty:7} first turn {turn.result():5.1f} s | start {listening:.1f} s, "
        f"slowest /healthz {1000 * slowest:.0f} ms, stop {stopping:.1f} s with status {status}, "
        f"load {psutil.getloadavg()[0]:.1f} on {os.cpu_count()} cores"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--warm", action="store_true")
    is_warm = parser.parse_args().warm
    for game, difficulty in itertools.product(GAMES, BOT_LEVELS):
        with tempfile.TemporaryDirectory() as folder:
            if is_warm:
                GAMES[game].warm_up(BOT_LEVELS[difficulty])
            else:
                os.environ["NUMBA_CACHE_DIR"] = folder
            print(measure(game, difficulty, Path(folder)), flush=True)
