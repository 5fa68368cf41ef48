"""``tilesleuth players``"""

import datetime
from typing import Annotated

import typer

from tilesleuth.core.text import printable
from tilesleuth.server.settings import default_database

players = typer.Typer(
    no_args_is_help=True, help="List, rename or ban a server's players. The server can go on running."
)

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        "--database",
        metavar="URL",
        envvar="TILESLEUTH_DATABASE",
        help="The server's SQLite file, or postgresql://... Default: the file in your data folder.",
    ),
]
PlayerArgument = Annotated[str, typer.Argument(help="The player's id, or the address of their profile.")]


@players.command("list")
def list_players(
    name: Annotated[str, typer.Argument(help="Part of a name.")] = "",
    most: Annotated[int, typer.Option(min=1, max=1_000_000, help="How many to show.")] = 50,
    database: DatabaseOption = None,
) -> None:
    """Show the newest players, with their ids."""
    from tilesleuth.server.players import moderation  # slow to load

    with moderation.transaction(database or default_database(), writes=False) as connection:
        found = moderation.search(connection, name, most)
    for row in found:
        joined = datetime.date.fromtimestamp(row.created)
        print(f"{row.id}  {joined}  {row.status:6}  {printable(row.name)}")
    if not found:
        print("No player has such a name." if name else "There are no players yet.")


@players.command()
def rename(player: PlayerArgument, name: str, database: DatabaseOption = None) -> None:
    """Change a player's name, also at their tables and in their games."""
    from tilesleuth.server.players import moderation
    from tilesleuth.server.tournaments.store import rename_player

    with moderation.transaction(database or default_database(), writes=True) as connection:
        row = moderation.find(connection, player)
        moderation.rename(connection, row.id, name, rename_player)
    print(printable(f'Renamed {row.id} from "{row.name}" to "{name}".'))


def _set_status(player: str, status: str, database: str | None) -> str:
    from tilesleuth.server.players import accounts, moderation

    with moderation.transaction(database or default_database(), writes=True) as connection:
        row = moderation.find(connection, player)
        accounts.change_player(connection, row.id, status=status)
    return printable(f'{row.id} ("{row.name}")')


@players.command()
def ban(player: PlayerArgument, database: DatabaseOption = None) -> None:
    """Shut all of a player's devices out, and hide their profile."""
    print(f"Banned {_set_status(player, 'banned', database)}.")


@players.command()
def unban(player: PlayerArgument, database: DatabaseOption = None) -> None:
    """Let a banned player in again, with all that they had."""
    print(f"Let {_set_status(player, 'active', database)} in again.")


@players.command()
def rerate(
    check: Annotated[
        bool, typer.Option("--check", help="Change nothing, and exit with 1 if a rating differs.")
    ] = False,
    database: DatabaseOption = None,
) -> None:
    """Compute all ratings again from the stored results. On a large database, stop the servers first."""
    from tilesleuth.server.players import counting, moderation

    with moderation.transaction(database or default_database(), writes=not check) as connection:
        found = counting.recount(connection, repair=not check)
    ending = "differ" if check else "were corrected"
    print(
        f"{found.results:,} rated results give {found.ratings:,} ratings, of which {found.different:,} {ending}."
    )
    if check and found.different:
        raise typer.Exit(1)
