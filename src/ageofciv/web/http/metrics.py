"""Give the server's figures to Prometheus. None of them names a player or a table."""

import logging

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric

from ageofciv.server.operations.live.monitor import Monitor

logger = logging.getLogger("ageofciv.requests")


class Metrics:
    def __init__(self) -> None:
        self._registry = CollectorRegistry()
        self._sampled: list[Metric] = []
        self._registry.register(self)
        ProcessCollector(registry=self._registry)
        self._requests = Histogram(
            "ageofciv_request_seconds",
            "Time to answer a request",
            ["route", "status"],
            registry=self._registry,
            buckets=(0.01, 0.03, 0.1, 0.3, 1, 3),
        )

    def answered(self, route: str, status: int, seconds: float) -> None:
        """Count an answer by its route's pattern.

        The path is not used, since a table's id lets anyone watch it.
        """
        self._requests.labels(route, status).observe(seconds)
        logger.debug("%s %d %.0f ms", route, status, seconds * 1000)

    def collect(self) -> list[Metric]:
        return self._sampled

    def text(self, monitor: Monitor, connections: int) -> bytes:
        gauges = [("connections", "Live connections", connections), *monitor.gauges()]
        self._sampled = [
            *(GaugeMetricFamily(f"ageofciv_{name}", text, n) for name, text, n in gauges),
            *(
                CounterMetricFamily(f"ageofciv_{name}", text, n)
                for name, text, n in monitor.counters()
            ),
        ]
        return generate_latest(self._registry)
