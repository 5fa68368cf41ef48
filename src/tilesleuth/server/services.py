"""The shared parts that every feature is given, and what a feature gives back."""

from collections.abc import Callable, Sequence
from contextlib import AbstractAsyncContextManager, nullcontext
from dataclasses import dataclass

from fastapi import APIRouter

from tilesleuth.server.metrics import Metrics
from tilesleuth.server.settings import Settings
from tilesleuth.server.sockets.broadcasts import Broadcasts
from tilesleuth.server.sockets.protocol import AnySocketRoute
from tilesleuth.server.sockets.topics import Topics
from tilesleuth.server.storage.database import Database
from tilesleuth.server.workers.pool import WorkerPool
from tilesleuth.server.workers.queues import Threads
from tilesleuth.server.workers.warming import Warming


@dataclass(frozen=True)
class Services:
    settings: Settings
    database: Database
    topics: Topics
    broadcasts: Broadcasts
    workers: WorkerPool
    threads: Threads
    metrics: Metrics
    warming: Warming


@dataclass(frozen=True)
class Feature:
    """What `create_app` needs to serve a feature."""

    routes: APIRouter
    sockets: Sequence[AnySocketRoute] = ()
    running: Callable[[], AbstractAsyncContextManager[None]] = nullcontext
    """Entered when the server starts and left when it stops. It runs the feature's background jobs."""
