"""``tilesleuth serve``"""

import contextlib
import os
import sys
import threading
import webbrowser
from enum import StrEnum
from typing import Annotated, Any

import typer

from tilesleuth.server.settings import Settings, default_database


class LogLevel(StrEnum):
    info = "info"
    warning = "warning"
    error = "error"


def _hosting(meaning: str, least: float | None = None) -> Any:
    return typer.Option(help=meaning, min=least, case_sensitive=False, rich_help_panel="Hosting")


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets phones on the same network in.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 7770, or the next free one.")
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="A SQLite file, or postgresql://... Default: a file in your data folder."
        ),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    pace: Annotated[
        float, typer.Option(min=0, max=60, help="Seconds for each move of a bot.")
    ] = Settings.pace,
    grace: Annotated[
        float, typer.Option(min=0, max=3600, help="Seconds for which a player or the host may be away.")
    ] = Settings.grace,
    public_url: Annotated[str | None, _hosting("Where players reach the server, for invitations.")] = None,
    trusted_proxies: Annotated[
        str, _hosting("The addresses and networks whose forwarding headers are believed, with commas.")
    ] = Settings.trusted_proxies,
    keep_empty: Annotated[
        float, _hosting("Days until a table that never started is deleted.", 0)
    ] = Settings.keep_empty,
    keep_finished: Annotated[
        float | None, _hosting("Days until a finished table is deleted, with its games. Default: never.", 0)
    ] = None,
    keep_results: Annotated[
        bool, _hosting("Keep the results of a finished table's games when the table is deleted.")
    ] = Settings.keep_results,
    max_tables: Annotated[
        int, _hosting("Unfinished tables that were used within a day.", 1)
    ] = Settings.max_tables,
    max_sockets: Annotated[int, _hosting("Connections to this process.", 1)] = Settings.max_sockets,
    max_watchers: Annotated[int, _hosting("Spectators at a table.", 1)] = Settings.max_watchers,
    message_rate: Annotated[
        float, _hosting("Messages a second on a socket, and requests from an address.", 1)
    ] = Settings.message_rate,
    table_rate: Annotated[
        float, _hosting("New tables a second from an address.", 0.02)
    ] = Settings.table_rate,
    player_rate: Annotated[
        float, _hosting("New players a second from an address.", 0.0005)
    ] = Settings.player_rate,
    strangers: Annotated[
        bool, _hosting("Offer quick pairing, lists of public tables, a leaderboard and public profiles.")
    ] = Settings.strangers,
    log_level: Annotated[LogLevel, _hosting("How much is logged, on standard error.")] = LogLevel.warning,
    workers: Annotated[
        int, _hosting("The most processes that work for the coach and the study tools.", 2)
    ] = Settings.workers,
) -> None:
    """Play in the browser, with friends or bots."""
    from tilesleuth.server import addresses, logs, run  # slow to load, and no other command needs it
    from tilesleuth.server.storage.engines import describe
    from tilesleuth.server.workers.warming import Warming, built_in_needs

    logs.start_logging(log_level)
    addresses.check_proxies(trusted_proxies)
    listener = run.listen(host, port)
    port = listener.getsockname()[1]
    own, others = addresses.own_url(host, port), addresses.network_urls(host, port)

    def announce() -> None:
        print(f"tilesleuth is at {own}")
        if public_url:
            print(f"Invitations lead to {public_url}")
        elif others:
            print(f"Phones on the same network: {' or '.join(others)}")
        elif addresses.is_loopback(host):
            print("Only this computer can reach it. For phones on the same network, add --host 0.0.0.0")
        print(f"Ctrl-C stops it. Games are kept in {describe(settings.database)}", flush=True)
        if browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

    warming = Warming(built_in_needs())
    with run.ending_at_once(warming), listener, contextlib.suppress(KeyboardInterrupt):
        settings = Settings(
            database or default_database(),
            public_url=public_url and addresses.check_url(public_url),
            network_url=next(iter(others), None),
            trusted_proxies=trusted_proxies,
            pace=pace,
            grace=grace,
            max_tables=max_tables,
            max_sockets=max_sockets,
            max_watchers=max_watchers,
            message_rate=message_rate,
            table_rate=table_rate,
            player_rate=player_rate,
            strangers=strangers,
            keep_empty=keep_empty,
            keep_finished=keep_finished,
            keep_results=keep_results,
            workers=workers,
        )
        server = run.Server(settings, announce, warming)
        run.take_over_process()
        server.run([listener])


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
