"""A picture of a match's result. Importing this needs the extra ``plot``."""

from pathlib import Path

from tilesleuth.arena.match import Match
from tilesleuth.arena.standings import Report
from tilesleuth.core.extras import need_extra

with need_extra("plot", "A plot"):
    from matplotlib.figure import Figure
    from matplotlib.ticker import PercentFormatter


def plot(match: Match, report: Report, path: Path) -> None:
    figure = Figure(figsize=(7, 1.4 + 0.45 * len(report.bots)), dpi=150, layout="constrained")
    axes, rows = figure.subplots(), range(len(report.bots))
    below = [bot.share - bot.interval[0] for bot in report.bots]
    above = [bot.interval[1] - bot.share for bot in report.bots]
    axes.barh(rows, [bot.share for bot in report.bots], 0.6, xerr=[below, above], capsize=4, color="#5aa897")
    axes.axvline(1 / match.seats, color="grey", linestyle=":")
    axes.set_yticks(rows, [bot.name[:40] for bot in report.bots], parse_math=False)
    axes.invert_yaxis()
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    axes.set_xlabel("Games won, with 95% intervals. The dotted line is an even share.")
    axes.set_title(f"{match.game}, {match.rules}, {match.seats} players, {report.games:,} games")
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(path)
