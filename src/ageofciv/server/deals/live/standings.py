"""Read how players have done at shared deals."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ageofciv.server.deals.db.attempts import AttemptRepository
from ageofciv.server.deals.db.deals import DealRepository
from ageofciv.server.deals.model.attempts import Attempt, Standings, Streak, Unranked, streak_of
from ageofciv.server.deals.model.deal import SharedDeal
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.model.names import checked_name
from ageofciv.solo import daily

LISTED_CHALLENGES = 10


class Day(NamedTuple):
    day: date
    own: Attempt | None
    has_reached_par: bool


def _is_par(attempt: Attempt, deal: SharedDeal) -> bool:
    if attempt.points is None or deal.par is None or not deal.bots:
        return False
    is_fair = attempt.unranked_beside(deal.bots.key) in (None, Unranked.LATE)
    return is_fair and attempt.points >= deal.par


class StandingService:
    def __init__(
        self, deals: DealRepository, attempts: AttemptRepository, executor: DatabaseExecutor
    ) -> None:
        self._deals, self._attempts, self._executor = deals, attempts, executor

    async def at(self, deal: SharedDeal, player_id: str) -> Standings:
        return await self._executor.read(self._attempts.standings, deal, player_id)

    async def streak(self, player_id: str) -> Streak:
        played = await self._executor.read(self._attempts.days_played, player_id)
        return streak_of(played, daily.today())

    async def on_days(self, player_id: str, days: Sequence[date]) -> list[Day]:
        own = await self._executor.read(self._attempts.on_days, player_id, min(days), max(days))
        deals = await self._executor.read(self._deals.among, list(own))
        reached = {key for key, each in own.items() if each and _is_par(each, deals[key])}
        return [Day(day, own.get(str(day)), str(day) in reached) for day in days]

    async def challenges(self, player_id: str) -> list[tuple[Attempt, int, int | None]]:
        return await self._executor.read(self._attempts.challenges, player_id, LISTED_CHALLENGES)

    async def all_of(self, player_id: str) -> list[Attempt]:
        return await self._executor.read(self._attempts.of, player_id)

    async def set_name(self, player_id: str, typed: str) -> None:
        """Show a name beside all the player's scores or, with an empty one, none."""
        name = checked_name(typed, ()) if typed.strip() else ""
        await self._executor.write(self._attempts.set_name, player_id, name)
