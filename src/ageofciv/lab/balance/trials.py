"""Decide which cards a game assigns to which seats.

In a free game the bots choose everything. A survey assigns each seat a card of one kind, and plays
a deal until every card of that kind has had its turn. A focused trial is about one card alone.
An event is assigned to all the seats at once.
"""

from typing import NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CardSpec
from ageofciv.cards.verbs.base import COMMON
from ageofciv.engine import constants as c
from ageofciv.lab.arena import seed_for

FREE, ACTION, CIV, LEGACY = "free", "action", "civ", "legacy"
WONDER, TECH, INNOVATION, EVENT = "wonder", "tech", "innovation", "event"
ASSIGNED = (CIV, LEGACY, WONDER, TECH, INNOVATION, EVENT)


class Trial(NamedTuple):
    kind: str
    deal: int
    cards: list[int]  # by seat
    focus: int | None = None  # If this is set, no other seat is measured.


def subject_of(kind: str, card: CardSpec) -> str:
    """Name the subject whose strength a trial measures: a card's id, or `ID.legacy` for its legacy."""
    return f"{card.id}.{LEGACY}" if kind == LEGACY else card.id


def card_of(pack: Pack, subject: str) -> CardSpec:
    return pack.find(subject.partition(".")[0])


def kind_of(pack: Pack, subject: str) -> str:
    section = card_of(pack, subject).section
    return LEGACY if "." in subject else ACTION if section in COMMON else section


def subjects_on(card: CardSpec) -> list[str]:
    """List a card's subjects. A legacy comes before its civilization."""
    return [subject_of(LEGACY, card), card.id] if card.section == CIV else [card.id]


@per_pack
def groups(pack: Pack, kind: str) -> list[list[int]]:
    """Group the cards of a kind that are compared with each other. Technologies go by row."""
    sections = COMMON if kind == ACTION else (CIV if kind == LEGACY else kind,)
    numbers = [pack.numbers[card.id] for each in sections for card in getattr(pack.spec, each)]
    rows = sorted({pack.layout.cards[card].row for card in numbers})
    return [[n for n in numbers if pack.layout.cards[n].row == row] for row in rows]


def group_of(pack: Pack, subject: str) -> list[int]:
    number = pack.numbers[card_of(pack, subject).id]
    return next(group for group in groups(pack, kind_of(pack, subject)) if number in group)


def survey_games(pack: Pack, players: int, kind: str) -> list[tuple[list[int], int]]:
    """List the games on one deal, each as its group and the number of its cards assigned before it."""
    step = 1 if kind == EVENT else players
    return [(group, first) for group in groups(pack, kind) for first in range(0, len(group), step)]


def survey_trial(pack: Pack, players: int, seed: int, kind: str, nth: int) -> Trial:
    if kind == FREE:
        return Trial(FREE, nth, [c.NO_CARD] * players)
    games = survey_games(pack, players, kind)
    deal, game = divmod(nth, len(games))
    group, first = games[game]
    if kind == EVENT:
        return Trial(kind, deal, [group[first]] * players)
    order = engine.RandomGenerator(seed_for(seed, kind, deal, group[0])).shuffled(group)
    return Trial(kind, deal, [order[(first + n) % len(order)] for n in range(players)])


def focused_trial(pack: Pack, players: int, seed: int, subject: str, deal: int) -> Trial:
    """Plan a game about one card, which goes round the seats and meets new rivals on each deal."""
    kind, card = kind_of(pack, subject), pack.numbers[card_of(pack, subject).id]
    if kind == EVENT:
        return Trial(kind, deal, [card] * players)
    others = [each for each in group_of(pack, subject) if each != card] or [card]
    order = engine.RandomGenerator(seed_for(seed, "rivals", deal)).shuffled(others)
    cards = [order[n % len(order)] for n in range(players - 1)]
    cards.insert(deal % players, card)
    return Trial(kind, deal, cards, deal % players)
