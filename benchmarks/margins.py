"""The time and the margins of a game's ``analyse``, and how often the margins hold.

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

from tilesleuth import code777, davinci
from tilesleuth.code777.engine.search import search
from tilesleuth.core.analysis import DEFAULT_EFFORT, Request
from tilesleuth.davinci.engine.evaluation import Estimate, Evaluator
from tilesleuth.davinci.engine.reading import shipped_reader
from tilesleuth.games import GAMES, GameView

SEED = 5_000_000  # tuning used no seed from here on
SETUPS = {
    "davinci": [*[("standard", 2)] * 4, ("korean", 2), ("standard", 3), ("standard", 2), ("standard", 4)],
    "code777": [*[("standard", 4)] * 2, ("quick", 2), ("standard", 3), ("advanced", 5), ("standard", 2)],
}
SHARE = 0.03
PLAYOUTS, REFERENCE_EFFORT = 400, 300
"""How much is played to the end, in Da Vinci Code and in Code 777."""
TO_THE_END = 1e12
"""A depth that no playout reaches."""


def positions(name: str, seed: int) -> Iterator[GameView]:
    """Views of a seat that has a choice, after the opening."""
    kind, rng, setups = GAMES[name], random.Random(seed), SETUPS[name]
    for number in count():
        rules, players = setups[number % len(setups)]
        game, bot = kind.game(players, rules, seed + number), kind.bot("master", number)
        while not game.over:
            view = game.view(game.to_move)
            if len(view.legal_moves) > 1 and view.phase not in ("take", "arrange") and rng.random() < SHARE:
                yield view
            game.play(bot.choose(view))


def played_to_the_end(view: GameView, move: davinci.Move | code777.Move, seed: int) -> Estimate:
    if isinstance(view, code777.View):
        (value,) = search(view, Request(view.seat, (move,), REFERENCE_EFFORT, seed), to_the_end=True).moves
        return Estimate(value.win, value.margin)
    evaluator = Evaluator(shipped_reader().read(view), view, TO_THE_END, seed)
    evaluator.read([move])
    return evaluator.evaluate(move, PLAYOUTS * TO_THE_END)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.margins", description=__doc__)
    parser.add_argument("--game", choices=SETUPS, required=True)
    parser.add_argument("--positions", type=int, default=80)
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    analyse = GAMES[options.game].analyse
    analyse(next(positions(options.game, 0)), effort=1)

    rng, seconds, margins, errors, their_margins = random.Random(options.seed), [], [], [], []
    for number, view in enumerate(islice(positions(options.game, options.seed), options.positions)):
        start = time.process_time()
        best = analyse(view, effort=options.effort, seed=2 * number).moves[:5]
        seconds.append(time.process_time() - start)
        margins += [value.margin for value in best]
        value = rng.choice(best)
        reference = played_to_the_end(view, value.move, 2 * number + 1)
        errors.append((value.win - reference.win) / hypot(value.margin, reference.margin))
        their_margins.append(reference.margin)

    print(f"An analysis takes {np.mean(seconds):.2f} s of CPU on average, and at most {max(seconds):.2f} s.")
    median, high = 100 * np.quantile(margins, [0.5, 0.9])
    print(f"The best five moves' median margin is {median:.1f} points. Nine in ten are under {high:.1f}.")
    print(f"The median margin of the playouts to the end is {100 * np.median(their_margins):.1f} points.")
    print(f"{np.sum(np.abs(errors) <= 1)} of {len(errors)} results agree with those playouts.")
    spread = 1.96 * np.sqrt(np.mean(np.square(errors)))
    print(f"The differences are {spread:.2f} times as large as the margins imply, by their root mean square.")


if __name__ == "__main__":
    main()
