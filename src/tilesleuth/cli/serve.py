"""``tilesleuth serve``"""

import contextlib
import os
import sys
import threading
import webbrowser
from typing import Annotated

import typer

from tilesleuth.server.settings import Settings, default_database


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets phones on the same network in.")] = "127.0.0.1",
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="Default: 7770, or the next free one.")
    ] = None,
    database: Annotated[
        str | None,
        typer.Option(metavar="URL", help="A SQLite file or URL. Default: one in your data folder."),
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the home page.")] = True,
    pace: Annotated[
        float, typer.Option(min=0, max=60, help="Seconds for each move of a bot.")
    ] = Settings.pace,
    grace: Annotated[
        float, typer.Option(min=0, max=3600, help="Seconds of warning before a bot stands in.")
    ] = Settings.grace,
) -> None:
    """Play in the browser, with friends or bots."""
    from tilesleuth.server import addresses, run, warming  # slow to load, and no other command needs it

    listener = run.listen(host, port)
    port = listener.getsockname()[1]
    own, others = addresses.own_url(host, port), addresses.network_urls(host, port)

    def announce() -> None:
        print(f"tilesleuth is at {own}")
        if others:
            print(f"Phones on the same network: {' or '.join(others)}")
        elif addresses.is_loopback(host):
            print("Only this computer can reach it. For phones on the same network, add --host 0.0.0.0")
        print("Ctrl-C stops it. Games are kept, and go on when it starts again.", flush=True)
        warming.warm_up_in_background()
        if browser and _has_desktop():
            threading.Thread(target=webbrowser.open, args=[own], daemon=True).start()

    settings = Settings(database or default_database(), next(iter(others), None), pace, grace)
    with listener, contextlib.suppress(KeyboardInterrupt):
        run.Server(settings, announce).run([listener])


def _has_desktop() -> bool:
    """Without one, a text browser would take over the terminal."""
    return sys.platform in ("win32", "darwin") or any(
        map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))
    )
