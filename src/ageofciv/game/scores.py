"""These functions say where each player's points came from, and what decided the game."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.allowance import Allowance
from ageofciv.game.game import Game
from ageofciv.game.history import PlayedMove, history
from ageofciv.text.language import N_, Language

FINAL = c.ROUNDS + 1  # the "round" of final scoring
_SOURCES = {
    N_("Actions"): (c.PERMANENT, c.ACTION),
    N_("Civilizations"): (c.CIV,),
    N_("Technologies"): (c.TECH, c.INNOVATION),
    N_("Wonders"): (c.WONDER,),
    N_("Events"): (c.EVENT,),
}
_TIE_BREAKS = {
    c.PER_WORKER: N_("Tie-break: points were level, so workers decided ({counts})."),
    c.PER_COIN: N_("Tie-break: points and workers were level, so coins decided ({counts})."),
    c.FLAT: N_("Tie-break: level on points, workers and coins, so the win is shared."),
}


@dataclass(frozen=True)
class Scores:
    """Each list is by seat. Both breakdowns add up to the players' points."""

    by_card: dict[int, list[int]]
    by_round: dict[int, list[int]]


def scores(pack: Pack, players: int, steps: Iterable[PlayedMove]) -> Scores:
    by_card: defaultdict[int, list[int]] = defaultdict(lambda: [0] * players)
    by_round = {number: [0] * players for number in range(1, FINAL + 1)}
    for step in steps:
        number = step.round  # a war counts for the round that it ends
        for log_event in step.log_events:
            if log_event.kind == c.FINAL_SCORING:
                number = FINAL
            if log_event.points and log_event.ability is not None:
                card = pack.numbers[pack.card_with(log_event.ability).id]
                by_card[card][log_event.seat] += log_event.points
                by_round[number][log_event.seat] += log_event.points
    return Scores(dict(by_card), by_round)


def scores_of(game: Game, allowance: Allowance) -> Scores:
    return scores(game.pack, game.players, history(game, allowance))


def final_places(game: Game) -> list[int]:
    """Return each seat's place, by points and then the tie-breaks (G1)."""
    return [engine.final_place(game.state, seat) for seat in range(game.players)]


class Row(TypedDict):
    label: str
    points: list[int]  # by seat
    cards: "list[Row]"


def _row(label: str, points: list[int], cards: Iterable[Row] = ()) -> Row:
    return {"label": label, "points": points, "cards": list(cards)}


def rows_by_round(found: Scores, language: Language) -> list[Row]:
    say = language.say
    return [
        _row(say("Final scoring") if n == FINAL else say("Round {round}", round=n), points)
        for n, points in found.by_round.items()
    ]


def rows_by_source(found: Scores, pack: Pack, language: Language) -> list[Row]:
    rows, seats = [], range(len(found.by_round[FINAL]))
    for label, kinds in _SOURCES.items():
        cards = [
            _row(language.name(pack.card(card)), points)
            for card, points in sorted(found.by_card.items())
            if pack.layout.cards[card].kind in kinds
        ]
        if cards or c.EVENT not in kinds:
            sums = [sum(row["points"][seat] for row in cards) for seat in seats]
            rows.append(_row(language.say(label), sums, cards))
    return rows


def tie_break_text(
    game: Game, order: list[int], names: Sequence[str], language: Language
) -> list[str]:
    """Say what decided between the first two seats of `order`, if their points did not."""
    s, (first, second) = game.state, order[:2]
    count = engine.deciding_count(s, first, second)
    have = s.workers if count == c.PER_WORKER else s.coins
    tied = [seat for seat in order if engine.deciding_count(s, first, seat) in (c.FLAT, count)]
    counts = language.listed(f"{names[seat]} {have[seat]}" for seat in tied)
    return [language.say(_TIE_BREAKS[count], counts=counts)] if count in _TIE_BREAKS else []
