"""``tilesleuth analyse``"""

from typing import Annotated, Any

import typer
from rich.table import Column, Table
from rich.text import Text

from tilesleuth.cli.files import AsJson, Files, answer_each, chosen_seat
from tilesleuth.cli.output import new_console
from tilesleuth.core.analysis import DEFAULT_EFFORT, MAX_EFFORT, Analysis, check_effort
from tilesleuth.core.heat import percent
from tilesleuth.core.record import Record
from tilesleuth.core.seats import label
from tilesleuth.core.text import printable
from tilesleuth.core.view import AnyView
from tilesleuth.games import GAMES

_CAPTION = "A move's margin is for comparing moves. The position's also covers an error that they share."


def analyse(
    files: Files,
    seat: Annotated[str | None, typer.Option(help="Whose chances: P1, P2, ...")] = None,
    moves: Annotated[
        list[str] | None,
        typer.Option("--move", help="Judge this move, and not the usual ones. Can be repeated."),
    ] = None,
    effort: Annotated[
        int, typer.Option(help=f"How much work to do, from 1 to {MAX_EFFORT:,}. 100 takes a second or a few.")
    ] = DEFAULT_EFFORT,
    seed: Annotated[int | None, typer.Option(help="Another seed gives other samples.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a seat's winning chances at the end of each record, and those after each of its moves."""
    check_effort(effort)

    def find(record: Record) -> tuple[AnyView, Analysis[Any]]:
        kind, view = GAMES[record.game], record.view(chosen_seat(record, seat))
        asked = [kind.game._parse_among(move, record.players, record.names) for move in moves or ()]
        return view, kind.analyse(view, asked or None, effort=effort, seed=seed)

    def data(record: Record) -> dict[str, object]:
        _, found = find(record)
        return {
            "game": record.game,
            "seat": label(found.seat),
            "win": found.win,
            "margin": found.margin,
            "moves": [
                {"move": str(value.move), "win": value.win, "margin": value.margin, "plays": value.plays}
                for value in found.moves
            ],
        }

    def show(file: str, record: Record) -> None:
        (view, found), console = find(record), new_console()
        screen = GAMES[record.game].screen(record.names or [""] * record.players)
        console.rule(Text(printable(file)))
        console.print(screen.table(view, console.width), "", _summary(view, found), sep="\n")
        if found.moves:
            console.print("", _table(found), _CAPTION)

    answer_each(files, as_json, data, show)


def _summary(view: AnyView, found: Analysis[Any]) -> str:
    seat = label(found.seat)
    if view.over:
        return f"The game is over, and {'nobody' if view.winner is None else label(view.winner)} has won."
    if found.seat in view.resigned:
        return f"{seat} has resigned."
    chances = f"{seat} wins {100 * found.win:.1f}% ± {100 * found.margin:.1f} if everyone plays on as master."
    return chances if view.legal_moves else f"{chances} It is not {seat}'s move."


def _table(found: Analysis[Any]) -> Table:
    figures = (Column(title, justify="right") for title in ("Wins", "Margin", "master plays"))
    table = Table("Move", *figures, box=None, pad_edge=False)
    for value in found.moves:
        plays = f"{percent(value.plays)}%" if value.plays else "never"
        table.add_row(str(value.move), f"{100 * value.win:.1f}%", f"± {100 * value.margin:.1f}", plays)
    return table
