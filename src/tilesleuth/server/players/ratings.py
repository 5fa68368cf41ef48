"""How a result changes ratings. It does no I/O. docs/players.md gives the method."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from openskill.models import BradleyTerryFull

from tilesleuth.server.tables.members import Difficulty

PROVISIONAL_GAMES = 10
"""A rating is provisional until it rests on so many."""

BOT_RATINGS: dict[str, dict[Difficulty, float]] = {
    "davinci": {"easy": 1226, "medium": 1376, "tricky": 1608, "hard": 1790},
    "code777": {"easy": 1349, "medium": 1504, "tricky": 1532, "hard": 1615},
}
"""From ``tilesleuth arena GAME novice baseline expert master --players 2 --games 3000 --seed 1``."""


class Rating(NamedTuple):
    """On the Elo scale, where 400 points stand for odds of ten to one. The defaults are a newcomer's."""

    mean: float = 1500.0
    deviation: float = 250.0
    games: int = 0

    @classmethod
    def fixed(cls, mean: float) -> "Rating":
        """That of a bot or a puzzle, which is taken as known."""
        return cls(mean, 0.0, PROVISIONAL_GAMES)

    @property
    def is_provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


_MODEL = BradleyTerryFull(
    beta=400 / math.log(10) / math.sqrt(2),  # This makes the scale Elo's, as the arena's is.
    tau=8.0,  # Each game adds this much doubt, so that a rating never stops following its player.
)


def after_game(before: Sequence[Rating], places: Sequence[int]) -> list[Rating]:
    """Everyone's rating after a game of two or more, in which each is compared with each other by their places."""
    teams = [[_MODEL.rating(mu=rating.mean, sigma=rating.deviation)] for rating in before]
    rated = _MODEL.rate(teams, ranks=[float(place) for place in places])
    return [Rating(new.mu, new.sigma, old.games + 1) for old, (new,) in zip(before, rated, strict=True)]
