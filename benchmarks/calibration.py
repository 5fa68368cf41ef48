"""How well a game's ``analyse`` foretells the winner when ``master`` plays against itself.

Positions are picked at random, each for a random seat that is still in. The predictions are sorted into tenths, and
each tenth is compared with how often those seats won. They are also compared with a predictor that only counts each
seat's hidden tiles (Da Vinci Code) or points (Code 777).
"""

import argparse
import multiprocessing
import random
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from tilesleuth import code777
from tilesleuth.core.arrays import Floats, Ints
from tilesleuth.games import GAMES, GameView

SEED = 4_000_000  # tuning used no seed from here on
IMAGES = Path(__file__).parents[1] / "docs" / "images"
Count = tuple[int, ...]


class Prediction(NamedTuple):
    win: float
    count: Count
    has_won: bool


class PlayedGame(NamedTuple):
    predictions: list[Prediction]
    seen: Counter[Count]
    """How often each count came up, over all positions and seats."""
    won: Counter[Count]
    """How often it came up for the winner."""


class Tenth(NamedTuple):
    predicted: float
    won: float
    margin: float
    """The half-width of a 95% interval for the difference between the two."""


def count_of(view: GameView, seat: int) -> Count:
    """The seat's points or hidden tiles, and then those of the others in rising order."""
    if isinstance(view, code777.View):
        counts = list(view.scores)
    else:
        counts = [sum(not slot.face_up for slot in row) for row in view.rows]
    return (counts.pop(seat), *sorted(counts))


def play(options: argparse.Namespace, seed: int) -> PlayedGame:
    """Play one game. Whether a position is picked does not depend on how the game goes on."""
    kind, rng = GAMES[options.game], random.Random(f"picks {seed}")
    game, bot = kind.game(options.players, options.rules, seed), kind.bot("master", rng.getrandbits(32))
    predicted, counts = [], []
    while not game.over:
        view = game.view(game.to_move)
        counts += [(seat, count_of(view, seat)) for seat in game.still_in]
        if rng.random() < options.share:
            seat = rng.choice(game.still_in)
            found = kind.analyse(game.view(seat), (), effort=options.effort, seed=rng.getrandbits(32))
            predicted.append((seat, found.win, count_of(view, seat)))
        game.play(bot.choose(view))
    return PlayedGame(
        [Prediction(win, count, seat == game.winner) for seat, win, count in predicted],
        Counter(count for _, count in counts),
        Counter(count for seat, count in counts if seat == game.winner),
    )


def by_counting(games: list[PlayedGame], players: int) -> Floats:
    """For each prediction, how often a seat with that count won in all the other games."""
    seen, won = Counter(), Counter()
    for game in games:
        seen.update(game.seen)
        won.update(game.won)
    return np.array(
        [
            (won[count] - game.won[count] + 1) / (seen[count] - game.seen[count] + players)
            for game in games
            for _, count, _ in game.predictions
        ]
    )


def margin_of_mean(values: Floats, game_numbers: Ints) -> float:
    """The half-width of a 95% interval, if games are independent but the values from one game are not."""
    by_game = np.bincount(game_numbers, values - values.mean())
    return 1.96 * float(np.sqrt(np.sum(by_game**2))) / len(values)


def tenths(predicted: Floats, won: Floats, game_numbers: Ints) -> list[Tenth]:
    return [
        Tenth(predicted[at].mean(), won[at].mean(), margin_of_mean((won - predicted)[at], game_numbers[at]))
        for at in np.array_split(np.argsort(predicted, kind="stable"), 10)
    ]


def plot(found: list[Tenth], title: str, path: Path) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter

    figure = Figure(figsize=(4.8, 4.8), dpi=120, layout="constrained")
    axes, (predicted, won, margins) = figure.subplots(), zip(*found, strict=True)
    axes.fill_between([0, 1], [-0.04, 0.96], [0.04, 1.04], color="0.9", label="within 4 points")
    axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
    label = "a tenth of the predictions, with its 95% interval"
    axes.errorbar(predicted, won, margins, fmt="o", markersize=4, capsize=3, color="#2a7866", label=label)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="Predicted chance of winning", ylabel="Games won", title=title)
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_formatter(PercentFormatter(1))
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="upper left", frameon=False, fontsize="small")
    figure.savefig(path)


def report(games: list[PlayedGame], options: argparse.Namespace) -> None:
    rows = [(number, *each) for number, game in enumerate(games) for each in game.predictions]
    if len(rows) < 10:
        raise SystemExit(f"Only {len(rows)} positions were picked. Give more --games or a higher --share.")
    game_numbers, predicted, won = (np.array([row[column] for row in rows]) for column in (0, 1, 3))
    found = tenths(predicted, 1.0 * won, game_numbers)
    print(f"{len(rows):,} predictions in {len(games):,} games, at effort {options.effort}")
    print("| Predicted | Won | Difference | 95% interval |\n|---|---|---|---|")
    for tenth in found:
        difference, margin = 100 * (tenth.won - tenth.predicted), 100 * tenth.margin
        print(f"| {tenth.predicted:.1%} | {tenth.won:.1%} | {difference:+.1f} | ± {margin:.1f} |")
    print(
        f"The largest difference is {max(100 * abs(each.won - each.predicted) for each in found):.1f} points."
    )
    ours, theirs = (predicted - won) ** 2, (by_counting(games, options.players) - won) ** 2
    print(
        f"Brier score, where lower is better: {ours.mean():.4f} by analysis and {theirs.mean():.4f} by counting. "
        f"The difference is {np.mean(theirs - ours):.4f} ± {margin_of_mean(theirs - ours, game_numbers):.4f}."
    )
    title = f"{GAMES[options.game].title}, {options.rules}, {options.players} players, {len(games):,} games"
    plot(found, title, options.plot)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.calibration", description=__doc__)
    parser.add_argument("--game", choices=GAMES, required=True)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--rules", default="standard")
    parser.add_argument("--players", type=int, help="by default, the game's usual number")
    parser.add_argument("--share", type=float, default=0.06, help="the share of positions that are analysed")
    parser.add_argument("--effort", type=int, default=5)
    parser.add_argument("--seed", type=int, default=SEED, help="that of the first game")
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--plot", type=Path, help="by default, docs/images/calibration-GAME.png")
    options = parser.parse_args()
    options.players = options.players or GAMES[options.game].usual_players
    options.plot = options.plot or IMAGES / f"calibration-{options.game}.png"

    start, seeds = time.monotonic(), range(options.seed, options.seed + options.games)
    with ProcessPoolExecutor(options.workers, multiprocessing.get_context("spawn")) as pool:
        report(list(pool.map(partial(play, options), seeds, chunksize=10)), options)
    print(f"That took {time.monotonic() - start:.0f} s. The plot is in {options.plot}.")


if __name__ == "__main__":
    main()
