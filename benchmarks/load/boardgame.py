"""The peer: boardgame.io from npm, and players who speak its socket.io messages."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import orjson

from benchmarks.load.line import Line
from benchmarks.load.players import Tally

PEER = Path(__file__).parent / "peer"
EVENT = b"42/count,"


@contextmanager
def server() -> Iterator[str]:
    if not (PEER / "node_modules").exists():
        subprocess.run(["npm", "ci", "--no-audit", "--no-fund"], cwd=PEER, check=True, capture_output=True)
    environment = os.environ | {"NODE_ENV": "production"}
    with subprocess.Popen(
        ["node", "server.js"], cwd=PEER, env=environment, stdout=subprocess.PIPE
    ) as process:
        try:
            yield f"http://127.0.0.1:{int(process.stdout.readline())}"
        finally:
            process.kill()


class Player:
    """Its move is acknowledged by the next state."""

    def __init__(self, url: str, match: str, seat: int, tally: Tally) -> None:
        self._url, self._match, self._seat, self._tally = url, match, str(seat), tally
        self._answered, self._sent = -1, 0.0

    async def play(self) -> None:
        self._line = Line(self._receive)
        try:
            await self._line.open(f"{self._url}/socket.io/?EIO=4&transport=websocket")
            await self._line.closed
            raise ConnectionError("boardgame.io hung up")
        finally:
            self._line.close()

    def _emit(self, *event: object) -> None:
        self._line.send(EVENT + orjson.dumps(event))

    def _receive(self, data: bytes) -> None:
        if data.startswith(EVENT):
            name, _, content, *_ = orjson.loads(data[len(EVENT) :])
            if name in ("sync", "update"):
                self._take_state(content["state"] if name == "sync" else content)
        elif data.startswith(b"0"):
            self._line.send(b"40/count,")
        elif data.startswith(b"40"):
            self._emit("sync", self._match, self._seat, None, 2)
        elif data == b"2":
            self._line.send(b"3")

    def _take_state(self, state: dict) -> None:
        if state["_stateID"] <= self._answered:
            return
        if self._sent:
            self._tally.waits.append(time.perf_counter() - self._sent)
        self._answered, self._sent = state["_stateID"], 0.0
        if state["ctx"]["currentPlayer"] == self._seat:
            action = {"type": "MAKE_MOVE", "payload": {"type": "add", "args": [], "playerID": self._seat}}
            self._sent = time.perf_counter()
            self._emit("update", action, state["_stateID"], self._match, self._seat)
