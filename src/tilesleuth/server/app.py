"""The application: the API, the pages, and what starts and stops with them."""

import asyncio
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from tilesleuth.server import api, study_api
from tilesleuth.server.limits import Guard, RateLimit, refusal_response
from tilesleuth.server.messages import describe
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.settings import Settings
from tilesleuth.server.store import Store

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


def create_app(settings: Settings) -> FastAPI:
    """Opens the database at once, so that a bad one is refused before anything listens."""
    rooms = Rooms(Store(settings.database), settings)
    requests = RateLimit("requests", settings.message_rate, 5 * settings.message_rate)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        keeper = asyncio.create_task(rooms.run())
        yield
        keeper.cancel()
        await rooms.close()

    app = FastAPI(
        title="tilesleuth",
        version=version("tilesleuth"),
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
    )
    app.state.rooms = rooms
    app.add_middleware(GZipMiddleware)
    app.add_middleware(Guard, requests=requests)
    app.include_router(api.routes(rooms, requests))
    app.include_router(study_api.routes(rooms))

    @app.exception_handler(RefusalError)
    async def refuse(_: Request, refusal: RefusalError) -> Response:
        return refusal_response(refusal)

    @app.exception_handler(RequestValidationError)
    async def refuse_malformed(_: Request, error: RequestValidationError) -> Response:
        problem = error.errors()[0]
        return refusal_response(RefusalError("malformed", describe(problem["loc"], problem["msg"])))

    @app.exception_handler(400)
    async def refuse_unreadable(_: Request, __: Exception) -> Response:
        return refusal_response(RefusalError("malformed", "the body cannot be read as JSON"))

    @app.exception_handler(404)
    @app.exception_handler(405)
    async def refuse_unknown(_: Request, error: HTTPException) -> Response:
        refusal = RefusalError("no_route", "there is no such address, or not for that method")
        return JSONResponse({"error": refusal.json()}, error.status_code, error.headers)

    @app.get("/healthz")
    async def health() -> dict[str, bool]:
        return {"ok": True}

    async def page(_: Request) -> Response:
        return FileResponse(WEB / "index.html")

    for path in PAGES:
        app.add_route(path, page, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static", StaticFiles(directory=WEB))
    return app
