"""Put the end of a season into words."""

from ageofciv.server.clubs.model.club import Club
from ageofciv.server.clubs.model.season import Season
from ageofciv.server.user_text import isolated
from ageofciv.text.language import Language


def champion_text(club: Club, season: Season, language: Language) -> str:
    names = [
        isolated(club.members[each].name) or language.say("Former member")
        for each in season.champions
    ]
    if not names:
        return language.say("No champion")
    if len(names) == 1:
        return language.say("Champion: {who}", who=names[0])
    return language.say("Joint champions: {who}", who=language.all_of(names))


def tie_text(season: Season, language: Language) -> str:
    """Say what put the champion ahead of someone with as many club points, if anything had to."""
    if len(season.champions) != 1 or len(season.placings) < 2:
        return ""
    first, second, *_ = season.placings
    if first.points > second.points or second.rank == 1:
        return ""
    if first.lead > second.lead:
        return language.say("Level on club points, and decided head to head.")
    return language.say("Level on club points and head to head, and decided by wins.")
