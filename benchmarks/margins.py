"""The time and the margins of a game's ``analyse``, and how often the margins hold.

Positions come from games of ``master`` against itself. In each, two of the best five moves are also judged by playouts
to the end of the game, which need no value network. The difference between the two moves is checked against their own
margins. The first move's chance is checked against the position's margin, which also covers the error that they share.
Those playouts have margins too, so two results agree if they are within the root of the sum of all the squared margins.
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
from tilesleuth.davinci.engine.evaluation import Evaluator
from tilesleuth.davinci.engine.reading import shipped_reader
from tilesleuth.games import GAMES, GameView

SEED = 5_000_000  # tuning used no seed from here on
SETUPS = {
    "davinci": [*[("standard", 2)] * 4, ("korean", 2), ("standard", 3), ("standard", 2), ("standard", 4)],
    "code777": [*[("standard", 4)] * 2, ("quick", 2), ("standard", 3), ("advanced", 5), ("standard", 2)],
}
SHARE = 0.03
PLAYOUTS, REFERENCE_EFFORT = 600, 300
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


def played_to_the_end(view: GameView, move: davinci.Move | code777.Move, seed: int) -> tuple[float, float]:
    """The chance with this move, and its margin."""
    if isinstance(view, code777.View):
        (value,) = search(view, Request(view.seat, (move,), REFERENCE_EFFORT, seed), to_the_end=True).moves
        return value.win, value.margin
    evaluator = Evaluator(shipped_reader().read(view), view, TO_THE_END, seed)
    evaluator.read([move])
    return evaluator.evaluate(move, PLAYOUTS * TO_THE_END)[:2]


def agreement(what: str, errors: list[float]) -> str:
    """``errors`` are in units of their margins."""
    spread = 1.96 * np.sqrt(np.mean(np.square(errors)))
    return (
        f"{what}: {np.sum(np.abs(errors) <= 1)} of {len(errors)} agree with the playouts to the end. "
        f"By their root mean square, the errors are {spread:.2f} times as large as the margins imply."
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.margins", description=__doc__)
    parser.add_argument("--game", choices=SETUPS, required=True)
    parser.add_argument("--positions", type=int, default=60)
    parser.add_argument("--effort", type=int, default=DEFAULT_EFFORT)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    analyse = GAMES[options.game].analyse
    analyse(next(positions(options.game, 0)), effort=1)

    rng, seconds, margins, full_margins = random.Random(options.seed), [], [], []
    gap_errors, chance_errors = [], []
    for number, view in enumerate(islice(positions(options.game, options.seed), options.positions)):
        start = time.process_time()
        found = analyse(view, effort=options.effort, seed=2 * number)
        seconds.append(time.process_time() - start)
        margins += [value.margin for value in found.moves[:5]]
        full_margins.append(found.margin)
        if len(found.moves) < 2:
            continue
        one, other = rng.sample(found.moves[:5], 2)
        (win, margin), (other_win, other_margin) = (
            played_to_the_end(view, value.move, 2 * number + 1) for value in (one, other)
        )
        gap_error = (one.win - other.win) - (win - other_win)
        gap_errors.append(gap_error / hypot(one.margin, other.margin, margin, other_margin))
        chance_errors.append((one.win - win) / hypot(max(found.margin, one.margin), margin))

    print(f"An analysis takes {np.mean(seconds):.2f} s of CPU on average, and at most {max(seconds):.2f} s.")
    for whose, values in ("The best five moves'", margins), ("The positions'", full_margins):
        median, high = 100 * np.quantile(values, [0.5, 0.9])
        print(f"{whose} median margin is {median:.1f} points. Nine in ten are under {high:.1f}.")
    print(agreement("Differences between two moves", gap_errors))
    print(agreement("Chances of winning", chance_errors))


if __name__ == "__main__":
    main()
