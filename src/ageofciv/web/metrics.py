"""What an operator can watch. Nothing here names a player or a table."""

import logging
from collections.abc import Iterator

from prometheus_client import CollectorRegistry, Histogram, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from ageofciv.tables.hall import Hall
from ageofciv.web.limits import Limits

logger = logging.getLogger("ageofciv.requests")


class Metrics(Collector):
    def __init__(self, hall: Hall, limits: Limits) -> None:
        self._hall, self._limits = hall, limits
        self._registry = CollectorRegistry()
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
        """`route` is the pattern, since a table's id lets anyone watch it."""
        self._requests.labels(route, status).observe(seconds)
        logger.debug("%s %d %.0f ms", route, status, seconds * 1000)

    def collect(self) -> Iterator[Metric]:
        hall = self._hall
        in_memory = sum(room.table is not None for room in hall.rooms.values())
        yield GaugeMetricFamily("ageofciv_connections", "Live connections", self._limits.connected)
        yield GaugeMetricFamily("ageofciv_tables_in_memory", "Games held in memory", in_memory)
        yield GaugeMetricFamily(
            "ageofciv_bot_queue", "Bots waiting to think", len(hall.thinkers.queue)
        )
        yield CounterMetricFamily("ageofciv_moves", "Moves and undos stored", hall.moves_stored)
        yield CounterMetricFamily(
            "ageofciv_storage_failures", "Database calls that failed", hall.storage.failures
        )

    def text(self) -> bytes:
        return generate_latest(self._registry)
