"""Whether exporting more games takes more memory: python -m benchmarks.export [GAMES]"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pyarrow.parquet

from tilesleuth import davinci

DIFFERENT = 500
"""So many games are played, and their records are repeated."""


def record(seed: int) -> str:
    game, bot = davinci.Game(seed=seed), davinci.bot("baseline", seed)
    while not game.over:
        game.play(bot.choose(game.view(game.to_move)))
    return game.record()


def export(text: str, games: int) -> int:
    """Prints what a new process takes for a folder of games. Returns its peak memory in kilobytes."""
    with tempfile.TemporaryDirectory() as folder:
        for number in range(games // DIFFERENT):
            Path(folder, f"{number}.tiles").write_text(text)
        table, start = Path(folder, "all.parquet"), time.perf_counter()
        process = subprocess.Popen([sys.executable, "-m", "tilesleuth", "export", folder, "-o", table])
        _, process.returncode, usage = os.wait4(process.pid, 0)
        rows, seconds = pyarrow.parquet.read_metadata(table).num_rows, time.perf_counter() - start
        print(
            f"{games:,} games: {rows:,} rows, {seconds:.0f} s, a peak of {usage.ru_maxrss / 1000:.0f} MB",
            flush=True,
        )
        return usage.ru_maxrss


if __name__ == "__main__":
    many = int(sys.argv[1]) if len(sys.argv) > 1 else 100_000
    records = "\n".join(map(record, range(DIFFERENT)))
    few = export(records, many // 20)
    print(f"Twenty times the games take {export(records, many) / few:.2f} times the memory.")
