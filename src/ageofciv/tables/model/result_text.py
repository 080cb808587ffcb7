"""A result, and what threatens a player's place, in sentences."""

from collections.abc import Iterator, Sequence

from ageofciv.tables.model.result import MOST_STAND_IN_TURNS, Ending, Penalty, Result, Unrated
from ageofciv.tables.model.seat import Seat
from ageofciv.text.language import N_, Language

_RATING = {
    None: N_("This game is rated."),
    Unrated.ONE_PERSON: N_("This game is not rated, because it has fewer than two people."),
    Unrated.SHARED_SCREEN: N_("This game is not rated, because people share a screen."),
    Unrated.REMOVAL: N_("This game is not rated, because a player was removed."),
    Unrated.UPLOADED: N_("An uploaded record changes no rating."),
}
_PENALTIES = {
    Penalty.STAND_IN: N_("A bot played {n} turns for {who}, who is therefore placed lower."),
    Penalty.RESIGNED: N_("{who} resigned, and is placed below everyone who stayed longer."),
    Penalty.REMOVED: N_("The host removed {who}."),
}


def headline(result: Result, names: Sequence[str], language: Language) -> str:
    winners = [names[seat] for seat in result.winners]
    if not winners:
        return language.say("No winner: a player was removed")
    if result.ending == Ending.RESIGNATION:
        return language.say("{who} won by resignation", who=winners[0])
    if len(winners) == 1:
        return language.say("{who} won", who=winners[0])
    return language.say("{who} shared the win", who=language.all_of(winners))


def penalty_texts(
    result: Result, seats: Sequence[Seat], names: Sequence[str], language: Language
) -> Iterator[str]:
    for penalty, seat, name in zip(result.penalties, seats, names, strict=True):
        if penalty:
            yield language.say(_PENALTIES[penalty], who=name, n=seat.stand_in_turns)


def rating_text(unrated: Unrated | None, language: Language) -> str:
    return language.say(_RATING[unrated])


def stand_in_warning(turns: int, language: Language) -> str:
    """For a player who has had so many turns played by a bot."""
    if turns > MOST_STAND_IN_TURNS:
        return language.say(
            "A bot has played {n} of your turns, so you will be placed below the other players.",
            n=turns,
        )
    rule = language.say(
        "If a bot plays more than {limit} of your turns, you are placed below the other players.",
        limit=MOST_STAND_IN_TURNS,
    )
    so_far = language.say("So far it has played {n}.", n=turns)
    return language.sentences([rule, so_far]) if turns else rule
