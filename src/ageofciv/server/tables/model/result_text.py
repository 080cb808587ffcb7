"""Put a result, and what threatens a player's place, into sentences."""

from collections.abc import Iterator, Sequence

from ageofciv.server.tables.model.result import (
    MAX_STAND_IN_TURNS,
    Ending,
    Penalty,
    Result,
    Unrated,
)
from ageofciv.server.tables.model.seat import Seat
from ageofciv.text.language import N_, Language

_RATING = {
    None: N_("This game is rated."),
    Unrated.ONE_PERSON: N_("This game is not rated, because it has fewer than two people."),
    Unrated.SHARED_SCREEN: N_("This game is not rated, because people share a screen."),
    Unrated.REMOVAL: N_("This game is not rated, because a player was removed."),
    Unrated.UNPLAYED: N_("This game is not rated, because fewer than two people played a turn."),
    Unrated.UPLOADED: N_("An uploaded record changes no rating."),
}
# A name can be "You", so no verb after one may change with the person.
_PENALTIES = {
    Penalty.STAND_IN: N_("A bot played {n} turns for {who}, which means a lower place."),
    Penalty.RESIGNED: N_("{who} resigned, which means a place below everyone who stayed longer."),
    Penalty.REMOVED: N_("The host removed {who}."),
}


def headline(result: Result, names: Sequence[str], language: Language) -> str:
    winners = [names[seat] for seat in result.winners]
    if result.ending == Ending.REMOVAL:
        if winners:
            return language.say("{who} won by forfeit", who=winners[0])
        return language.say("No winner: a player was removed")
    if not winners:
        return language.say("No winner: only bots were left playing")
    if result.ending == Ending.RESIGNATION:
        return language.say("{who} won by resignation", who=winners[0])
    if len(winners) == 1:
        return language.say("{who} won", who=winners[0])
    return language.say("{who} shared the win", who=language.all_of(winners))


def penalty_texts(
    result: Result, seats: Sequence[Seat], names: Sequence[str], language: Language
) -> Iterator[str]:
    for n, (penalty, seat, name) in enumerate(zip(result.penalties, seats, names, strict=True)):
        if n in result.no_shows:
            yield language.say("{who} played no turn, and forfeited the game.", who=name)
        elif penalty:
            yield language.say(_PENALTIES[penalty], who=name, n=seat.stand_in_turns)


def rating_text(unrated: Unrated | None, language: Language) -> str:
    return language.say(_RATING[unrated])


def stand_in_warning(turns: int, language: Language) -> str:
    """Warn a player who has had so many turns played by a bot of what that does to their place."""
    if turns > MAX_STAND_IN_TURNS:
        return language.say(
            "A bot has played {n} of your turns, so you will be placed below the other players.",
            n=turns,
        )
    rule = language.say(
        "If a bot plays more than {limit} of your turns, you are placed below the other players.",
        limit=MAX_STAND_IN_TURNS,
    )
    so_far = language.say("So far it has played {n}.", n=turns)
    return language.sentences([rule, so_far]) if turns else rule


def absence_warning(seat: Seat, language: Language) -> str:
    """Tell a player which deadlines they have missed, and what further absences would cost."""
    missed = language.plural(
        "You have missed {n} deadline.", "You have missed {n} deadlines.", seat.missed_deadlines
    )
    warning = stand_in_warning(seat.stand_in_turns, language)
    return language.sentences([missed, warning]) if seat.missed_deadlines else warning
