"""What a move would do, in plain sentences."""

from collections.abc import Sequence
from itertools import takewhile

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.moves import unpack_effect_subject
from ageofciv.text import nouns
from ageofciv.text.language import N_, Language
from ageofciv.text.log_events import SUMMED, LogEvent, effect_text, is_worth_telling, summed_text

_BY_THE_RULES = {
    c.DECLINED: N_("{card} declines, and its main ability stops."),
    c.TOOK_BONUS: N_("Bonus coins on {card}: {change}."),
    c.TOOK_COINS: N_("From your rivals: {change}."),
    c.CLAMPED: N_("Kept within the limits: {change}."),
    c.LOST_RED: N_("Workers on red slots go to the supply."),
    c.WON_WAR: N_("A war follows, and you win it."),
    c.LOST_WAR: N_("A war follows, and you lose it."),
    c.PLAGUE_BEGAN: N_("A plague follows."),
}
_CHOSEN = (c.PLACED, c.PLACED_OTHERWISE, c.EXCHANGED, c.USED, c.PAID)


def preview_texts(
    pack: Pack, seat: int, log_events: Sequence[LogEvent], language: Language
) -> list[str]:
    """What explains a move's outcome for its player, beyond the move itself."""
    chosen = [each.ability for each in log_events if each.kind in _CHOSEN]
    in_turn = takewhile(lambda each: each.kind not in (c.ROUND_BEGAN, c.FINAL_SCORING), log_events)
    given = [each for each in in_turn if each.kind in (c.GAINED, SUMMED) and each.seat != seat]
    texts = []
    totals = (
        sum(e.coins for e in given),
        sum(e.points for e in given),
        sum(e.workers for e in given),
    )
    if change := nouns.changes(*totals, language):
        texts.append(language.say("For your rivals: {change}.", change=change))
    taken = sum(each.coins for each in log_events if each[:2] == (c.TOOK_COINS, seat))
    for event in filter(is_worth_telling, log_events):
        kind, whose, subject, coins, points, workers = event
        if kind == c.TOOK_COINS and whose == seat:  # all the rivals' coins are told at once
            coins, taken = taken, 0
            if not coins:
                continue
        change = nouns.changes(coins, points, workers, language)
        if whose != seat and kind != c.PLAGUE_BEGAN:
            continue
        if kind in _BY_THE_RULES:
            card = language.name(pack.card(subject)) if kind in (c.DECLINED, c.TOOK_BONUS) else ""
            texts.append(language.say(_BY_THE_RULES[kind], card=card, change=change))
        elif kind == c.EFFECT_APPLIED and unpack_effect_subject(subject)[1] < c.FIRST_DECISION:
            # A decision needs no note, since its choice names it.
            texts.append(effect_text(pack, subject, language.say("You"), language))
        elif kind == SUMMED:
            texts.append(summed_text(event, language.say("You"), language))
        elif kind == c.LAPSED:
            card = language.name(pack.card_with(subject))
            texts.append(language.say("{card} has nothing to offer you.", card=card))
        elif kind == c.SPARED:
            card = language.name(pack.card_with(subject))
            texts.append(language.say("{card} makes this red slot count as white.", card=card))
        elif kind == c.GAINED and subject not in chosen:
            card = language.name(pack.card_with(subject))
            texts.append(language.say("{card}: {change}.", card=card, change=change))
    return texts
