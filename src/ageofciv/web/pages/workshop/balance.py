"""These routes make a quick run of the balance lab on a pack."""

import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Response
from fastapi.responses import JSONResponse
from pydantic import Json

from ageofciv.cards.editions import has_earlier_cards, has_shipped_cards, own_cards
from ageofciv.cards.faults import BadValue
from ageofciv.cards.normalising import keyword
from ageofciv.cards.pack import Pack
from ageofciv.game.setup import EXPANSIONS, MAX_PLAYERS, MIN_PLAYERS, expansions_of
from ageofciv.lab.balance.changes import on_changed_cards
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import balance_plan
from ageofciv.lab.hunt.findings import Hunt
from ageofciv.lab.hunt.hunter import hunt
from ageofciv.lab.plans import Plan
from ageofciv.reports.balance import Report
from ageofciv.server.errors import Refused
from ageofciv.server.jobs.worker_pool import TooCostly
from ageofciv.server.tables.model.modes import FindingMode
from ageofciv.server.tables.model.records import uploaded_table
from ageofciv.server.tables.model.table import Table
from ageofciv.server.user_text import one_of
from ageofciv.server.workshop.live.lab_runs import QUICK_BOT, QUICK_GAMES
from ageofciv.solo.trials import expansions_for
from ageofciv.text.language import N_
from ageofciv.web.http.dependencies import Context, Lab, Learner, Packs, Solo, StoredWeights, Tables
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of

router = APIRouter(prefix="/packs/{key}/balance")
HUNT_STEPS = 2
HUNT_JOBS = 270  # A hunt of those steps takes about so many, unless it has exploits to explain.
TOO_SLOW = N_(
    "The hunt for exploits passed this server’s limits, and was stopped. "
    "The command ageofciv balance --hunt SECONDS has none."
)
Seats = Annotated[int, Query(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
WeightsId = Annotated[str | None, Query(pattern="^[0-9a-z-]{0,64}$")]


async def _experiment(
    key: str,
    context: Context,
    packs: Packs,
    players: Seats = MAX_PLAYERS,
    expansion: Annotated[list[str] | None, Query()] = None,
    changed: bool = False,
) -> Experiment:
    """Read a run's settings. An empty `expansion` tells a choice of none from no choice."""
    pack = await packs.get(key, context.network)
    if expansion is None:
        chosen = expansions_for(pack, await packs.work(visitor_of(context), own_cards, pack))
    else:
        chosen = [one_of("expansion", each, *EXPANSIONS) for each in expansion if each]
    expansions = tuple(each for each in expansions_of(pack) if each in chosen)
    whole = Experiment(pack, players, expansions, QUICK_BOT)
    return await packs.work(visitor_of(context), on_changed_cards, whole) if changed else whole


Asked = Annotated[Experiment, Depends(_experiment)]


@router.get("")
async def quick_run(
    key: str,
    experiment: Asked,
    context: Context,
    packs: Packs,
    stored: StoredWeights,
    learner: Learner,
    changed: bool = False,
) -> Response:
    return page(
        "balance.html",
        context,
        key=key,
        experiment=experiment,
        changed=changed,
        learning=await learner.status(key, context.network),
        weights=await stored.best_for(experiment.pack),
        games=QUICK_GAMES,
        steps=QUICK_GAMES + HUNT_JOBS,
        expansions=expansions_of(experiment.pack),
        is_built_in=has_shipped_cards(experiment.pack) or has_earlier_cards(experiment.pack),
        is_own=(await packs.summary(key)).owner == context.player_id,
    )


@router.get("/progress")
async def play_further(
    key: str,
    experiment: Asked,
    context: Context,
    packs: Packs,
    lab: Lab,
    stored: StoredWeights,
    weights: WeightsId = None,
) -> Response:
    """Play more games of the run. The page asks again until the answer has `html`.

    It names its `weights`, so that its run goes on when the bots have learned more meanwhile.
    """
    weights = await stored.best_for(experiment.pack) if weights is None else weights
    experiment = await stored.equip(experiment, weights)
    visitor, plan = paying_for_analysis(context), partial(balance_plan, experiment, QUICK_GAMES)
    games = await lab.play_further(experiment, "balance", plan, visitor)
    if not games.result:
        return JSONResponse({"done": games.played})
    found = None
    with suppress(TooCostly):  # The games are worth reporting without the hunt.
        hunting = await lab.play_further(experiment, "hunt", partial(_hunt, experiment), visitor)
        if not (found := hunting.result):
            return JSONResponse({"done": QUICK_GAMES + min(hunting.played, HUNT_JOBS)})
    editor = f"packs/{key}/edit" if (await packs.summary(key)).owner == context.player_id else ""
    replays = f"packs/{key}/balance/replay"
    report = Report(games.result, None, context.language, editor, found, replays, TOO_SLOW)
    html = await packs.work(visitor, report.html)
    return JSONResponse({"done": QUICK_GAMES + HUNT_JOBS, "html": html})


def _hunt(experiment: Experiment) -> Plan[Hunt]:
    return hunt(experiment, steps=HUNT_STEPS)


@router.post("/replay")
async def open_replay(
    key: str,
    digest: Annotated[str, Form()],
    game: Annotated[Json[dict[str, Any]], Form()],
    context: Context,
    packs: Packs,
    tables: Tables,
    solo: Solo,
    at: Annotated[int, Form(ge=0)] = 0,
) -> Response:
    """Open a game of the hunt. The page holds it, since a run is not stored."""
    pack = await packs.get(key, context.network)
    if pack.digest != digest:
        raise Refused(N_("The cards have changed since this run. Run it again."))
    with context.spending("uploads"):
        table = await packs.work(visitor_of(context), _table_of, pack, game, context.player_id)
    table_id = await solo.add_throwaway(replace(table, mode=FindingMode()), tables.add)
    return redirect(f"/games/{table_id}/replay?at={at}", context)


def _table_of(pack: Pack, game: dict[str, Any], player_id: str) -> Table:
    # A pack that came with the game would pass by the server's limits on packs.
    record = {key: value for key, value in game.items() if keyword(key) != "pack"}
    try:
        return uploaded_table(record | {"pack": json.loads(pack.json)}, player_id)
    except BadValue as error:
        raise Refused(N_("It is no valid record: {cause}"), cause=error.fault) from None
