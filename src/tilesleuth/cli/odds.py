"""``tilesleuth odds``"""

from typing import Annotated

import typer
from rich.text import Text

from tilesleuth.cli.files import AsJson, Files, answer_each, chosen_seat
from tilesleuth.cli.output import new_console
from tilesleuth.core.record import Record
from tilesleuth.core.text import printable
from tilesleuth.games import GAMES, OddsJson


def odds(
    files: Files,
    seat: Annotated[str | None, typer.Option(help="Whose odds: P1, P2, ... or spectator.")] = None,
    why: Annotated[bool, typer.Option("--why", help="Give the reason for all that is ruled out.")] = False,
    as_json: AsJson = False,
) -> None:
    """Show the exact odds of what a seat cannot see, at the end of each record."""

    def data(record: Record) -> OddsJson:
        return GAMES[record.game].odds_json(record.view(chosen_seat(record, seat)), why)

    def show(file: str, record: Record) -> None:
        view, console = record.view(chosen_seat(record, seat)), new_console()
        screen = GAMES[record.game].screen(record.names or [""] * record.players)
        heatmap = screen.odds(view, why)
        console.rule(Text(printable(file)))
        console.print(screen.table(view, console.width), "", heatmap)

    answer_each(files, as_json, data, show)
