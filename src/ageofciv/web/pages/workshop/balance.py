"""These routes make a quick run of the balance lab on a pack."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import JSONResponse

from ageofciv.cards.editions import base_of, has_shipped_cards
from ageofciv.game.setup import MAX_PLAYERS, MIN_PLAYERS, expansions_of
from ageofciv.lab.balance.changes import on_changed_cards
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import balance_plan
from ageofciv.reports.balance import Report
from ageofciv.server.workshop.live.lab_runs import QUICK_BOT, QUICK_GAMES
from ageofciv.web.http.dependencies import Context, Lab, Learner, Packs, StoredWeights
from ageofciv.web.http.responses import page
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of

router = APIRouter(prefix="/packs/{key}/balance")
Seats = Annotated[int, Query(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
WeightsId = Annotated[str | None, Query(pattern="^[0-9a-z-]{0,64}$")]


async def _experiment(
    key: str,
    context: Context,
    packs: Packs,
    players: Seats = MAX_PLAYERS,
    expansions: bool = False,
    changed: bool = False,
) -> Experiment:
    pack = await packs.get(key, context.network)
    whole = Experiment(pack, players, expansions_of(pack) if expansions else (), QUICK_BOT)
    return (
        await packs.work(visitor_of(context), on_changed_cards, whole, base_of(pack))
        if changed
        else whole
    )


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
        has_expansions=bool(expansions_of(experiment.pack)),
        is_built_in=has_shipped_cards(experiment.pack),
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
    plan = partial(balance_plan, experiment, QUICK_GAMES)
    run = await lab.play_further(experiment, "balance", plan, paying_for_analysis(context))
    if not run.result:
        return JSONResponse({"done": run.played})
    editor = f"packs/{key}/edit" if (await packs.summary(key)).owner == context.player_id else ""
    html = await packs.work(
        visitor_of(context), Report(run.result, None, context.language, editor).html
    )
    return JSONResponse({"done": run.played, "html": html})
