"""``tilesleuth arena``"""

import json
import signal
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from platformdirs import user_cache_path
from rich.table import Table
from rich.text import Text

from tilesleuth import __version__
from tilesleuth.arena import Match, Report, run
from tilesleuth.arena.match import derive_seed
from tilesleuth.arena.outside import source_files
from tilesleuth.arena.workers import cluster_workers, local_workers
from tilesleuth.cli.output import complain, new_console, progress_bar
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import printable
from tilesleuth.games import GAMES, LEVELS


def arena(
    game: Annotated[str, typer.Argument(help=f"{' or '.join(GAMES)}.")],
    bots: Annotated[
        list[str],
        typer.Argument(help=f"Each {', '.join(LEVELS)}, py:package.module:Class or 'cmd:program ...'."),
    ],
    games: Annotated[int, typer.Option(help="Rounded up to whole deals.")] = Match.games,
    seed: Annotated[int, typer.Option(help="One seed gives one result.")] = Match.seed,
    players: Annotated[
        int | None, typer.Option(help="Fewer than there are bots gives a round robin.")
    ] = None,
    rules: Annotated[str, typer.Option(help="A preset, then any option=value.")] = Match.rules,
    records: Annotated[Path | None, typer.Option(help="A folder for every game's record.")] = None,
    plot: Annotated[Path | None, typer.Option(help="A .png, .svg or .pdf file for a chart.")] = None,
    timeout: Annotated[float, typer.Option(help="Seconds for an outside bot's move.")] = Match.timeout,
    bot_output: Annotated[
        bool, typer.Option("--bot-output", help="Show what outside bots print, and their tracebacks.")
    ] = False,
    workers: Annotated[int | None, typer.Option(min=1, max=1024, help="Default: one for each core.")] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run on.")
    ] = None,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Start again, and do not resume a stopped run.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Measure bots against each other, with every deal played from every seat."""
    match = Match(game, bots, games, seed, players, rules, timeout, bot_output)
    if plot is not None:
        from tilesleuth.arena.plot import plot as draw

        if plot.suffix not in (".png", ".svg", ".pdf") or not plot.parent.is_dir():
            raise TilesleuthError("--plot needs a .png, .svg or .pdf file in a folder that exists")
    sources = [(file, file.stat().st_mtime_ns) for name in bots for file in source_files(name)]
    key = derive_seed(__version__, str(Path.cwd()), str(records), match, sources)
    journal = user_cache_path("tilesleuth", appauthor=False) / "arena" / f"{key:016x}.jsonl"
    bar = progress_bar()
    task = bar.add_task("Playing", total=match.deals * match.games_a_deal)
    try:
        if fresh:
            journal.unlink(missing_ok=True)
        if journal.exists():
            complain(
                "Going on with a run that was stopped. If a bot's weights have changed since, use --fresh."
            )
        elif records and any(records.glob("*.tiles")):
            complain(
                f"{printable(str(records))} has records already. Those of this game and seed will be replaced."
            )
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        with cluster_workers(cluster) if cluster else local_workers(workers) as executor, bar:
            report = run(
                match,
                executor=executor,
                records=records,
                journal=journal,
                progress=lambda done: bar.update(task, completed=done),
            )
        print(json.dumps(asdict(report))) if as_json else _show(match, report)
        if plot is not None:
            draw(match, report, plot)
        journal.unlink(missing_ok=True)
    except KeyboardInterrupt:
        _say_what_is_kept(bar.tasks[0].completed)
        raise typer.Exit(130) from None
    except TilesleuthError:
        if bar.tasks[0].completed:
            _say_what_is_kept(bar.tasks[0].completed)
        raise
    except OSError as error:
        raise TilesleuthError(f"cannot write {error.filename}: {error.strerror}") from None


def _say_what_is_kept(games: float) -> None:
    complain(f"Stopped with {games:,.0f} games kept. The same command goes on from them.")


def _show(match: Match, report: Report) -> None:
    console, rated = new_console(), report.bots[0].rating is not None
    console.print(
        f"{GAMES[match.game].title}, {match.rules}, {match.seats} players, seed {match.seed}: "
        f"{report.games:,} games, {report.draws:,} drawn"
    )
    table = Table("Bot", box=None, pad_edge=False)
    table.columns[0].overflow = "fold"
    if not console.is_terminal:
        console.width = 80 + max(len(bot.name) for bot in report.bots)
    for heading in "Wins", "Share", "95% interval", *["Rating"] * rated, "Forfeits", "ms a move", "Slowest":
        table.add_column(heading, justify="right", no_wrap=True)
    for bot in report.bots:
        figures = [
            f"{bot.wins:,}",
            f"{bot.share:.1%}",
            f"{100 * bot.interval[0]:.1f} to {100 * bot.interval[1]:.1f}",
        ]
        figures += [f"{bot.rating:.0f}"] if bot.rating is not None else []
        table.add_row(
            Text(printable(bot.name)),
            *figures,
            str(bot.forfeits),
            f"{bot.mean_ms:.2f}",
            f"{bot.slowest_ms:.0f}",
        )
    console.print(table)
    for bot in report.bots:
        for cause, count in list(bot.causes.items())[:5]:
            console.print(printable(f"{bot.name} forfeited {count}: {cause}"), style="red")
