"""The first table of docs/bots.md: ``master`` against those who exploit it, and against the first release's ``master``.

python -m benchmarks.targets [--rows 1 2 ...] [--seed S] [--workers N] [--share FRACTION]

The first release is unpacked from this repository's history, and plays as a ``cmd:`` bot in processes of its own.
"""

import argparse
import io
import multiprocessing
import shlex
import subprocess
import sys
import tarfile
from concurrent.futures import Executor, ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from benchmarks import rivals
from tilesleuth.arena import Match, run
from tilesleuth.exploit import measure
from tilesleuth.games import GAMES

RELEASE = "9cae45b"
SEED = 2027  # tuning used other seeds
READER, RELEASED = "exploit --policy ", "the first release's master"


class Row(NamedTuple):
    game: str
    rules: str
    players: int
    bot: str
    rival: str
    games: int = 2000


ROWS = [
    Row("davinci", "standard", 2, READER + "search", "master", 500),
    Row("davinci", "standard", 2, READER + "trained", "master", 500),
    Row("davinci", "standard", 2, "master", RELEASED),
    Row("davinci", "standard", 2, "master", "baseline"),
    Row("davinci", "korean", 2, "master", RELEASED),
    Row("davinci", "standard", 4, "master", RELEASED),
    Row("code777", "standard", 4, "master", RELEASED),
    Row("code777", "quick", 2, "master", "expert"),
    Row("davinci", "standard", 2, "exploiter", RELEASED, 500),
]


def released_master() -> str:
    """The arena's name for the first release's ``master``, whose code is unpacked and compiled once."""
    folder = user_cache_path("tilesleuth") / f"release-{RELEASE}"
    start = f"import sys; sys.path.insert(0, {str(folder / 'src')!r}); import runpy; "
    command = [sys.executable, "-c", start + "runpy.run_module('tilesleuth', run_name='__main__')"]
    if not (ready := folder / "ready").exists():
        repository = Path(__file__).parents[1]
        archive = subprocess.run(
            ["git", "archive", RELEASE, "src"], cwd=repository, capture_output=True, check=True
        )
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        for game in GAMES:
            play = f"from tilesleuth.games import GAMES; GAMES[{game!r}].warm_up('master')"
            subprocess.run([sys.executable, "-c", start + play], check=True)
        ready.touch()
    return "cmd:" + shlex.join([*command, "bot", "master", "--seed", "1"])


def play(row: Row, games: int, seed: int, executor: Executor) -> str:
    """The row's cells from the number of games on."""
    if row.bot.startswith(READER):
        policy = row.bot.removeprefix(READER)
        found = measure(row.rival, games=games, seed=seed, rules=row.rules, policy=policy, executor=executor)
        played, share, (low, high), times = found.games, found.share, found.interval, ""
    else:
        rival = released_master() if row.rival == RELEASED else row.rival
        match = Match(
            row.game, [row.bot, *[rival] * (row.players - 1)], games, seed, rules=row.rules, timeout=60
        )
        report = run(match, executor=executor)
        if any(bot.forfeits for bot in report.bots):
            sys.exit(f"A bot forfeited in {row}, so the result would mean nothing.")
        bot = report.bots[0]
        played, share, (low, high) = bot.games, bot.share, bot.interval
        times = f"{bot.mean_ms:.1f}, {bot.slowest_ms:.0f}"
    return f"{played:,} | {share:.1%} | {100 * low:.1f} to {100 * high:.1f} | {times}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument(
        "--rows", type=int, nargs="+", choices=range(1, len(ROWS) + 1), help="only these rows"
    )
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--workers", type=int)
    parser.add_argument("--share", type=float, default=1, help="play only this fraction of the games")
    arguments = parser.parse_args()
    rivals.register()
    print("| Game | Players | Bot | Against | Games | Wins | 95% interval | ms a move, mean and most |")
    print("|---" * 8 + "|")
    with ProcessPoolExecutor(
        arguments.workers, multiprocessing.get_context("spawn"), rivals.register
    ) as pool:
        for row in [ROWS[number - 1] for number in arguments.rows] if arguments.rows else ROWS:
            cells = play(row, round(row.games * arguments.share), arguments.seed, pool)
            names = (name if name == RELEASED else f"`{name}`" for name in (row.bot, row.rival))
            print(
                f"| {GAMES[row.game].title} `{row.rules}` | {row.players} | {' | '.join(names)} | {cells} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
