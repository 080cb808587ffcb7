"""Gather the figures that an operator can watch. None of them names a player or a table."""

from dataclasses import dataclass

from ageofciv.server.alerts.live.alerts import AlertService
from ageofciv.server.operations.live.health import Health
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.workshop.live.learning import Learning


@dataclass(frozen=True)
class Monitor:
    _health: Health
    _executor: DatabaseExecutor
    _cache: TableCache
    _tables: TableService
    _bots: BotTurns
    _alerts: AlertService
    _learning: Learning

    async def check_health(self) -> None:
        await self._health.check()

    def gauges(self) -> list[tuple[str, str, int]]:
        in_memory = sum(entry.table is not None for entry in self._cache.entries.values())
        return [
            ("tables_in_memory", "Games held in memory", in_memory),
            ("bot_queue", "Bots waiting to think", self._bots.waiting),
        ]

    def counters(self) -> list[tuple[str, str, int]]:
        return [
            ("moves", "Moves and undos stored", self._tables.moves_stored),
            ("storage_failures", "Database calls that failed", self._executor.failures),
            ("alerts", "Alerts that a push service took", self._alerts.sent),
            ("alert_failures", "Alerts that a push service did not take", self._alerts.failures),
            ("packs_learned", "Packs that the bots have learned", self._learning.learned),
            ("learning_failures", "Tries to learn a pack that failed", self._learning.failures),
        ]
