"""From results to shares, intervals and ratings."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import log, sqrt
from statistics import NormalDist, fmean

from tilesleuth.arena.match import Match
from tilesleuth.arena.playing import Result
from tilesleuth.core.version import full_version

Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Standing:
    name: str
    games: int
    wins: int
    forfeits: int
    share: float
    """The share of its games that it won."""
    interval: tuple[float, float]
    """The 95% confidence interval for `share`."""
    rating: float | None
    """Its rating on the Elo scale, around 1500. It is ``None`` unless the match is a round robin."""
    mean_ms: float
    slowest_ms: float
    causes: dict[str, int]
    """How many of its forfeits had each cause."""
    against: list[float | None] = field(default_factory=list)
    """For each of the match's bots, the share that this one won of the games in which both played."""
    counts: dict[str, int] = field(default_factory=dict)
    """The sums of what it has counted about itself, such as a language model's unreadable replies."""


@dataclass(frozen=True)
class Report:
    games: int
    draws: int
    bots: list[Standing]
    """The standings, in the order of the match's bots."""
    version: str = field(default_factory=full_version)


def interval(shares: Sequence[float]) -> tuple[float, float]:
    """The 95% confidence interval for a bot's share of wins, given its share in each deal.

    The games of one deal are not independent, but deals are. So this is Wilson's interval for the number of
    independent games that would give the same variance. One made-up deal of the widest spread is added to the
    variance, which keeps a small or uniform sample from looking certain.
    """
    deals, mean = len(shares), fmean(shares)
    size: float = deals
    if deals > 1 and 0 < mean < 1:
        variance = (sum((share - mean) ** 2 for share in shares) + 0.25) / (deals * (deals - 1))
        size = max(deals, mean * (1 - mean) / variance)
    centre, half = mean + Z**2 / (2 * size), Z * sqrt(mean * (1 - mean) / size + Z**2 / (4 * size**2))
    scale = 1 + Z**2 / size
    return max(0.0, min(mean, (centre - half) / scale)), min(1.0, max(mean, (centre + half) / scale))


def ratings(bots: int, results: Sequence[Result]) -> list[float]:
    """Each bot's rating on the Elo scale, around 1500.

    It fits Luce's choice model, in which a win is a choice of one bot from those at the table. For two players that
    is the Bradley-Terry model.
    """
    import choix  # it loads SciPy

    wins = [
        (r.credited, tuple(bot for bot in r.bots if bot != r.credited))
        for r in results
        if r.credited is not None
    ]
    return [
        1500 + 400 / log(10) * float(skill) for skill in choix.ilsr_top1(bots, wins, alpha=0.1, max_iter=1000)
    ]


def report(match: Match, results: Sequence[Result]) -> Report:
    rated = ratings(len(match.bots), results) if len(match.bots) > match.seats else None
    standings = []
    for index, name in enumerate(match.bots):
        played = [(result, result.bots.index(index)) for result in results if index in result.bots]
        won = Counter(result.deal for result, _ in played if result.credited == index)
        shares = (
            [float(result.credited == index) for result, _ in played]  # Each game has a deal of its own.
            if match.keep_bots
            else [won[deal] * match.deals / len(played) for deal in range(match.deals)]
        )
        causes = Counter(filter(None, (result.forfeits[seat] for result, seat in played)))
        moves = sum(result.moves[seat] for result, seat in played)
        met = [
            [result.credited == index for result, _ in played if other in result.bots]
            for other in range(len(match.bots))
        ]
        counts: Counter[str] = Counter()
        for result, seat in played:
            counts.update(result.counts[seat] if result.counts else {})
        standing = Standing(
            name=name,
            games=len(played),
            wins=won.total(),
            forfeits=causes.total(),
            share=won.total() / len(played),
            interval=interval(shares),
            rating=rated[index] if rated else None,
            mean_ms=1000 * sum(result.seconds[seat] for result, seat in played) / max(1, moves),
            slowest_ms=1000 * max(result.slowest[seat] for result, seat in played),
            causes=dict(causes.most_common()),
            against=[None if other == index else fmean(wins) for other, wins in enumerate(met)],
            counts=dict(counts),
        )
        standings.append(standing)
    return Report(len(results), sum(result.winner is None for result in results), standings)
