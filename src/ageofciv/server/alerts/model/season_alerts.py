"""Work out what a club's seasons have to tell its members, apart from what their tables do."""

from ageofciv.server.alerts.model.alerts import Alert, Kind, duration_text
from ageofciv.server.clubs.model.calendar import is_about_to_play
from ageofciv.server.clubs.model.club import Club
from ageofciv.server.clubs.model.season_text import champion_text
from ageofciv.server.durations import DAY
from ageofciv.server.user_text import isolated
from ageofciv.text.language import Language

CHAMPION_SECONDS = 3 * DAY  # for which the end of a season is news


def alerts_of(club: Club, now: float) -> dict[Alert, float]:
    """Return the club's alerts that are true now, each with the time at which it arose."""
    alerts: dict[Alert, float] = {}
    for season in club.seasons:
        if season.ended_at is not None and now < season.ended_at + CHAMPION_SECONDS:
            kind, number, told = Kind.CHAMPION, season.number, club.roster
        elif season.due_at and is_about_to_play(club, now):
            # The date tells the alerts apart, since a round that is put off needs another.
            kind, number, told = Kind.SOON, int(season.due_at // 60), club.playing
        else:
            continue
        alerts |= {Alert(str(each.player), kind, number): season.news_at or now for each in told}
    return alerts


def message_of(alert: Alert, club: Club, now: float, language: Language) -> dict[str, str]:
    if alert.kind == Kind.CHAMPION:
        title = language.say("Season {n} is over", n=alert.round)
        text = champion_text(club, club.seasons[alert.round - 1], language)
    else:
        left = duration_text(lifetime(alert, club, now), language)
        title = language.say("Your club plays in {time}", time=left)
        text = language.say("Come to the club’s page, or sit out there.")
    body = f"{isolated(club.name)} · {text}"
    return {"title": title, "body": body, "lang": language.code, "path": f"clubs/{club.id}"}


def lifetime(alert: Alert, club: Club, now: float) -> int:
    """Return the seconds for which the alert is worth delivering."""
    due_at = club.seasons[-1].due_at
    return int(max(due_at - now, 1)) if alert.kind == Kind.SOON and due_at else DAY
