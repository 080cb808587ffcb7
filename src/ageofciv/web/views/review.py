"""A game's review as the page shows it."""

from collections.abc import Sequence
from typing import NamedTuple

from ageofciv.analysis.plans import Outlook
from ageofciv.analysis.review import Verdict, mistakes, position_before
from ageofciv.game.history import Turn
from ageofciv.tables.table import Table
from ageofciv.text.moves import plan_texts
from ageofciv.web.views.names import names_for
from ageofciv.web.views.plans import ToldPlan, percent, told_plan
from ageofciv.web.visitor import Visitor


class Mistake(NamedTuple):
    number: int  # of its turn, from 1
    turn: Turn
    played: ToldPlan
    better: ToldPlan
    points: int
    is_own: bool


class Row(NamedTuple):
    turn: Turn
    steps: list[str]
    chances: list[str]


class Review:
    def __init__(
        self, table: Table, who: Visitor, opening: Outlook, verdicts: Sequence[Verdict]
    ) -> None:
        pack, language = table.pack, who.language
        self.names = names_for(table, who.id, language)
        self.colours = [seat.colour for seat in table.seats]
        outlooks = [opening, *(verdict.played.outlook for verdict in verdicts)]
        self.lines = list(zip(*(outlook.chances for outlook in outlooks), strict=True))
        self.rows = [
            Row(
                turn,
                plan_texts(pack, turn.moves, language),
                [*map(percent, played.outlook.chances)],
            )
            for turn, played, _ in verdicts
        ]
        self.mistakes = []
        for verdict in mistakes(verdicts):
            s = position_before(table.game, verdict.turn)
            self.mistakes.append(
                Mistake(
                    verdicts.index(verdict) + 1,
                    verdict.turn,
                    told_plan(pack, s, verdict.played, language),
                    told_plan(pack, s, verdict.best, language),
                    round(verdict.points_lost),
                    table.seats[s.seat].holder == who.id,
                )
            )
        self.is_players = bool(table.seats_of(who.id))
