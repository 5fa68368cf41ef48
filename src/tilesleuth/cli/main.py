"""The ``tilesleuth`` program."""

import io
import sys
from typing import Annotated

import typer

from tilesleuth.cli.analyse import analyse
from tilesleuth.cli.arena import arena
from tilesleuth.cli.backup import backup
from tilesleuth.cli.bot import bot
from tilesleuth.cli.check import check
from tilesleuth.cli.exploit import exploit
from tilesleuth.cli.export import export
from tilesleuth.cli.odds import odds
from tilesleuth.cli.output import complain
from tilesleuth.cli.play import play
from tilesleuth.cli.players import players
from tilesleuth.cli.puzzle import puzzle
from tilesleuth.cli.review import review
from tilesleuth.cli.serve import serve
from tilesleuth.core.errors import TilesleuthError
from tilesleuth.core.version import full_version

app = typer.Typer(
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(context_settings={"auto_envvar_prefix": "TILESLEUTH"})(serve)
app.command()(backup)
app.add_typer(players, name="players")
app.command()(play)
app.command()(check)
app.command()(odds)
app.command()(analyse)
app.command()(review)
app.command()(puzzle)
app.command()(arena)
app.command()(export)
app.command()(exploit)
app.command()(bot)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"tilesleuth {full_version()}")
        raise typer.Exit


@app.callback()
def _program(
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Play, study and research Da Vinci Code and Code 777."""


def main() -> None:
    for stream in sys.stdin, sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a narrow locale must not end a game
    try:
        app(prog_name="tilesleuth")
    except TilesleuthError as error:
        complain(str(error))
        sys.exit(2)
