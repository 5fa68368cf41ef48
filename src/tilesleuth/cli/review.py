"""``tilesleuth review``"""

from typing import Annotated

import typer
from rich.table import Table

from tilesleuth.cli.files import AsJson, Files, answer_each, chosen_seat
from tilesleuth.cli.output import new_console, progress_bar
from tilesleuth.core.analysis import DEFAULT_EFFORT, check_effort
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
    "long_shot": "It had only {chance}%.",
    "costly_penalty": "Onlookers had only {chance}% on that tile.",
    "too_early": "It had {chance}%, and waiting was better.",
    "slip": "",
}
_BLOCKS = "▁▂▃▄▅▆▇█"


def review(
    files: Files,
    seat: Annotated[str | None, typer.Option(help="Whose game: P1, P2, ...")] = None,
    as_json: AsJson = False,
    effort: Annotated[int, typer.Option(help="More takes longer, and samples more deals.")] = DEFAULT_EFFORT,
) -> None:
    """Review one seat's decisions, by what that seat knew at the time."""
    check_effort(effort)

    def data(record: Record) -> Review:
        with progress_bar() as bar:
            task = bar.add_task("Reviewing", total=100)
            return review_record(
                record,
                chosen_seat(record, seat),
                lambda part: bar.update(task, completed=int(100 * part)),
                effort,
            )

    answer_each(files, as_json, data, lambda file, record: _show(file, data(record)), REVIEW_LIMIT)


def _comment(decision: ReviewDecision) -> str:
    chance = percent(decision["chance"]) if decision["chance"] else "0"
    if decision["verdict"] != "fine":
        cost = (
            f"It cost about {100 * decision['cost']:.0f} points."
            if decision["cost"] and decision["loss"]
            else ""
        )
        return f"{_VERDICTS[decision['verdict']].format(best=decision['best'], chance=chance)} {cost}".strip()
    if decision["hit"] is None:
        return ""
    return f"It had {chance}%, and {'came off' if decision['hit'] else 'failed'}."


def _show(file: str, found: Review) -> None:
    console, decisions = new_console(), found["decisions"]
    console.print(f"{printable(file)}, {found['seat']}", style="bold")
    table = Table("Event", "You played", "Wins", "Better", "", box=None, pad_edge=False)
    for decision in decisions:
        is_fault = decision["verdict"] not in ("fine", "bluff")
        table.add_row(
            str(decision["at"] + 1),
            decision["move"],
            "" if decision["win"] is None else f"{decision['win']:.0%}",
            decision["best"] if is_fault else "",
            _comment(decision),
            style="red" if is_fault else "",
        )
    console.print(table)
    series = {
        "Winning chances": [decision["win"] for decision in decisions if decision["win"] is not None],
        "What you knew": [point["known"] for point in found["course"]],
        "What others knew": [point["exposed"] for point in found["course"] if "exposed" in point],
    }
    for title, points in series.items():
        if points:
            shown = points[:: -(-len(points) // 60)]
            console.print(f"{title:23}{''.join(_BLOCKS[min(7, int(8 * point))] for point in shown)}")
    if found["accuracy"] is not None:
        lost = sum(decision["cost"] for decision in decisions if decision["loss"])
        console.print(
            f"\nAccuracy: {found['accuracy']:.0%}. Your slips cost about {100 * lost:.0f} points in all."
        )
    console.print(
        f"Luck: {found['hits']} right, where the odds of your choices promised {found['expected_hits']:.1f}."
    )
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
