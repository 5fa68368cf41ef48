"""``tilesleuth review``"""

from typing import Annotated

import typer
from rich.table import Table

from tilesleuth.cli.files import AsJson, Files, answer_each, chosen_seat
from tilesleuth.cli.output import new_console, progress_bar
from tilesleuth.core.heat import percent
from tilesleuth.core.record import Record
from tilesleuth.core.text import plural, printable
from tilesleuth.study.review import REVIEW_LIMIT
from tilesleuth.study.review import review as review_record
from tilesleuth.study.review.report import Review, ReviewDecision

_VERDICTS = {
    "missed_certain": "'{best}' was certain.",
    "impossible": "It could not be right.",
    "bluff": "A bluff: you held that tile yourself.",
    "long_shot": "It had {chance}%, and '{best}' had {best_chance}%.",
    "costly_penalty": "Onlookers had {chance}% on it; '{best}' shows one that they had at {best_chance}% (estimate).",
    "too_early": "It had only {chance}%, so waiting was likely better (an estimate).",
}
_BLOCKS = "▁▂▃▄▅▆▇█"


def review(
    files: Files,
    seat: Annotated[str | None, typer.Option(help="Whose game: P1, P2, ...")] = None,
    as_json: AsJson = False,
) -> None:
    """Review one seat's decisions, by what that seat knew at the time."""

    def data(record: Record) -> Review:
        with progress_bar() as bar:
            task = bar.add_task("Reviewing", total=100)
            return review_record(
                record, chosen_seat(record, seat), lambda part: bar.update(task, completed=int(100 * part))
            )

    answer_each(files, as_json, data, lambda file, record: _show(file, data(record)), REVIEW_LIMIT)


def _comment(decision: ReviewDecision) -> str:
    chance, best_chance = (percent(p) if p else "0" for p in (decision["chance"], decision["best_chance"]))
    if decision["verdict"] != "fine":
        return _VERDICTS[decision["verdict"]].format(
            best=decision["best"], chance=chance, best_chance=best_chance
        )
    return (
        ""
        if decision["hit"] is None
        else f"It had {chance}%, and {'came off' if decision['hit'] else 'failed'}."
    )


def _show(file: str, found: Review) -> None:
    console, decisions = new_console(), found["decisions"]
    console.print(f"{printable(file)}, {found['seat']}", style="bold")
    table = Table("Event", "You played", "Best", "", box=None, pad_edge=False, caption="~ marks an estimate")
    for decision in decisions:
        best = "the same" if decision["best"] == decision["move"] else decision["best"]
        style = "" if decision["verdict"] in ("fine", "bluff") else "red"
        table.add_row(
            str(decision["at"] + 1),
            decision["move"],
            "~" * decision["estimate"] + best,
            _comment(decision),
            style=style,
        )
    console.print(table)
    series = {
        "What you knew": [point["known"] for point in found["course"]],
        "What others knew": [point["exposed"] for point in found["course"] if "exposed" in point],
    }
    for title, points in series.items():
        if points:
            shown = points[:: -(-len(points) // 60)]
            console.print(f"{title:23}{''.join(_BLOCKS[min(7, int(8 * point))] for point in shown)}")
    console.print(
        f"\nLuck: {found['hits']} right, where the odds of your choices promised {found['expected_hits']:.1f}."
    )
    console.print(f"Skill: the likeliest choices would have promised {found['best_expected_hits']:.1f}.")
    for wait in found["waits"]:
        console.print(
            f"Your code was certain at card {wait['card']}, and you waited {plural(wait['waited'], 'card')}."
        )
    console.print("\nWhat mattered most", style="bold")
    if not found["moments"]:
        console.print("  Nothing stood out: no slips, and no luck either way.")
    for decision in (decisions[index] for index in found["moments"]):
        console.print(
            f"  After event {decision['at'] + 1} you played '{decision['move']}'. {_comment(decision)}"
        )
