"""A quick run of the balance lab on a pack."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import JSONResponse

from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import MAX_PLAYERS, MIN_PLAYERS
from ageofciv.game.setup import EXPANSIONS
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Census
from ageofciv.tables.quick_runs import QUICK_BOT, QUICK_GAMES
from ageofciv.text.language import Language
from ageofciv.web.rendering import page, render
from ageofciv.web.views.balance import Report
from ageofciv.web.visitor import TheHall, TheShelf, Who

router = APIRouter(prefix="/packs/{key}/balance")
Players = Annotated[int, Query(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


def _expansions_of(pack: Pack) -> tuple[str, ...]:
    return tuple(name for name, table in EXPANSIONS.items() if getattr(pack.spec, table))


def _experiment(
    key: str, shelf: TheShelf, players: Players = MAX_PLAYERS, expansions: bool = False
) -> Experiment:
    pack = shelf.get(key).pack
    return Experiment(pack, players, _expansions_of(pack) if expansions else (), QUICK_BOT)


Asked = Annotated[Experiment, Depends(_experiment)]


@router.get("")
def quick_run(key: str, experiment: Asked, who: Who, shelf: TheShelf) -> Response:
    return page(
        "balance.html",
        who,
        key=key,
        experiment=experiment,
        games=QUICK_GAMES,
        has_expansions=bool(_expansions_of(experiment.pack)),
        is_own=shelf.get(key).owner == who.id,
    )


@router.get("/progress")
async def play_further(experiment: Asked, who: Who, hall: TheHall) -> Response:
    """The page asks again until the answer has `html`."""
    census = await hall.quick_runs.play_further(experiment, QUICK_GAMES, who.spend_analysis())
    if census.games < QUICK_GAMES:
        return JSONResponse({"done": census.games})
    html = await asyncio.to_thread(_drawn, census, who.tongue)
    return JSONResponse({"done": census.games, "html": html})


def _drawn(census: Census, tongue: Language) -> str:
    return render("balance/findings.html", tongue, report=Report(census.findings(), None, tongue))
