"""The routes by which a host watches a process."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST
from typing_extensions import TypedDict

from tilesleuth.server.services import Feature, Services


class Health(TypedDict):
    ok: bool


def feature(services: Services) -> Feature:
    router, database, metrics = APIRouter(), services.database, services.metrics
    metrics.add_gauges(
        "database_failing",
        "Whether the last one failed.",
        "kind",
        lambda: {kind: kind in database.trouble for kind in ("read", "write")},
    )
    metrics.add_gauges(
        "queued",
        "Slow work that waits or runs.",
        "queue",
        lambda: {name: queue.waiting for name, queue in services.workers.queues.items()},
    )

    @router.head("/healthz", include_in_schema=False)
    @router.get("/healthz", responses={503: {"model": Health}})
    async def health(response: Response) -> Health:
        """200 while the database answers, and 503 while it does not."""
        is_up = "read" not in database.trouble
        response.status_code = 200 if is_up else 503
        return {"ok": is_up}

    @router.get("/metrics", response_class=PlainTextResponse)
    async def report() -> Response:
        """This process's figures, for Prometheus."""
        return Response(metrics.text(), media_type=CONTENT_TYPE_LATEST)

    return Feature(router)
