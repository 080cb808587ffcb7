"""Clubs on a running server."""

from dataclasses import replace

from programs import Program

from ageofciv.server.clubs.db import ClubRepository


def club_with(server, *names, **terms):
    people = [Program(server, name) for name in names]
    path = people[0].submit("/clubs/new", club_name="<b>Tuesdays</b>", name=names[0], **terms)
    for person in people[1:]:
        person.submit(f"{path}/join", name=person.name)
    return path, people


def stored(server, path):
    return ClubRepository(server.engine).load(path.split("/")[-1])


def age_season(server, path, seconds):
    """As if this much time had passed for the season under way."""

    def how(club):
        season, names = club.season, ("due_at", "missed_at", "check_at", "news_at")
        times = {name: at - seconds for name in names if (at := getattr(season, name))}
        if schedule := season.schedule:
            times["schedule"] = schedule._replace(starts_at=schedule.starts_at - seconds)
        return club.with_season(replace(season, **times))

    ClubRepository(server.engine).change(path.split("/")[-1], how)


def settle_round(server, path, people):
    """At each table of the latest round, the member who joined later resigns."""
    club = stored(server, path)
    for game in club.games:
        if game.round == club.rounds:
            for number in sorted(game.members)[:0:-1]:
                people[number].id = game.table_id
                people[number].do("resign")
