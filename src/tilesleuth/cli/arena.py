"""``tilesleuth arena``"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer
from rich.table import Table
from rich.text import Text

from tilesleuth.arena import Match, Report, run
from tilesleuth.cli.long_runs import AsJson, Cluster, Fresh, Games, LongRun, Records, Rules, Seed, Workers
from tilesleuth.cli.output import new_console
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.text import printable
from tilesleuth.games import GAMES, LEVELS


def arena(
    game: Annotated[str, typer.Argument(help=f"{' or '.join(GAMES)}.")],
    bots: Annotated[
        list[str],
        typer.Argument(help=f"Each {', '.join(LEVELS)}, py:package.module:Class or 'cmd:program ...'."),
    ],
    games: Games = Match.games,
    seed: Seed = Match.seed,
    players: Annotated[
        int | None, typer.Option(help="Fewer than there are bots gives a round robin.")
    ] = None,
    rules: Rules = Match.rules,
    records: Records = None,
    plot: Annotated[Path | None, typer.Option(help="A .png, .svg or .pdf file for a chart.")] = None,
    timeout: Annotated[float, typer.Option(help="Seconds for an outside bot's move.")] = Match.timeout,
    bot_output: Annotated[
        bool, typer.Option("--bot-output", help="Show what outside bots print, and their tracebacks.")
    ] = False,
    keep_bots: Annotated[
        bool,
        typer.Option(
            "--keep-bots", help="Start outside bots once for each worker, and give each game its own deal."
        ),
    ] = False,
    workers: Workers = None,
    cluster: Cluster = None,
    fresh: Fresh = False,
    as_json: AsJson = False,
) -> None:
    """Measure bots against each other, with every deal played from every seat."""
    match = Match(game, bots, games, seed, players, rules, timeout, bot_output, keep_bots)
    if plot is not None:
        from tilesleuth.arena.plot import plot as draw

        if plot.suffix not in (".png", ".svg", ".pdf") or not plot.parent.is_dir():
            raise TilesleuthError("--plot needs a .png, .svg or .pdf file in a folder that exists")
    long_run = LongRun(match, records, fresh)
    with long_run.resumable():
        with long_run.workers(workers, cluster) as executor:
            report = run(
                match,
                executor=executor,
                records=records,
                journal=long_run.journal,
                progress=long_run.progress,
            )
        print(json.dumps(asdict(report))) if as_json else _show(match, report)
        if plot is not None:
            draw(match, report, plot)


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
    if rated:
        console.print("\nThe share that each row's bot won of its games with each column's:")
        console.print(_pairwise(report))
    for bot in report.bots:
        if bot.counts:
            console.print(
                printable(
                    f"{bot.name} counted: {', '.join(f'{count:,} {name}' for name, count in bot.counts.items())}"
                )
            )
        for cause, count in list(bot.causes.items())[:5]:
            console.print(printable(f"{bot.name} forfeited {count}: {cause}"), style="red")
    console.print(f"tilesleuth {report.version}", style="dim")


def _pairwise(report: Report) -> Table:
    table = Table("", box=None, pad_edge=False)
    for number in range(1, len(report.bots) + 1):
        table.add_column(str(number), justify="right", no_wrap=True)
    for number, bot in enumerate(report.bots, 1):
        table.add_row(
            Text(f"{number} {printable(bot.name)}"),
            *("-" if share is None else f"{share:.1%}" for share in bot.against),
        )
    return table
