"""How long pairing a large tournament takes: python -m benchmarks.swiss"""

import random
import time
from collections.abc import Iterator

from tilesleuth.server.tournaments import swiss

PLAYERS, ROUNDS = 500, 9


def rounds_of(
    players: int, most: int, rounds: int, rng: random.Random
) -> Iterator[tuple[list[swiss.Entrant], list[list[int]], swiss.Pairing]]:
    """A tournament with random results. For each round it gives what was paired, the earlier tables and the pairing."""
    entrants, earlier = [swiss.Entrant(number) for number in range(players)], []
    for _ in range(rounds):
        pairing = swiss.pair(entrants, earlier, most, rng)
        yield list(entrants), list(earlier), pairing
        earlier += pairing.tables
        for table in pairing.tables:
            for beaten, number in enumerate(rng.sample(table, len(table))):
                old = entrants[number]
                entrants[number] = old._replace(
                    points=old.points + beaten / (len(table) - 1), games=old.games + 1
                )
        if pairing.bye is not None:
            old = entrants[pairing.bye]
            entrants[pairing.bye] = old._replace(points=old.points + 1, byes=old.byes + 1)


if __name__ == "__main__":
    for most in 2, 3, 4, 5:
        slowest, repeats, start = 0.0, 0, time.perf_counter()
        for _, earlier, pairing in rounds_of(PLAYERS, most, ROUNDS, random.Random(most)):
            slowest = max(slowest, time.perf_counter() - start)
            repeats += sum(len(set(table) & set(old)) > 1 for table in pairing.tables for old in earlier)
            start = time.perf_counter()
        print(
            f"{PLAYERS} players, tables of {most}: the slowest round took {slowest:.2f} s; {repeats} repeats"
        )
