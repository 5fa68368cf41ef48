"""Many tables of hard bots at once. It shows how long a person waits for a bot's move when the bots' queue is long."""

import asyncio
import statistics
import time
from typing import Any

import httpx

from benchmarks.load.players import Player, Tally, seat_players
from tilesleuth.games import GAMES

TABLES, SECONDS = 60, 40


class GapTimer(Player):
    """A player who also notes the time between any two changes to the table."""

    gaps: list[float]
    _changed: float | None = None

    def _take_state(self, state: dict[str, Any]) -> None:
        if state["version"] != self._state.get("version"):
            now = time.perf_counter()
            if self._changed is not None:
                self.gaps.append(now - self._changed)
            self._changed = now
        super()._take_state(state)


async def gaps_between_moves(http: httpx.AsyncClient, url: str) -> str:
    """Half of the tables play each game, with one person who moves at once and three hard bots."""
    gaps: list[float] = []
    GapTimer.gaps, games = gaps, list(GAMES) * (TABLES // len(GAMES))
    tables = [
        await seat_players(http, [url], Tally(), people=1, player=GapTimer, game=game, bots=["hard"] * 3)
        for game in games
    ]
    tasks = [asyncio.create_task(player.play(rematch=True)) for (player,) in tables]
    await asyncio.sleep(SECONDS)
    for task in tasks:
        task.cancel()
    cuts = statistics.quantiles(gaps, n=100)
    return f"{TABLES} tables: 99% of {len(gaps):,} gaps under {cuts[98]:.1f} s, all under {max(gaps):.1f} s"
