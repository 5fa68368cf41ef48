"""A match's games, seatings and batches. They depend only on its settings, never on the number of workers."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import ceil, comb

from tilesleuth.core.errors import RulesError, TilesleuthError
from tilesleuth.games import game_kind

MAX_GAMES = 10_000_000
BATCH = 50
"""The most games in one batch."""


def derive_seed(*parts: object) -> int:
    """A 64-bit seed made by hashing the parts. It is the same in every process."""
    return int.from_bytes(hashlib.sha256(repr(parts).encode()).digest()[:8])


@dataclass(frozen=True)
class Match:
    """Each of ``bots`` is a level, ``py:package.module:Class`` or ``cmd:program arguments``.

    ``games`` is rounded up to whole deals. A deal is played by every group of bots that fills the table,
    once from each seat. ``timeout`` is the seconds that an outside bot has for a move.
    With ``bot_output``, what outside bots write on standard error is passed on.
    With ``keep_bots``, a worker starts each outside bot once, and every game has a deal of its own.
    """

    game: str
    bots: Sequence[str]
    games: int = 1000
    seed: int = 0
    players: int | None = None
    rules: str = "standard"
    timeout: float = 5.0
    bot_output: bool = False
    keep_bots: bool = False

    def __post_init__(self) -> None:
        kind = game_kind(self.game)
        rules = kind.rules.parse(self.rules)
        if isinstance(self.bots, str) or not all(isinstance(name, str) for name in self.bots):
            raise TilesleuthError("bots are a list of names: a level, py:package.module:Class or cmd:program")
        if self.seats > len(self.bots) or len(self.bots) < 2:
            raise RulesError(
                f"name a bot for each of the {max(2, self.seats)} seats; the same one may stand twice"
            )
        if self.players is None and self.seats not in rules.PLAYERS:
            raise RulesError(
                f"{kind.title} cannot seat {self.seats} bots; give the players for a round robin"
            )
        rules.check_deal(self.seats)
        if not 1 <= self.games <= self.deals * self.games_a_deal <= MAX_GAMES:
            raise TilesleuthError(f"a match has 1 to {MAX_GAMES:,} games")
        if not 0 < self.timeout <= 86_400:
            raise TilesleuthError("the timeout must be above 0 seconds, and at most a day")
        for name, value in ("game", kind.name), ("rules", str(rules)), ("bots", tuple(self.bots)):
            object.__setattr__(self, name, value)

    @property
    def seats(self) -> int:
        return len(self.bots) if self.players is None else self.players

    @property
    def games_a_deal(self) -> int:
        return comb(len(self.bots), self.seats) * self.seats

    @property
    def deals(self) -> int:
        return ceil(self.games / self.games_a_deal)

    def batches(self) -> list[range]:
        """Split the games' numbers into batches, each of which one worker plays with newly started outside bots.

        A bot's state therefore never depends on which worker ran it. No batch has two games of the same deal, since
        a bot that remembered the first would know its opponents' tiles in the second.
        """
        step, total = self.games_a_deal, self.deals * self.games_a_deal
        span = step * max(1, min(BATCH, total // 12))
        starts = [start + within for start in range(0, total, span) for within in range(step)]
        return [range(start, min(total, start + span), step) for start in starts]

    def deal_seed(self, number: int, deal: int) -> int:
        """The seed of a game's tiles. A bot that is kept could remember them, so then no two games share one."""
        return derive_seed(self.seed, "deal", deal, *([number] if self.keep_bots else []))

    def seatings(self, games: range) -> Iterator[tuple[int, int, tuple[int, ...]]]:
        """For each game: its number, its deal, and which bot sits in each seat."""
        groups = list(combinations(range(len(self.bots)), self.seats))
        for number in games:
            deal, within = divmod(number, self.games_a_deal)
            group, turn = divmod(within, self.seats)
            order = list(groups[group])
            # Who follows whom matters too.
            random.Random(derive_seed(self.seed, "order", deal, group)).shuffle(order)
            yield number, deal, (*order[turn:], *order[:turn])
