"""Plan a club's season, move it on as time passes and games end, and end it."""

from collections.abc import Collection
from dataclasses import replace

from ageofciv.server.clubs.model.club import MAX_ROUNDS, Club
from ageofciv.server.clubs.model.schedule import Schedule
from ageofciv.server.clubs.model.season import Season
from ageofciv.server.clubs.model.standings import placings_of
from ageofciv.server.durations import DAY
from ageofciv.server.errors import Refused
from ageofciv.text.language import N_

MAX_LENGTH = 50  # rounds
BREAK_SECONDS = 120  # after a round, in which to read the score sheet or to sit out
NOTICE_SECONDS = 15 * 60  # before a live round on a schedule
LIVE_LATENESS_SECONDS = 30 * 60  # Nobody is still waiting for a live round that is later.
DESERTED_SECONDS = 3 * DAY  # then a game in which no clock runs stops holding up its season
RETRY_SECONDS = 60  # for a round that is due and has not started
CHECK_SECONDS = 15 * 60  # in case the server that saw a change stopped before it could act
TOO_FEW = N_("A round needs two members who are playing.")


def begin(
    club: Club, player_id: str, number: int, length: int, schedule: Schedule | None, now: float
) -> Club:
    """Begin the season with this number. A second click names the same one, and so changes nothing."""
    club.check_organiser(player_id)
    if number != len(club.seasons) + 1:
        return club
    if club.season:
        raise Refused(N_("A season is under way. It must end before the next begins."))
    if not (schedule or club.can_play):
        raise Refused(TOO_FEW)
    due_at = schedule.starts_at if schedule else now
    season = Season(number, club.rounds + 1, length, schedule, due_at, check_at=now)
    return club.with_season(_checked(season, club))


def replan(
    club: Club, player_id: str, number: int, length: int, schedule: Schedule | None, now: float
) -> Club:
    """Change the length of the season, and when its remaining rounds start."""
    club.check_organiser(player_id)
    if not (season := club.season) or season.number != number:
        raise Refused(N_("That season has ended, so it cannot be changed."))
    if schedule or season.schedule:
        season = replace(season, due_at=schedule and schedule.starts_at, missed_at=None)
    season = replace(season, length=length, schedule=schedule, check_at=now)
    return club.with_season(_checked(season, club))


def _checked(season: Season, club: Club) -> Season:
    least = max(season.round_of(club.rounds), 1)
    if not (most := min(MAX_LENGTH, season.round_of(MAX_ROUNDS))):
        raise Refused(N_("A club can play {limit} rounds. Start a new club."), limit=MAX_ROUNDS)
    if not least <= season.length <= most:
        message = N_("This season can have from {least} to {most} rounds.")
        raise Refused(message, least=least, most=most)
    return season


def end_early(club: Club, player_id: str, number: int, now: float) -> Club:
    """End the season with the results so far. One that has had no round leaves no trace."""
    club.check_organiser(player_id)
    if not (season := club.season) or season.number != number:
        return club
    if not season.has_round(club.rounds):
        return replace(club, seasons=club.seasons[:-1])
    return _ended(club, season, now)


def _ended(club: Club, season: Season, now: float) -> Club:
    season = replace(season, due_at=None, missed_at=None, check_at=None, news_at=now)
    placings = placings_of(club, season)
    return club.with_season(
        replace(season, ended_at=now, last_round=club.rounds, placings=placings)
    )


def moved_on(club: Club, in_play: Collection[int], now: float) -> Club:
    """End the season if it is over, or else work out when its next round is due.

    `in_play` are the season's rounds that have a game still going on.
    """
    if not (season := club.season):
        return club
    if not club.has_round_left:
        if not in_play:
            return _ended(club, season, now)
        season = replace(season, due_at=None)
    elif season.schedule:
        season = _by_schedule(club, season, season.schedule, now)
    elif club.rounds in in_play or not club.can_play:
        season = replace(season, due_at=None)
    else:
        season = replace(season, due_at=season.due_at or now + BREAK_SECONDS)
    return club.with_season(replace(season, check_at=_next_check(season, now)))


def _by_schedule(club: Club, season: Season, schedule: Schedule, now: float) -> Season:
    """Put a round that is too late off to the next date, so that none is lost and no two bunch."""
    lateness = LIVE_LATENESS_SECONDS if club.is_live else schedule.days * DAY / 2
    if season.is_due(now) and now - schedule.latest(now) > lateness:
        season = replace(season, due_at=schedule.after(now), missed_at=schedule.latest(now))
    if is_about_to_play(club.with_season(season), now):
        is_told = (season.news_at or 0) >= (season.due_at or 0) - NOTICE_SECONDS
        return season if is_told else replace(season, news_at=now)
    return season


def is_about_to_play(club: Club, now: float) -> bool:
    """Tell whether a live round is so near its date that the members should be told."""
    season = club.season
    if not (season and season.schedule and season.due_at and club.is_live and club.can_play):
        return False
    return 0 < season.due_at - now <= NOTICE_SECONDS


def after_start(club: Club, now: float) -> Club:
    """Note that a round has started. One that the organiser brought forward uses up its date."""
    if not (season := club.season):
        return club
    schedule = season.schedule if club.has_round_left else None
    due_at = schedule and schedule.after(max(now, season.due_at or now))
    season = replace(season, due_at=due_at, missed_at=None)
    return club.with_season(replace(season, check_at=_next_check(season, now)))


def _next_check(season: Season, now: float) -> float:
    if season.is_due(now):
        return now + RETRY_SECONDS
    times = (season.due_at - NOTICE_SECONDS, season.due_at) if season.due_at else ()
    return min(each for each in (*times, now + CHECK_SECONDS) if each > now)
