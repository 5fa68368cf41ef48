"""The routes by which a host watches a process."""

from typing import get_args

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST
from typing_extensions import TypedDict

from tilesleuth.server.services import Feature, Services
from tilesleuth.server.workers.lanes import LANES
from tilesleuth.server.workers.pool import Ending
from tilesleuth.server.workers.processes import MEGABYTE


class Health(TypedDict):
    ok: bool


def _watch_slow_work(services: Services) -> None:
    metrics, workers = services.metrics, services.workers

    def queued() -> dict[str, int]:
        lanes = [ticket.lane for ticket in workers.turns.waiting + workers.turns.running]
        bots = {name: queue.waiting for name, queue in services.threads.queues.items()}
        return bots | {lane.name: lanes.count(lane) for lane in LANES}

    metrics.add_gauges("queued", "Slow work that waits or runs.", "queue", queued)
    metrics.add_gauges("workers", "Worker processes.", "state", workers.states)
    metrics.add_gauge(
        "workers_resident_bytes", "The memory of all workers.", lambda: workers.megabytes() * MEGABYTE
    )
    metrics.add_counters(
        "workers_ended",
        "Workers that were ended, or died.",
        "cause",
        lambda: {ending: workers.endings[ending] for ending in get_args(Ending)},
    )


def feature(services: Services) -> Feature:
    router, database, metrics = APIRouter(), services.database, services.metrics
    metrics.add_gauges(
        "database_failing",
        "Whether the last one failed.",
        "kind",
        lambda: {kind: kind in database.trouble for kind in ("read", "write")},
    )
    _watch_slow_work(services)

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
