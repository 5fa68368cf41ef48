"""Which of the waiting players sit down together. It does no I/O, and is handed the time."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

FIRST_REACH = 100
"""By how many points the ratings at a table may differ at once."""
REACH_A_SECOND = 30
"""How much that grows with each second that all of its players have waited."""


class Pool(NamedTuple):
    """What a player wants to play. Only those who want the same are paired."""

    game: str
    rules: str
    players: int


class Seek(NamedTuple):
    player: str
    pool: Pool
    rating: float
    since: float


def match(seeks: Iterable[Seek], now: float) -> list[list[Seek]]:
    """The tables that can be filled now, each with its pool's number of players. Nobody is at two."""
    pools: dict[Pool, dict[str, Seek]] = {}
    for seek in sorted(seeks, key=lambda one: one.since):
        pools.setdefault(seek.pool, {}).setdefault(seek.player, seek)
    tables: list[list[Seek]] = []
    seated: set[str] = set()
    for pool, by_player in pools.items():
        waiting = sorted(by_player.values(), key=lambda one: one.rating)
        while groups := list(
            _near_groups([one for one in waiting if one.player not in seated], pool.players, now)
        ):
            for group in groups:
                if seated.isdisjoint(one.player for one in group):
                    seated.update(one.player for one in group)
                    tables.append(group)
    return tables


def _near_groups(waiting: Sequence[Seek], size: int, now: float) -> Iterator[list[Seek]]:
    """The runs of neighbours by rating that are near enough. That of whoever has waited longest comes first."""
    runs = [list(waiting[start : start + size]) for start in range(len(waiting) - size + 1)]
    for run in sorted(runs, key=lambda run: (min(one.since for one in run), run[-1].rating - run[0].rating)):
        shortest_wait = max(0.0, now - max(one.since for one in run))
        if run[-1].rating - run[0].rating <= FIRST_REACH + REACH_A_SECOND * shortest_wait:
            yield run
