"""The organiser begins a club's season here, changes it, and ends it early."""

import time
from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from ageofciv.server.clubs.model import calendar
from ageofciv.server.clubs.model.club import Club
from ageofciv.server.clubs.model.rounds import rounds_to_meet
from ageofciv.server.clubs.model.schedule import INTERVALS, Schedule, checked_schedule
from ageofciv.server.durations import DAY, HOUR
from ageofciv.server.errors import Refused
from ageofciv.server.user_text import one_of
from ageofciv.text.language import N_
from ageofciv.web.http.context import RequestContext
from ageofciv.web.http.dependencies import Clubs, Context
from ageofciv.web.http.responses import page, redirect

router = APIRouter(prefix="/clubs/{club_id}/season")
AFTER_LAST, SCHEDULED = "after-last", "scheduled"
USUAL_LENGTH = 6


class SeasonForm(BaseModel):
    """It keeps what was typed, so a refusal loses nothing."""

    number: int
    is_change: bool = False
    length: str = ""
    timing: str = AFTER_LAST
    starts: str = ""  # a date and a time of day, by the clocks of `zone`
    zone: str = "UTC"
    days: str = "7"

    def checked_length(self) -> int:
        try:
            return int(self.length)
        except ValueError:
            raise Refused(N_("Enter the number of rounds.")) from None

    def schedule(self, now: float) -> Schedule | None:
        if one_of("timing", self.timing, AFTER_LAST, SCHEDULED) == AFTER_LAST:
            return None
        days = int(one_of("days", self.days, *map(str, INTERVALS)))
        return checked_schedule(self.starts, self.zone, days, now)


@router.get("")
async def season_page(club_id: str, context: Context, clubs: Clubs) -> Response:
    """Show the season under way, or else a new one that is like the last."""
    (club := await clubs.outline(club_id)).check_organiser(context.player_id)
    now, season = time.time(), club.season
    form = SeasonForm(number=len(club.seasons) + (not season), is_change=bool(season))
    form.length = str(season.length if season else rounds_to_meet(club) or USUAL_LENGTH)
    starts_at = (now + DAY) // HOUR * HOUR
    if club.seasons and (schedule := club.seasons[-1].schedule):
        form.timing, form.days = SCHEDULED, str(schedule.days)
        starts_at = schedule.after(now)
        if season and season.due_at:
            starts_at = max(starts_at, season.due_at)
    form.starts = f"{datetime.fromtimestamp(starts_at, UTC):%Y-%m-%dT%H:%M}"
    return _form_page(club, form, context)


@router.post("")
async def plan(
    club_id: str, form: Annotated[SeasonForm, Form()], context: Context, clubs: Clubs
) -> Response:
    (club := await clubs.outline(club_id)).check_organiser(context.player_id)
    how, now = calendar.replan if form.is_change else calendar.begin, time.time()
    try:
        plan = context.player_id, form.number, form.checked_length(), form.schedule(now), now
        with context.spending("tables"):
            await clubs.change(club_id, lambda latest: how(latest, *plan))
    except Refused as error:
        return _form_page(club, form, context, error.text(context.language))
    await clubs.move_season_on(club_id)
    is_new = club.rounds < (await clubs.outline(club_id)).rounds
    table_id = is_new and await clubs.live_table(club_id, context.player_id)
    return redirect(f"/games/{table_id}" if table_id else f"/clubs/{club.id}", context)


@router.post("/end")
async def end(
    club_id: str, number: Annotated[int, Form()], context: Context, clubs: Clubs
) -> Response:
    club = await clubs.change(
        club_id, lambda c: calendar.end_early(c, context.player_id, number, time.time())
    )
    return redirect(f"/clubs/{club.id}", context)


def _form_page(club: Club, form: SeasonForm, context: RequestContext, error: str = "") -> Response:
    return page(
        "club_season.html",
        context,
        422 if error else 200,
        club=club,
        form=form,
        error=error,
        max_length=calendar.MAX_LENGTH,
        intervals=INTERVALS,
        rounds_to_meet=rounds_to_meet(club),
    )
