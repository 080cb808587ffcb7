"""What a move would do, in plain sentences."""

from collections.abc import Sequence

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.text import nouns
from ageofciv.text.happenings import Happening, is_worth_telling
from ageofciv.text.language import Language, later

_BY_THE_RULES = {
    c.DECLINED: later("{card} declines, and its main ability stops."),
    c.TOOK_BONUS: later("Bonus coins on {card}: {change}."),
    c.TOOK_COINS: later("From a rival: {change}"),
    c.CLAMPED: later("Kept within the limits: {change}."),
    c.LOST_RED: later("Workers on red slots go to the supply."),
    c.WON_WAR: later("A war follows, and you win it."),
    c.LOST_WAR: later("A war follows, and you lose it."),
    c.PLAGUE_BEGAN: later("A plague follows."),
}


def preview_texts(
    pack: Pack, seat: int, happenings: Sequence[Happening], tongue: Language
) -> list[str]:
    """What explains a move's outcome for its player, beyond the move itself."""
    chosen = [each.subject for each in happenings if each.kind in (c.PLACED, c.EXCHANGED)]
    texts = []
    for kind, whose, subject, coins, points, workers in filter(is_worth_telling, happenings):
        change = nouns.changes(coins, points, workers, tongue)
        if whose != seat and kind != c.PLAGUE_BEGAN:
            continue
        if kind in _BY_THE_RULES:
            card = tongue.name(pack.card(subject)) if kind in (c.DECLINED, c.TOOK_BONUS) else ""
            texts.append(tongue.say(_BY_THE_RULES[kind], card=card, change=change))
        elif kind == c.SPARED:
            card = tongue.name(pack.card_with(subject))
            texts.append(tongue.say("{card} makes this red slot count as white.", card=card))
        elif kind == c.GAINED and subject not in chosen:
            card = tongue.name(pack.card_with(subject))
            texts.append(tongue.say("{label}: {text}", label=card, text=change))
    return texts
