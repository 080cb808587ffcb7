"""Fit a review to a table, where more than points can decide who wins."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from ageofciv.analysis.plans import Outlook
from ageofciv.analysis.review import Verdict, mistakes
from ageofciv.game.history import PlayedTurn
from ageofciv.server.tables.model.result import chances_at_table
from ageofciv.server.tables.model.table import Table


class TableReview(NamedTuple):
    verdicts: Sequence[Verdict]
    chances: list[tuple[float, ...]]  # at the start and after each turn. They end with the result.
    mistakes: list[Verdict]  # only from turns that the seat's own player played

    @classmethod
    def of(cls, table: Table, opening: Outlook, verdicts: Sequence[Verdict]) -> Self:
        seats, chances = table.seats, [opening.chances]
        for turn, played, _ in verdicts:
            # A player who resigns just as a turn ends was still in the game for that turn.
            last_move = turn.start + len(turn.moves) - 1
            chances.append(
                chances_at_table(seats, table.scoring, last_move, played.outlook.chances)
            )
        if result := table.result:
            winners = result.winners
            chances[-1] = tuple((n in winners) / max(len(winners), 1) for n in range(len(seats)))
        return cls(verdicts, chances, mistakes([v for v in verdicts if is_own_turn(table, v.turn)]))


def has_stand_in(table: Table, turn: PlayedTurn) -> bool:
    """Tell whether a bot played any of this turn for a person who was away or out."""
    moves = range(turn.start, turn.start + len(turn.moves))
    was_out = table.seats[turn.seat].after(turn.start).is_out
    return was_out or not table.stand_in_moves.isdisjoint(moves)


def is_own_turn(table: Table, turn: PlayedTurn) -> bool:
    return turn.start >= table.mode.inherited_moves and not has_stand_in(table, turn)
