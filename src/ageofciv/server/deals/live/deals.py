"""Make shared deals, begin attempts at them, and keep them from players who have yet to play."""

import time
from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from ageofciv.bots.levels import SEARCH
from ageofciv.cards.pack import Pack
from ageofciv.game.game import Game
from ageofciv.server.deals.db.attempts import AttemptRepository
from ageofciv.server.deals.db.deals import DealRepository
from ageofciv.server.deals.model import deal as deals
from ageofciv.server.deals.model.attempts import Attempt
from ageofciv.server.deals.model.deal import SharedDeal
from ageofciv.server.errors import DamagedTable, UnknownDeal, UnknownTable, UnplayedDeal
from ageofciv.server.keys import is_id, new_id
from ageofciv.server.storage.executor import DatabaseExecutor
from ageofciv.server.tables.live.seats import AddTable
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.bot_version import EARLIER, BotVersion
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.server.workshop.model.learning import SHIPPED
from ageofciv.solo import daily
from ageofciv.text.language import N_

ARCHIVE_DAYS = 30  # that even a new server offers


class DealService:
    def __init__(
        self,
        repository: DealRepository,
        attempts: AttemptRepository,
        executor: DatabaseExecutor,
        tables: TableService,
        packs: PackService,
        weights: WeightsService,
    ) -> None:
        self._repository, self._attempts, self._executor = repository, attempts, executor
        self._tables, self._packs, self._weights = tables, packs, weights

    async def find(self, deal_id: str) -> SharedDeal | None:
        return await self._executor.read(self._repository.find, deal_id)

    async def linked(self, attempt_id: str) -> tuple[Attempt, SharedDeal]:
        """Return the attempt that a link names, and its deal."""
        attempt = await self._executor.read(self._attempts.find, attempt_id)
        if not attempt or attempt.begun_at is None or not (deal := await self.find(attempt.deal)):
            raise UnknownDeal
        return attempt, deal

    async def attempt_at(self, table_id: str) -> Attempt | None:
        return await self._executor.read(self._attempts.at_table, table_id)

    async def first_day(self) -> date:
        """Return the day with which the archive begins."""
        at_least = daily.today() - timedelta(ARCHIVE_DAYS)
        first = await self._executor.read(self._repository.first_day)
        return min(first, at_least) if first else at_least

    async def offered_day(self, text: str) -> date:
        """Read a date, and refuse it unless it is today or a day of the archive."""
        first = await self.first_day()
        with suppress(ValueError):
            if first <= (day := date.fromisoformat(text)) <= daily.today():
                return day
        raise UnknownDeal(N_("There is no daily deal for that day."))

    async def preview_of(self, day: date) -> SharedDeal:
        """Return a day's deal without storing it. Until it is stored, it has no cards."""
        return await self.find(day.isoformat()) or deals.undealt(day)

    async def of_day(self, day: date) -> SharedDeal:
        """Return a day's deal, which is stored when it is first asked for."""
        if found := await self.find(day.isoformat()):
            return found
        await self.offered_day(day.isoformat())
        secret = await self._executor.write(self._repository.daily_secret)
        deal, pack = deals.deal_of_day(day, secret)
        deal = await self._with_bots(deal, SHIPPED, pack)
        return await self._executor.write(self._repository.keep, deal, pack)

    async def pack_of(self, deal: SharedDeal, network: str) -> Pack:
        return await self._packs.in_games(deal.pack, network)

    async def begin(
        self, deal: SharedDeal, player_id: str, network: str, add: AddTable, followed: str = ""
    ) -> str | None:
        """Return the id of the table of the player's one attempt, or None if they have deleted it."""
        own = await self._executor.read(self._attempts.own, deal.id, player_id)
        if own and own.has_ended:
            return own.table_id
        with suppress(UnknownTable):
            return (await self._tables.load((own and own.table_id) or "")).id
        pack = await self.pack_of(deal, network)
        bots = await self._bots_of(deal, pack)
        new = Attempt(
            *(new_id(), deal.id, player_id),
            table_id=new_id(),
            bots=bots.key,
            followed=followed or None,
            begun_at=time.time(),
            is_late=bool(deal.day and deal.day < daily.today()),
        )
        # The attempt comes first and names the table, so two presses or a crash cannot make two.
        own = await self._executor.write(self._attempts.begin, new)
        if own.table_id and not own.has_ended:
            await add(deal.table(own.table_id, player_id, pack, bots))
        return own.table_id

    async def challenge(self, table_id: str, player_id: str) -> Attempt:
        """Return the attempt that this finished game is, having first made its deal a shared one."""
        table = await self._tables.load(table_id)
        deals.check_challenge(table, player_id)
        if not (attempt := await self.attempt_at(table.id)):
            if table.mode.is_attempt:
                raise UnknownDeal
            attempt = await self._share(table, player_id)
        await self._tables.change(
            table.id, lambda t: t if t.deal else replace(t, deal=attempt.deal)
        )
        return attempt

    async def recognised(self, table: Table) -> Table:
        """Mark an uploaded game that is of a shared deal, since its replay would show that deal."""
        fingerprint = deals.fingerprint_of(deals.setup_text(table.game))
        found = await self._executor.read(self._repository.with_fingerprint, fingerprint)
        return replace(table, deal=found)

    async def is_hidden_from_some(self, table_id: str) -> bool:
        """Tell whether a table shows a shared deal. For a game in play, this asks no database."""
        known = self._tables.in_memory(table_id)
        # Another server may just have shared a finished game, so only the database can say no.
        if known and (known.deal or not known.is_over):
            return bool(known.deal)
        return is_id(table_id) and await self._executor.read(self._repository.is_shown_at, table_id)

    async def check_sight(self, table_id: str, player_id: str) -> None:
        """Refuse to show a game of a shared deal to a player who has yet to play that deal."""
        if await self.is_hidden_from_some(table_id):
            await self.check_played(table_id, player_id)

    async def check_played(self, table_id: str, player_id: str) -> None:
        """Do as `check_sight` does, for a table that is known to be hidden from some."""
        if deal := await self._unplayed_at(table_id, player_id):
            link = await self.attempt_at(table_id)
            link = link or await self._executor.read(self._attempts.first_score, deal.id)
            raise UnplayedDeal(table_id, deal.day, link.id if link else None)

    async def reveal(self, table_id: str, player_id: str) -> None:
        """Let the player see the games of this table's deal, at the cost of their place in it."""
        if is_id(table_id) and (deal := await self._unplayed_at(table_id, player_id)):
            await self._executor.write(self._attempts.note_look, deal.id, player_id)

    async def game_of(self, attempt: Attempt) -> Game | None:
        """Return an attempt's game, unless it is deleted or damaged."""
        with suppress(UnknownTable, DamagedTable):
            return (await self._tables.load(attempt.table_id or "")).game
        return None

    async def par_game(self, deal: SharedDeal, network: str) -> Game | None:
        if not deal.par_moves:
            return None
        return deal.game(await self.pack_of(deal, network), deal.par_moves)

    async def _unplayed_at(self, table_id: str, player_id: str) -> SharedDeal | None:
        deal_id = await self._executor.read(self._attempts.unplayed_at, table_id, player_id)
        return await self.find(deal_id) if deal_id else None

    async def _share(self, table: Table, player_id: str) -> Attempt:
        deal = await self._with_bots(deals.deal_of_game(table), table.weights, table.pack)
        attempt = Attempt(
            *(new_id(), deal.id, player_id),
            table_id=table.id,
            bots=table.bots.key if table.bots else EARLIER,
            begun_at=time.time(),
            ended_at=time.time(),
            points=table.own_score,
            had_hints=table.had_hint,
        )
        return await self._executor.write(self._attempts.add_with_deal, attempt, deal, table.pack)

    async def _with_bots(self, deal: SharedDeal, weights_id: str, pack: Pack) -> SharedDeal:
        network = await self._weights.keep(weights_id, pack)
        return replace(deal, bots=BotVersion.present(network, deal.rivals))

    async def _bots_of(self, deal: SharedDeal, pack: Pack) -> BotVersion:
        """Return the bots that an attempt meets now, which are the deal's as far as they can be."""
        while not deal.bots:
            deal = await self._with_bots(deal, SHIPPED, pack)
            deal = await self._executor.write(self._repository.keep, deal, pack)
        return BotVersion(
            await self._weights.keep(deal.bots.network, pack), deal.bots.levels, SEARCH
        )
