"""Serving the pages. Each address gets the same ``index.html``, whose script picks what to show."""

import re
from pathlib import Path

from fastapi import FastAPI, Request, Response
from starlette.exceptions import HTTPException

from tilesleuth.games import GAMES
from tilesleuth.server.site import File, Site
from tilesleuth.study.puzzles.puzzle import GRADES

WEB = Path(__file__).parent.parent / "web"
PAGES = (
    "/",
    "/learn/{game}",
    "/guide/{game}",
    "/pass/{game}",
    "/t/{code}",
    "/t/{code}/replay/{number}",
    "/t/{code}/review/{number}",
    "/g/{result}/replay",
    "/g/{result}/review",
    "/lobby",
    "/leaderboard/{game}",
    "/p/{player}",
    "/me",
    "/me/settings",
    "/link",
    "/club",
    "/c/{code}",
    "/c/{code}/screen",
    "/review",
    "/companion",
    "/analysis",
    "/puzzle/{game_or_alias}/daily",
    "/puzzle/{game_or_alias}/{grade}/{seed}",
    "/puzzle/{game}/move/{number}",
    "/sheets/{game}/{grade}/{seed}/{pages}",
)
_PARAMETERS = {
    "game": "|".join(GAMES),
    "game_or_alias": "|".join(word for name, kind in GAMES.items() for word in (name, *kind.aliases)),
    "grade": "|".join(GRADES),
    "number": "0*[1-9][0-9]{0,8}",
    "pages": "[1-3]",
    "player": "[0-9a-z]{1,16}",
    "result": "[0-9a-z]{1,16}",
    "seed": "[0-9]{1,15}|10{15}",
}
ADDRESSES = re.sub(r"\{(\w+)\}", lambda name: f"(?:{_PARAMETERS.get(name[1], '[^/]+')})", "|".join(PAGES))
"""A regular expression for the paths that have a page. The pages are given it too, and so know them offline."""

_AT_THE_ROOT = ("service-worker.js", "manifest.webmanifest")
"""Files whose address must be the same in every version."""


def add_pages(app: FastAPI) -> Site:
    site = Site(WEB, ADDRESSES)

    async def page(request: Request) -> Response:
        if not re.fullmatch(ADDRESSES, request.scope["path"]):
            raise HTTPException(404)
        return _send(request, site.files["index.html"])

    async def root_file(request: Request) -> Response:
        return _send(request, site.files[request.scope["path"].removeprefix("/")])

    async def static_file(request: Request) -> Response:
        path = request.path_params["path"]
        name = path.removeprefix(f"{site.version}/")
        if name not in site.files:
            raise HTTPException(404)
        return _send(request, site.files[name], is_versioned=name != path)

    for path in PAGES:
        app.add_route(path, page, include_in_schema=False)
    for name in _AT_THE_ROOT:
        app.add_route(f"/{name}", root_file, include_in_schema=False)
    app.add_route("/static/{path:path}", static_file, include_in_schema=False)
    return site


def is_navigation(request: Request) -> bool:
    """Whether a person will see the answer. Some HTTP libraries ask for HTML too, so the API needs more proof."""
    if request.method not in ("GET", "HEAD"):
        return False
    if request.scope["path"].startswith("/api/"):
        return request.headers.get("sec-fetch-dest") == "document"
    return "text/html" in request.headers.get("accept", "")


def not_found_page(site: Site) -> Response:
    index = site.files["index.html"]
    return Response(index.content, 404, media_type=index.media_type)


def _send(request: Request, file: File, is_versioned: bool = False) -> Response:
    headers = {"ETag": file.etag}
    if is_versioned:
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return Response(file.content, headers=headers, media_type=file.media_type)
    headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(file.gzipped, headers=headers, media_type=file.media_type)
