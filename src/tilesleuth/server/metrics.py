"""What ``/metrics`` tells Prometheus. docs/hosting.md lists it."""

from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tilesleuth.server.refusal import RefusalError
from tilesleuth.server.rooms import Rooms

SECONDS = 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0


class Metrics(Collector):
    def __init__(self, rooms: Rooms) -> None:
        self._rooms = rooms
        self._registry = registry = CollectorRegistry()
        self.sockets = 0
        self.commands = Histogram(
            "tilesleuth_command_seconds", "From a command to its answer.", registry=registry, buckets=SECONDS
        )
        self._refusals = Counter(
            "tilesleuth_refusals", "Refusals, by their code.", ["code"], registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def counted(self, refusal: RefusalError) -> dict[str, str]:
        self._refusals.labels(refusal.code).inc()
        return refusal.json()

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        store = self._rooms.store
        yield GaugeMetricFamily("tilesleuth_sockets", "Open sockets.", self.sockets)
        yield GaugeMetricFamily("tilesleuth_tables", "Tables in memory.", len(self._rooms.codes))
        yield CounterMetricFamily(
            "tilesleuth_changes", "Changes to tables that were saved.", store.commits.changes
        )
        yield CounterMetricFamily(
            "tilesleuth_commits", "The commits that those shared.", store.commits.groups
        )
        failing = GaugeMetricFamily(
            "tilesleuth_database_failing", "Whether the last one failed.", labels=["kind"]
        )
        for kind in "read", "write":
            failing.add_metric([kind], kind in store.transactions.trouble)
        yield failing
        queued = GaugeMetricFamily("tilesleuth_queued", "Slow work that waits or runs.", labels=["queue"])
        for desk in self._rooms.desks:
            queued.add_metric([desk.name], desk.waiting)
        yield queued
