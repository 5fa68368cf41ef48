"""The application: the API, the pages, and what starts and stops with them."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager, closing
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import FileResponse, JSONResponse, PlainTextResponse
from fastapi.staticfiles import StaticFiles
from prometheus_client import CONTENT_TYPE_LATEST
from starlette.exceptions import HTTPException

from tilesleuth import __version__
from tilesleuth.server.keeper import Keeper
from tilesleuth.server.limits import Guard, RateLimit
from tilesleuth.server.messages import describe
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.rooms import Rooms
from tilesleuth.server.routes import study, tables
from tilesleuth.server.settings import Settings
from tilesleuth.server.sockets.admission import Sockets
from tilesleuth.server.storage.database import claim
from tilesleuth.server.storage.store import Store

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
    with ExitStack() as opening:
        opening.enter_context(claim(settings.database))
        rooms = Rooms(opening.enter_context(closing(Store(settings.database))), settings)
        opened = opening.pop_all()
    keeper, metrics = Keeper(rooms), Metrics(rooms)
    requests = RateLimit("requests", settings.message_rate, 5 * settings.message_rate)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with opened:
            async with keeper.at_work():
                yield

    def refusal_response(refusal: RefusalError) -> Response:
        return JSONResponse({"error": metrics.counted(refusal)}, refusal.status)

    app = FastAPI(
        title="tilesleuth",
        version=__version__,
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
    )
    app.state.rooms, app.state.keeper, app.state.sockets = rooms, keeper, Sockets(rooms, requests, metrics)
    app.add_middleware(GZipMiddleware)
    app.add_middleware(Guard, requests=requests, refuse=refusal_response, patience=settings.patience)
    app.include_router(tables.routes(rooms))
    app.include_router(study.routes(rooms))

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

    @app.head("/healthz", include_in_schema=False)
    @app.get("/healthz")
    async def health() -> Response:
        """200 while the database answers, and 503 while it does not."""
        is_up = "read" not in rooms.store.transactions.trouble
        return JSONResponse({"ok": is_up}, 200 if is_up else 503)

    @app.get("/metrics", response_class=PlainTextResponse)
    async def report() -> Response:
        """This process's figures, for Prometheus."""
        return Response(metrics.text(), media_type=CONTENT_TYPE_LATEST)

    async def page(_: Request) -> Response:
        return FileResponse(WEB / "index.html")

    for path in PAGES:
        app.add_route(path, page, include_in_schema=False)
    mimetypes.add_type("text/javascript", ".js")  # some Windows registries say text/plain
    app.mount("/static", StaticFiles(directory=WEB))
    return app
