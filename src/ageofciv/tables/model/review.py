"""A review at a table, where more than points can decide who wins."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ageofciv.analysis.plans import Outlook
from ageofciv.analysis.review import Verdict, mistakes
from ageofciv.tables.model.result import chances_at_table
from ageofciv.tables.model.table import Table


class TableReview(NamedTuple):
    verdicts: Sequence[Verdict]
    chances: list[tuple[float, ...]]  # at the start and after each turn. They end with the result.
    mistakes: list[Verdict]  # none of a bot that played for someone who was out

    @classmethod
    def of(cls, table: Table, opening: Outlook, verdicts: Sequence[Verdict]) -> Self:
        seats, chances = table.seats, [opening.chances]
        for turn, played, _ in verdicts:
            # A player who resigns just as a turn ends was still in the game for that turn.
            last_move = turn.start + len(turn.moves) - 1
            chances.append(chances_at_table(seats, last_move, played.outlook.chances))
        if result := table.result:
            winners = result.winners
            chances[-1] = tuple((n in winners) / max(len(winners), 1) for n in range(len(seats)))
        own = [v for v in verdicts if not seats[v.turn.seat].after(v.turn.start).is_out]
        return cls(verdicts, chances, mistakes(own))
