"""``tilesleuth odds``"""

from typing import Annotated, Any

import typer
from rich.text import Text

from tilesleuth.cli.files import AsJson, Files, answer_each
from tilesleuth.cli.output import new_console
from tilesleuth.core.errors import SeatError
from tilesleuth.core.record import Record
from tilesleuth.core.seats import Roster, label
from tilesleuth.core.text import printable
from tilesleuth.games import GAMES


def odds(
    files: Files,
    seat: Annotated[str | None, typer.Option(help="Whose odds: P1, P2, ... or spectator.")] = None,
    why: Annotated[bool, typer.Option("--why", help="Give the reason for all that is ruled out.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the exact odds of what a seat cannot see, at the end of each record."""

    def view_of(record: Record) -> Any:
        if seat is None and record.seat is None:
            raise SeatError("this is a full record, so say whose odds you want, as in --seat P1")
        viewer = None if seat is None else Roster(record.players, record.names).viewer(seat)
        if None not in (viewer, record.seat) and viewer != record.seat:
            raise SeatError(
                f"--seat {seat} contradicts the record, which has 'seat: {label(record.seat or 0)}'"
            )
        return record.view(viewer)

    def data(record: Record) -> dict[str, Any]:
        return GAMES[record.game].odds_json(view_of(record), why)

    def show(file: str, record: Record) -> None:
        view, console = view_of(record), new_console()
        screen = GAMES[record.game].screen(record.names or [""] * record.players)
        heatmap = screen.odds(view, why)
        console.rule(Text(printable(file)))
        console.print(screen.table(view, console.width), "", heatmap)

    answer_each(files, as_json, data, show)
