"""Players who do what docs/api.md says: random legal moves, each sent again until it is answered."""

import asyncio
import itertools
import random
import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import httpx
import orjson
from picows import WSError

from benchmarks.load.line import Line

PAUSE = 0.1
"""Seconds before connecting or sending again."""
_ids = itertools.count()


@dataclass
class Tally:
    waits: list[float] = field(default_factory=list)
    """From each move's first sending to its acknowledgement."""
    games: int = 0
    resent: int = 0


class Player:
    """One seat, which connects to each of ``urls`` in turn. ``think`` is the mean seconds before each move."""

    def __init__(self, urls: Sequence[str], seat: dict[str, Any], tally: Tally, think: float = 0) -> None:
        self.code, self.token = seat["code"], seat["token"]
        self.acknowledged: list[str] = []
        self.shown: list[str] = []
        """The lines of the record that this seat has been sent."""
        self._urls, self._tally, self._think = urls, tally, think
        self._rng = random.Random(self.token)
        self._state: dict[str, Any] = {}
        self._unanswered: dict[str, Any] | None = None
        self._sent = 0.0
        self._rematch = self._busy = self._done = False

    @property
    def seat(self) -> int:
        return self._state["you"]

    async def play(self, rematch: bool = False) -> None:
        """Until the game is over, or with ``rematch`` until cancelled. The host starts it."""
        self._rematch = rematch
        for url in itertools.cycle(self._urls):
            self._line = Line(self._receive)
            try:
                with suppress(OSError, WSError):
                    await self._line.open(f"{url}/api/tables/{self.code}/socket")
                    self._line.send(orjson.dumps({"type": "hello", "token": self.token}))
                    self._resend()
                    await self._line.closed
            finally:
                self._line.close()
            if self._done:
                return
            await asyncio.sleep(PAUSE)

    def _resend(self) -> None:
        if self._unanswered:
            self._tally.resent += 1
            self._line.send(orjson.dumps(self._unanswered))

    def _receive(self, data: bytes) -> None:
        message = orjson.loads(data)
        if message["type"] == "state":
            self._take_state(message)
        elif (error := message.get("error")) and error["code"] not in ("storage", "away"):
            raise AssertionError(f"{self._unanswered} at {self.code} was refused: {error}")
        elif error:
            asyncio.get_running_loop().call_later(PAUSE, self._resend)
        elif self._unanswered and message["id"] == self._unanswered["id"]:
            if move := self._unanswered.get("move"):
                self._tally.waits.append(time.perf_counter() - self._sent)
                self.acknowledged.append(move)
            self._unanswered, self._busy = None, False
        if self._state and not self._busy:
            self._go_on()

    def _take_state(self, state: dict[str, Any]) -> None:
        if state["number"] != self._state.get("number"):
            self.acknowledged, self.shown = [], []
        if log := state.get("log"):
            lines = [event["line"] for event in log["events"]]
            again = self.shown[log["from"] :]
            assert lines[: len(again)] == again, f"{self.code} took back an event"
            self.shown[log["from"] :] = lines
        self._state = state

    def _go_on(self) -> None:
        state = self._state
        if state.get("legal"):
            move = {"type": "move", "move": self._rng.choice(state["legal"]), "step": state["step"]}
            self._busy = True
            if self._think:
                share = self._rng.uniform(0.5, 1.5)  # or tables that once shared a commit would stay in step
                asyncio.get_running_loop().call_later(share * self._think, self._send, move)
            else:
                self._send(move)
        elif state["status"] == "waiting" and state["you"] == state["host"]:
            if not state.get("rated") or all(seat["present"] for seat in state["seats"]):
                self._send({"type": "start"})
        elif state["status"] == "over" and not self._rematch:
            self._done = True
            self._line.close()
        elif state["status"] == "over" and not state["seats"][state["you"]]["rematch"]:
            self._send({"type": "rematch", "number": state["number"]})

    def _send(self, command: dict[str, Any]) -> None:
        command["id"] = f"move-{next(_ids)}"
        self._unanswered, self._busy, self._sent = command, True, time.perf_counter()
        self._line.send(orjson.dumps(command))


async def _post(
    http: httpx.AsyncClient, urls: Sequence[str], path: str, body: object, token: str | None = None
) -> dict[str, Any]:
    for url in itertools.cycle(urls):
        with suppress(httpx.TransportError):
            response = await http.post(
                url + path, json=body, headers={"Authorization": f"Bearer {token}"} if token else {}
            )
            if response.status_code != 503:
                return response.raise_for_status().json()
        await asyncio.sleep(PAUSE)
    raise ValueError("no server")


async def seat_players(
    http: httpx.AsyncClient,
    urls: Sequence[str],
    tally: Tally,
    people: int = 2,
    think: float = 0,
    player: type[Player] = Player,
    tokens: Sequence[str | None] = (None,) * 5,
    **wish: object,
) -> list[Player]:
    """A new table. Each of its people turns to another of the servers first, and shows their one of ``tokens``."""
    orders = [[*urls[seat % len(urls) :], *urls[: seat % len(urls)]] for seat in range(people)]
    seats = [await _post(http, orders[0], "/api/tables", {"game": "davinci"} | wish, tokens[0])]
    seats += [
        await _post(
            http, order, f"/api/tables/{seats[0]['code']}/seats", {"token": secrets.token_hex(16)}, token
        )
        for order, token in zip(orders[1:], tokens[1:], strict=False)
    ]
    return [player(order, seat, tally, think) for order, seat in zip(orders, seats, strict=True)]
