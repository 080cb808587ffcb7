"""A quick run of the balance lab on a pack."""

import asyncio
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Response
from fastapi.responses import JSONResponse

from ageofciv.cards.pack import Pack
from ageofciv.engine.constants import MAX_PLAYERS, MIN_PLAYERS
from ageofciv.game.setup import EXPANSIONS
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.findings import Aggregator
from ageofciv.tables.quick_runs import QUICK_BOT, QUICK_GAMES
from ageofciv.text.language import Language
from ageofciv.web.rendering import page, render
from ageofciv.web.views.balance import Report
from ageofciv.web.visitor import TheHall, TheShelf, Who

router = APIRouter(prefix="/packs/{key}/balance")
Players = Annotated[int, Query(ge=MIN_PLAYERS, le=MAX_PLAYERS)]


def _expansions_of(pack: Pack) -> tuple[str, ...]:
    return tuple(name for name, section in EXPANSIONS.items() if getattr(pack.spec, section))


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
    aggregator = await hall.quick_runs.play_further(experiment, QUICK_GAMES, who.spend_analysis())
    if aggregator.games < QUICK_GAMES:
        return JSONResponse({"done": aggregator.games})
    html = await asyncio.to_thread(_drawn, aggregator, who.language)
    return JSONResponse({"done": aggregator.games, "html": html})


def _drawn(aggregator: Aggregator, language: Language) -> str:
    return render(
        "balance/findings.html", language, report=Report(aggregator.findings(), None, language)
    )
