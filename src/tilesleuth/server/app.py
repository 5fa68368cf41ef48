"""The application: it makes the shared services, hands them to each feature, and serves what those give back."""

from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.gzip import GZipMiddleware
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tilesleuth import __version__
from tilesleuth.server import monitoring
from tilesleuth.server.identity.lookup import Identities
from tilesleuth.server.limits import RateLimit
from tilesleuth.server.metrics import Metrics
from tilesleuth.server.middleware import Guard
from tilesleuth.server.openapi import REFUSAL, complete_description
from tilesleuth.server.pages import add_pages, is_navigation, not_found_page
from tilesleuth.server.pairing import feature as pairing
from tilesleuth.server.players import feature as players
from tilesleuth.server.refusal import RefusalBody, RefusalError
from tilesleuth.server.services import Feature, Services
from tilesleuth.server.settings import REQUEST_BURST, Settings
from tilesleuth.server.site import Site
from tilesleuth.server.sockets.broadcasts import Broadcasts
from tilesleuth.server.sockets.router import SocketRouter
from tilesleuth.server.sockets.topics import Topics
from tilesleuth.server.storage.database import Database
from tilesleuth.server.storage.engines import claim
from tilesleuth.server.study import feature as study
from tilesleuth.server.tables import feature as tables
from tilesleuth.server.tables.rooms import Rooms
from tilesleuth.server.tournaments import feature as tournaments
from tilesleuth.server.wire import describe_problem
from tilesleuth.server.workers.jobs import in_background, whenever
from tilesleuth.server.workers.pool import WorkerPool
from tilesleuth.server.workers.processes import Launcher
from tilesleuth.server.workers.queues import Threads
from tilesleuth.server.workers.warming import Warming


def create_app(
    settings: Settings, warming: Warming | None = None, launcher: Launcher | None = None
) -> FastAPI:
    """Build the app. The database is opened at once, so that a bad one is refused before anything listens.

    The caller runs the ``warming``. Without one, kernels are loaded on demand.
    """
    warming = warming or Warming()
    with ExitStack() as opening:
        opening.enter_context(claim(settings.database))
        database = opening.enter_context(closing(Database(settings.database)))
        services = Services(
            settings,
            database,
            Topics(),
            Broadcasts(),
            WorkerPool(settings.workers, warming, launcher),
            opening.enter_context(closing(Threads())),
            Metrics(),
            warming,
        )
        rooms = Rooms(services, Identities(services))
        features = [
            tables.feature(services, rooms),
            players.feature(services, rooms),
            pairing.feature(services, rooms),
            tournaments.feature(services, rooms),
            study.feature(services, rooms),
            monitoring.feature(services),
        ]
        opened = opening.pop_all()

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        with opened:
            async with _running(services, features):
                yield

    app = FastAPI(
        title="tilesleuth",
        version=__version__,
        lifespan=lifespan,
        openapi_url="/api/openapi.json",
        docs_url=None,  # those pages load scripts from another host
        redoc_url=None,
        responses={"default": REFUSAL},
    )
    requests = RateLimit("requests", settings.message_rate, REQUEST_BURST * settings.message_rate)
    sockets = [route for feature in features for route in feature.sockets]
    app.state.services, app.state.rooms = services, rooms
    app.state.sockets = SocketRouter(
        sockets, services.topics, services.broadcasts, settings, requests, services.metrics
    )
    for feature in features:
        app.include_router(feature.routes)
    complete_description(app, sockets)
    site = add_pages(app)
    app.add_middleware(GZipMiddleware)
    _add_refusals(app, services, requests, site)
    return app


def build_routes(app: FastAPI) -> None:
    """Do now the slow work that FastAPI leaves for the first request that reaches each feature."""
    for route in app.routes:
        route.matches({"type": "http", "method": "GET", "path": "/", "headers": []})


@asynccontextmanager
async def _running(services: Services, features: Sequence[Feature]) -> AsyncIterator[None]:
    """Run the features' background jobs, and exchange topics and broadcasts with the other processes."""
    topics, broadcasts, database = services.topics, services.broadcasts, services.database
    async with AsyncExitStack() as running:
        await running.enter_async_context(services.workers.running())
        for feature in features:
            await running.enter_async_context(feature.running())
        with database.listening(topics.hear, broadcasts.hear):
            async with in_background(
                whenever(topics.has_announcements, topics.reload_announced),
                whenever(broadcasts.has_unrelayed, lambda: database.relay(broadcasts.take_unrelayed())),
            ):
                yield


def _add_refusals(app: FastAPI, services: Services, requests: RateLimit, site: Site) -> None:
    """Enforce the limits, and answer every bad request with a `RefusalBody`, or a lost browser with a page."""

    def respond(refusal: RefusalError) -> Response:
        return JSONResponse(RefusalBody(error=services.metrics.count_refusal(refusal)), refusal.status)

    app.add_middleware(
        Guard, requests=requests, refuse=respond, patience=services.settings.patience, site=site
    )

    @app.exception_handler(RefusalError)
    async def refuse(request: Request, refusal: RefusalError) -> Response:
        return not_found_page(site) if refusal.status == 404 and is_navigation(request) else respond(refusal)

    @app.exception_handler(RequestValidationError)
    async def refuse_malformed(_: Request, error: RequestValidationError) -> Response:
        problem = error.errors()[0]
        return respond(RefusalError("malformed", describe_problem(problem["loc"], problem["msg"])))

    @app.exception_handler(ClientDisconnect)
    async def answer_nobody(_: Request, __: Exception) -> Response:
        return Response(status_code=204)

    @app.exception_handler(400)
    async def refuse_unreadable(_: Request, __: Exception) -> Response:
        return respond(RefusalError("malformed", "the body cannot be read as JSON"))

    @app.exception_handler(404)
    @app.exception_handler(405)
    async def refuse_unknown(request: Request, error: HTTPException) -> Response:
        if is_navigation(request):
            return not_found_page(site)
        refusal = RefusalError("no_route", "there is no such address, or not for that method")
        return JSONResponse(RefusalBody(error=refusal.json()), error.status_code, error.headers)
