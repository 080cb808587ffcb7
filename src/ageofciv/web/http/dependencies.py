"""A route asks for each service that it needs with one of these types."""

from typing import Annotated, Any, TypeVar

from fastapi import Depends
from starlette.requests import HTTPConnection

from ageofciv.server.alerts.live.alerts import AlertService
from ageofciv.server.clubs.live import ClubService
from ageofciv.server.deals.live.deals import DealService
from ageofciv.server.deals.live.standings import StandingService
from ageofciv.server.identity.live.devices import DeviceService
from ageofciv.server.identity.live.eraser import Eraser
from ageofciv.server.keys import is_id
from ageofciv.server.operations.live.monitor import Monitor
from ageofciv.server.players.live import PlayerService
from ageofciv.server.puzzles.live.finder import PuzzleFinder
from ageofciv.server.puzzles.live.puzzles import PuzzleService
from ageofciv.server.tables.live.analysis_jobs import AnalysisJobs
from ageofciv.server.tables.live.bot_turns import BotTurns
from ageofciv.server.tables.live.cache import TableCache
from ageofciv.server.tables.live.careers import Careers
from ageofciv.server.tables.live.ladder import LadderService
from ageofciv.server.tables.live.listings import Listings
from ageofciv.server.tables.live.presence import Presence
from ageofciv.server.tables.live.seats import AddTable, SeatService
from ageofciv.server.tables.live.solo import SoloService
from ageofciv.server.tables.live.tables import TableService
from ageofciv.server.tables.model.table import Table
from ageofciv.server.workshop.live.lab_runs import LabRuns
from ageofciv.server.workshop.live.learning import Learning
from ageofciv.server.workshop.live.packs import PackService
from ageofciv.server.workshop.live.pictures import PictureService
from ageofciv.server.workshop.live.weights import WeightsService
from ageofciv.web.http.context import RequestContext

T = TypeVar("T")


def service(connection: HTTPConnection, kind: type[T]) -> T:
    found: T = connection.app.state.services[kind]
    return found


def _provide(kind: type) -> Any:
    async def provide(connection: HTTPConnection) -> Any:
        return service(connection, kind)

    return Depends(provide)


async def _accept_cached_identity(connection: HTTPConnection) -> None:
    RequestContext.of(connection).accepts_cached_identity = True


# Moves and polls are frequent and store no player's id, so their routes can spare the look-up.
IN_PLAY = [Depends(_accept_cached_identity)]


async def identify(connection: HTTPConnection) -> RequestContext:
    context = RequestContext.of(connection)
    if not context.is_new:
        devices = service(connection, DeviceService)
        owner = devices.recent_owner if context.accepts_cached_identity else devices.owner
        context.player_id = await owner(context.device)
        if not context.player_id:  # it was signed out
            context.use_secret("")
        elif context.wants_page:
            shown, lists = connection.path_params.get("table_id", ""), service(connection, Listings)
            waiting = await lists.turns_of(context.player_id, shown if is_id(shown) else "")
            context.waiting_turns = len(waiting)
    return context


Context = Annotated[RequestContext, Depends(identify)]
Alerts = Annotated[AlertService, _provide(AlertService)]
Analysis = Annotated[AnalysisJobs, _provide(AnalysisJobs)]
Lab = Annotated[LabRuns, _provide(LabRuns)]
Bots = Annotated[BotTurns, _provide(BotTurns)]
Cache = Annotated[TableCache, _provide(TableCache)]
CareerBook = Annotated[Careers, _provide(Careers)]
Clubs = Annotated[ClubService, _provide(ClubService)]
Deals = Annotated[DealService, _provide(DealService)]
Devices = Annotated[DeviceService, _provide(DeviceService)]
Erasing = Annotated[Eraser, _provide(Eraser)]
Finder = Annotated[PuzzleFinder, _provide(PuzzleFinder)]
Ladder = Annotated[LadderService, _provide(LadderService)]
Learner = Annotated[Learning, _provide(Learning)]
Lists = Annotated[Listings, _provide(Listings)]
Monitoring = Annotated[Monitor, _provide(Monitor)]
Packs = Annotated[PackService, _provide(PackService)]
Pictures = Annotated[PictureService, _provide(PictureService)]
Players = Annotated[PlayerService, _provide(PlayerService)]
Present = Annotated[Presence, _provide(Presence)]
Ranks = Annotated[StandingService, _provide(StandingService)]
Puzzles = Annotated[PuzzleService, _provide(PuzzleService)]
Seats = Annotated[SeatService, _provide(SeatService)]
Solo = Annotated[SoloService, _provide(SoloService)]
Tables = Annotated[TableService, _provide(TableService)]
StoredWeights = Annotated[WeightsService, _provide(WeightsService)]


async def _adder(context: Context, tables: Tables, bots: Bots) -> AddTable:
    async def add(table: Table) -> Table:
        context.spend("tables")
        bots.set_owner(table.host, context.network)
        return await tables.add(table)

    return add


Add = Annotated[AddTable, Depends(_adder)]  # stores a new table, within the player's limits
