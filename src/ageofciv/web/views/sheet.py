"""The score sheet."""

from collections.abc import Sequence
from dataclasses import dataclass

from ageofciv import engine
from ageofciv.engine import constants as c
from ageofciv.game.game import state_of
from ageofciv.game.history import Step
from ageofciv.game.scores import FINAL, ranking, scores
from ageofciv.tables.table import Table
from ageofciv.text.language import N_, Language
from ageofciv.web.views.listing import result_text

_SOURCES = {
    N_("Actions"): (c.PERMANENT, c.ACTION),
    N_("Civilizations"): (c.CIV,),
    N_("Technologies"): (c.TECH, c.INNOVATION),
    N_("Wonders"): (c.WONDER,),
    N_("Events"): (c.EVENT,),
}


@dataclass(frozen=True)
class Row:
    label: str
    points: list[int]  # by seat
    cards: Sequence["Row"] = ()


class Sheet:
    def __init__(
        self, table: Table, steps: Sequence[Step], names: Sequence[str], language: Language
    ) -> None:
        s, pack = state_of(table.game), table.pack
        found = scores(pack, s.players, steps)
        self.places = table.places
        self.order = sorted(ranking(s), key=self.places.__getitem__)
        self.title = result_text(table, names, language)
        self.tie_break = ""
        if len(stayed := [seat for seat in self.order if not table.seats[seat].is_out]) > 1:
            self.tie_break = _tie_break(s, stayed, names, language)
        self.has_forfeits = len(stayed) < s.players
        self.by_round = [
            Row(
                language.say("Final scoring")
                if n == FINAL
                else language.say("Round {round}", round=n),
                points,
            )
            for n, points in found.by_round.items()
        ]
        self.by_source = []
        for label, kinds in _SOURCES.items():
            cards = [
                Row(language.name(pack.card(card)), points)
                for card, points in sorted(found.by_card.items())
                if pack.layout.cards[card].kind in kinds
            ]
            if cards or c.EVENT not in kinds:
                sums = [sum(row.points[seat] for row in cards) for seat in range(s.players)]
                self.by_source.append(Row(language.say(label), sums, cards))
        if c.NO_CARD in found.by_card:
            self.by_source.append(Row(language.say("Limits on points"), found.by_card[c.NO_CARD]))


def _tie_break(s: engine.State, order: list[int], names: Sequence[str], language: Language) -> str:
    first, second = order[:2]
    count = engine.deciding_count(s, first, second)
    if count == c.PER_POINT:
        return language.say("The most points win, so no tie-break was needed.")
    if count == c.FLAT:
        return language.say("Tie-break: level on points, workers and coins, so the win is shared.")
    have = s.workers if count == c.PER_WORKER else s.coins
    tied = [seat for seat in order if engine.deciding_count(s, first, seat) in (c.FLAT, count)]
    counts = language.listed(f"{names[seat]} {have[seat]}" for seat in tied)
    if count == c.PER_WORKER:
        return language.say(
            "Tie-break: points were level, so workers decided ({counts}).", counts=counts
        )
    return language.say(
        "Tie-break: points and workers were level, so coins decided ({counts}).", counts=counts
    )
