"""A game's review, which its replay shows in a panel."""

from typing import NamedTuple

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse

from ageofciv.analysis.plan_text import PlanText, better_text, percent, plan_text
from ageofciv.analysis.review import position_before
from ageofciv.game.history import PlayedTurn
from ageofciv.server.tables.model.names import names_for
from ageofciv.server.tables.model.result_text import headline, penalty_texts
from ageofciv.server.tables.model.review import TableReview, has_stand_in
from ageofciv.server.tables.model.table import Table
from ageofciv.text.moves import plan_texts
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Analysis, Context, Packs
from ageofciv.web.http.visitors import paying_for_analysis
from ageofciv.web.pages.games.replay import Finished
from ageofciv.web.templating import render

router = APIRouter(prefix="/games/{table_id}/review")


@router.get("/progress")
async def review_further(
    table: Finished, context: Context, analysis: Analysis, packs: Packs
) -> Response:
    """The page asks again until the answer has `html`."""
    verdicts = await analysis.review_further(table, visitor := paying_for_analysis(context))
    done = [verdict for verdict in verdicts if verdict]
    if len(done) < len(verdicts):
        return JSONResponse({"done": len(done), "turns": len(verdicts)})
    review = TableReview.of(table, await analysis.opening(table, visitor), done)
    html = await packs.work(visitor, _drawn, table, review, context)
    return JSONResponse({"done": len(done), "html": html})


class Mistake(NamedTuple):
    number: int  # of its turn, from 1
    turn: PlayedTurn
    played: PlanText
    better: PlanText
    points: int
    is_own: bool


def _drawn(table: Table, review: TableReview, context: RequestContext) -> str:
    pack, language, mistakes = table.pack, context.language, []
    names = names_for(table, context.player_id, language)
    for verdict in review.mistakes:
        s = position_before(table.game, verdict.turn)
        played = plan_text(pack, s, verdict.played, language)
        better = better_text(pack, s, verdict, language)
        number = review.verdicts.index(verdict) + 1
        is_own = table.seats[s.seat].holder == context.player_id
        mistakes.append(
            Mistake(number, verdict.turn, played, better, round(verdict.points_lost), is_own)
        )
    shown = {
        "names": names,
        "colours": [seat.colour for seat in table.seats],
        "lines": list(zip(*review.chances, strict=True)),
        "rows": [
            (
                turn,
                language.say("A bot for {who}", who=names[turn.seat])
                if has_stand_in(table, turn)
                else names[turn.seat],
                plan_texts(pack, position_before(table.game, turn), turn.moves, language),
                [*map(percent, chances)],
            )
            for (turn, *_), chances in zip(review.verdicts, review.chances[1:], strict=True)
        ],
        "mistakes": mistakes,
        "title": headline(table.result, names, language) if table.result else "",
        "remarks": language.sentences(penalty_texts(table.result, table.seats, names, language))
        if table.result
        else "",
        "is_players": bool(table.seats_of(context.player_id)),
    }
    return render("parts/review.html", language, review=shown, table=table)
