"""What ``/metrics`` tells Prometheus. docs/hosting.md lists it."""

from collections.abc import Callable, Iterator, Mapping

from prometheus_client import CollectorRegistry, Counter, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from tilesleuth.server.refusal import Refusal, RefusalError

SECONDS = 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 5.0


class Metrics(Collector):
    """One process's figures. The ``add_`` methods take a function that is called whenever Prometheus asks."""

    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        self._readings: list[Callable[[], Metric]] = []
        self.commands = Histogram(
            "tilesleuth_command_seconds", "From a command to its answer.", registry=registry, buckets=SECONDS
        )
        self._refusals = Counter(
            "tilesleuth_refusals", "Refusals, by their code.", ["code"], registry=registry
        )
        ProcessCollector(registry=registry)
        registry.register(self)

    def add_gauge(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        self._readings.append(lambda: GaugeMetricFamily(f"tilesleuth_{name}", meaning, read()))

    def add_counter(self, name: str, meaning: str, read: Callable[[], float]) -> None:
        self._readings.append(lambda: CounterMetricFamily(f"tilesleuth_{name}", meaning, read()))

    def add_gauges(
        self, name: str, meaning: str, label: str, read: Callable[[], Mapping[str, float]]
    ) -> None:
        """Add a gauge for each value of a label."""
        self._add_family(GaugeMetricFamily, name, meaning, label, read)

    def add_counters(
        self, name: str, meaning: str, label: str, read: Callable[[], Mapping[str, float]]
    ) -> None:
        """Add a counter for each value of a label."""
        self._add_family(CounterMetricFamily, name, meaning, label, read)

    def _add_family(
        self,
        kind: type[GaugeMetricFamily | CounterMetricFamily],
        name: str,
        meaning: str,
        label: str,
        read: Callable[[], Mapping[str, float]],
    ) -> None:
        def family() -> Metric:
            figures = kind(f"tilesleuth_{name}", meaning, labels=[label])
            for value, figure in read().items():
                figures.add_metric([value], figure)
            return figures

        self._readings.append(family)

    def count_refusal(self, refusal: RefusalError) -> Refusal:
        """Count a refusal that is about to be sent, and return its JSON."""
        self._refusals.labels(refusal.code).inc()
        return refusal.json()

    def text(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        return (read() for read in self._readings)
