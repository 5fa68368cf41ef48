"""Serving the pages. Each address gets the same ``index.html``, whose script picks what to show."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

WEB = Path(__file__).parent.parent / "web"
PAGES = (
    "/",
    "/learn/{game}",
    "/t/{code}",
    "/t/{code}/replay/{number}",
    "/t/{code}/review/{number}",
    "/review",
    "/companion",
    "/puzzle/{game}/daily",
    "/puzzle/{game}/{grade}/{seed}",
)


def add_pages(app: FastAPI) -> None:
    async def page(_: Request) -> Response:
        return FileResponse(WEB / "index.html")

    for path in PAGES:
        app.add_route(path, page, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static", StaticFiles(directory=WEB))
