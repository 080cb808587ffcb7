"""Where each player's points came from, and what decided the game."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.history import Step

FINAL = c.ROUNDS + 1  # the "round" of final scoring


@dataclass(frozen=True)
class Scores:
    """Each list is by seat. Both breakdowns add up to the players' points."""

    by_card: dict[int, list[int]]  # NO_CARD stands for the limits of 0 and 9,999
    by_round: dict[int, list[int]]


def scores(pack: Pack, players: int, steps: Sequence[Step]) -> Scores:
    by_card: defaultdict[int, list[int]] = defaultdict(lambda: [0] * players)
    by_round = {number: [0] * players for number in range(1, FINAL + 1)}
    for step in steps:
        number = step.round  # a war counts for the round that it ends
        for log_event in step.log_events:
            if log_event.kind == c.FINAL_SCORING:
                number = FINAL
            if log_event.points:
                card = c.NO_CARD
                if log_event.kind in (c.GAINED, c.EXCHANGED):
                    card = pack.numbers[pack.card_with(log_event.subject).id]
                by_card[card][log_event.seat] += log_event.points
                by_round[number][log_event.seat] += log_event.points
    return Scores(dict(by_card), by_round)


def ranking(s: engine.State) -> list[int]:
    return sorted(range(s.players), key=lambda seat: engine.final_place(s, seat))
