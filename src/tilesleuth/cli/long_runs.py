"""What the commands that play many games share: workers, a progress bar, and going on after a stop."""

import signal
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_cache_path

from tilesleuth import __version__
from tilesleuth.arena import Match
from tilesleuth.arena.match import derive_seed
from tilesleuth.arena.outside import source_files
from tilesleuth.arena.workers import cluster_workers, local_workers
from tilesleuth.cli.output import complain, progress_bar
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import printable

Games = Annotated[int, typer.Option(help="Rounded up to whole deals.")]
Seed = Annotated[int, typer.Option(help="One seed gives one result.")]
Rules = Annotated[str, typer.Option(help="A preset, then any option=value.")]
Records = Annotated[Path | None, typer.Option(help="A folder for every game's record.")]
Workers = Annotated[int | None, typer.Option(min=1, max=1024, help="Default: one for each core.")]
Cluster = Annotated[str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start again, and do not resume a stopped run.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]


class LongRun:
    """A match that is run from the command line."""

    def __init__(self, match: Match, records: Path | None, fresh: bool) -> None:
        sources = [(file, file.stat().st_mtime_ns) for name in match.bots for file in source_files(name)]
        key = derive_seed(__version__, str(Path.cwd()), str(records), match, sources)
        self.journal = user_cache_path("tilesleuth", appauthor=False) / "arena" / f"{key:016x}.jsonl"
        self._records, self._fresh, self._bar = records, fresh, progress_bar()
        self._task = self._bar.add_task("Playing", total=match.deals * match.games_a_deal)

    def progress(self, done: int) -> None:
        self._bar.update(self._task, completed=done)

    @contextmanager
    def workers(self, count: int | None, cluster: str | None) -> Iterator[Executor]:
        """An executor, with the progress bar on show for as long as it is open."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with cluster_workers(cluster) if cluster else local_workers(count) as executor, self._bar:
            yield executor

    @contextmanager
    def resumable(self) -> Iterator[None]:
        """Put this around both playing and reporting. Finished games are kept unless both succeed."""
        is_new = False
        try:
            is_new = self._begin()
            yield
            self.journal.unlink(missing_ok=True)
        except KeyboardInterrupt:
            self._say_what_is_kept()
            raise typer.Exit(130) from None
        except TilesleuthError:
            if self._bar.tasks[0].completed:
                self._say_what_is_kept()
            elif is_new:
                self.journal.unlink(missing_ok=True)
            raise
        except OSError as error:
            raise TilesleuthError(f"cannot write {error.filename}: {error.strerror}") from None

    def _begin(self) -> bool:
        """Say what is left of an earlier run. Returns whether this one starts from nothing."""
        if self._fresh:
            self.journal.unlink(missing_ok=True)
        if self.journal.exists():
            complain(
                "Going on with a run that was stopped. If a bot's weights have changed since, use --fresh."
            )
        elif self._records and any(self._records.glob("*.tiles")):
            folder = printable(str(self._records))
            complain(f"{folder} has records already. Those of this game and seed will be replaced.")
        return not self.journal.exists()

    def _say_what_is_kept(self) -> None:
        complain(
            f"Stopped with {self._bar.tasks[0].completed:,.0f} games kept. The same command goes on from them."
        )
