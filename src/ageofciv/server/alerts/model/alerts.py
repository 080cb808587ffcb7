"""Work out, from a table alone, what it has to tell people who are not looking at it."""

from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from ageofciv.server.tables.model.match_text import match_title
from ageofciv.server.tables.model.names import names_for
from ageofciv.server.tables.model.news import news_of, reminder_time
from ageofciv.server.tables.model.result_text import headline
from ageofciv.server.tables.model.table import Table
from ageofciv.server.tables.model.waiting_room import place_in_rematch
from ageofciv.text.language import Language


class Kind(StrEnum):
    TURN = "turn"
    DEADLINE = "deadline"
    OVER = "over"
    REMATCH = "rematch"
    BEGUN = "begun"
    SOON = "soon"
    CHAMPION = "champion"


OF_A_CLUB = (Kind.SOON, Kind.CHAMPION)  # The others are of a table.


class Alert(NamedTuple):
    """An alert is one thing to tell a player. Equal alerts of a table are stored only once."""

    player: str
    kind: str
    round: int = 0


def alerts_at(table: Table, now: float) -> Iterator[Alert]:
    """Yield the table's alerts that are true at this time of the uptime clock."""
    if table.awaited and news_of(table):
        number = table.game.round
        yield Alert(table.awaited, Kind.TURN, number)
        if (remind_at := reminder_time(table)) is not None and now >= remind_at:
            yield Alert(table.awaited, Kind.DEADLINE, number)
        if table.mode.starts_unasked and number == 1:
            to_come = table.seats[table.game.seat + 1 :]
            yield from (Alert(s.holder, Kind.BEGUN) for s in to_come if s.holder and s.is_playing)
    elif table.result and table.is_shared:
        # Whoever resigned has stopped following the game, but may want the next one.
        people = {seat.holder for seat in table.seats if table.rematch or not seat.is_out}
        kind = Kind.REMATCH if table.rematch else Kind.OVER
        yield from (Alert(each, kind) for each in people if each and each not in table.barred)


def is_still_true(alert: Alert, table: Table, rematch: Table | None, now: float) -> bool:
    if alert.kind == Kind.REMATCH:
        return rematch is not None and place_in_rematch(rematch, alert.player) == "invited"
    return table.result is not None if alert.kind == Kind.OVER else alert in alerts_at(table, now)


def message_of(alert: Alert, table: Table, now: float, language: Language) -> dict[str, str]:
    """Write the message that the service worker shows. Its path is relative to the site."""
    names = names_for(table, alert.player, language)
    rivals = language.all_of(
        name for name, seat in zip(names, table.seats, strict=True) if seat.holder != alert.player
    )
    score = table.match_score
    standing = [match_title(score, names, language)] if score and score.games else []
    if alert.kind == Kind.REMATCH and table.leads_to_game_two:
        title, body = language.say("Game two of your match is ready"), standing
    elif alert.kind == Kind.REMATCH:
        title = language.say("You are invited to a rematch")
        body = [language.say("Play again with {who}.", who=rivals)]
    elif table.result:
        title = language.say("The game is over")
        body = standing or [headline(table.result, names, language)]
    elif alert.kind == Kind.BEGUN:
        title = language.say("{round} has begun", round=table.mode.label(language))
        body = [language.say("You play with {who}.", who=rivals)]
    else:
        is_late = alert.kind == Kind.DEADLINE
        title = language.say("Your time is running out") if is_late else language.say("Your turn")
        body = [language.say("Round {round} with {who}.", round=alert.round, who=rivals)]
        if table.deadline:
            left = duration_text(table.deadline - now, language)
            body.append(language.say("You have {time} left.", time=left))
    return {
        "title": title,
        "body": language.sentences(body),
        "lang": language.code,
        "path": f"games/{table.rematch if alert.kind == Kind.REMATCH else table.id}",
    }


def duration_text(seconds: float, language: Language) -> str:
    """Write a length of time, with up to about two days given in hours, as suits a deadline."""
    return language.duration(seconds, 1.9)
