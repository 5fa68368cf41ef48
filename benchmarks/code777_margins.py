"""The time and the margins of ``code777.analyse`` at the default effort, and how often the margins hold.

Positions come from games of ``master`` against itself. In each, one of the best five moves is also judged by playouts
to the end of the game, which need no value network. Those have a margin of their own, so the two results count as
agreeing if they are within the square root of the sum of the squared margins.
"""

import argparse
import random
import time
from collections.abc import Iterator
from itertools import count, islice
from math import hypot

import numpy as np

from tilesleuth import code777
from tilesleuth.code777.engine.search import search
from tilesleuth.core.analysis import Request

SEED = 5_000_000  # tuning used no seed from here on
GAMES = [("standard", 4), ("quick", 2), ("standard", 3), ("advanced", 5), ("standard", 4), ("standard", 2)]
SHARE = 0.025


def positions(seed: int) -> Iterator[code777.View]:
    rng = random.Random(seed)
    for number in count():
        rules, players = GAMES[number % len(GAMES)]
        game, bot = code777.Game(players, rules, seed + number), code777.bot("master", number)
        while not game.over:
            view = game.view(game.to_move)
            if rng.random() < SHARE:
                yield view
            game.play(bot.choose(view))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.code777_margins", description=__doc__)
    parser.add_argument("--positions", type=int, default=80)
    parser.add_argument("--effort", type=int, default=400, help="for the playouts to the end")
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    code777.analyse(code777.Game(seed=0).view(0), effort=1)

    rng, seconds, margins, errors, their_margins = random.Random(options.seed), [], [], [], []
    for number, view in enumerate(islice(positions(options.seed), options.positions)):
        start = time.process_time()
        best = code777.analyse(view, seed=2 * number).moves[:5]
        seconds.append(time.process_time() - start)
        margins += [value.margin for value in best]
        value = rng.choice(best)
        request = Request(view.seat, (value.move,), options.effort, 2 * number + 1)
        (reference,) = search(view, request, to_the_end=True).moves
        errors.append((value.win - reference.win) / hypot(value.margin, reference.margin))
        their_margins.append(reference.margin)

    print(
        f"An analysis takes {np.mean(seconds):.2f} s of CPU time on average, and at most {max(seconds):.2f} s."
    )
    median, high = 100 * np.quantile(margins, [0.5, 0.9])
    print(
        f"The median margin of the best five moves is {median:.1f} points. Nine in ten are under {high:.1f}."
    )
    print(f"The median margin of the playouts to the end is {100 * np.median(their_margins):.1f} points.")
    print(f"{np.sum(np.abs(errors) <= 1)} of {len(errors)} results agree with those playouts.")
    spread = 1.96 * np.sqrt(np.mean(np.square(errors)))
    print(f"The differences are {spread:.2f} times as large as the margins imply, by their root mean square.")


if __name__ == "__main__":
    main()
