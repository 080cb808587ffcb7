"""What moves did, in plain sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import Language, later


class Happening(NamedTuple):
    """One thing that a move did. The amounts of a move's happenings add up to its whole effect."""

    kind: int
    seat: int
    subject: int
    coins: int
    points: int
    workers: int


_ABOUT_A_CARD = {
    c.ROSE: later("{who} rose as {card}."),
    c.ANNEXED: later("{who} annexed {card}."),
    c.DECLINED: later("{card} declined."),
    c.TOOK_BONUS: later("Bonus coins on {card}: {change}."),
    c.NEW_WORKERS: later("The people of {card}: {change}."),
    c.REVEALED: later("{card} came to the market."),
    c.RESEARCHED: later("{who} researched {card}."),
    c.BUILT: later("{who} built {card}."),
    c.BOUGHT: later("{who} bought {card}: {change}."),
    c.WAR_BEGAN: later("{card} brought war."),
    c.PLAGUE_BEGAN: later("{card} brought a plague."),
    c.EVENT_BEGAN: later("The world changed: {card}."),
}
_OTHERS = {
    c.PASSED: later("{who} passed at the Dawn."),
    c.LAID_BONUS: later("A coin went on each civilization not chosen."),
    c.CLAMPED: later("Kept within the limits: {change}."),
    c.RESTED: later("{who} rested: {change}."),
    c.LOST_RED: later("Red slots sent workers to the supply: {change}."),
    c.ENDED_TURN: later("{who} ended the turn."),
    c.ROUND_BEGAN: later("Round {round}"),
    c.WON_WAR: later("{who} won the war."),
    c.LOST_WAR: later("{who} lost the war."),
    c.LOST_WORKER: later("{who} lost a worker."),
    c.WAS_IMMUNE: later("{who} lost no worker, thanks to an ability."),
    c.FINAL_SCORING: later("Final scoring"),
    c.TOOK_COINS: later("From a rival: {change}"),
    c.MADE_NO_EXCHANGE: later("{who} declined an exchange."),
}
_ABOUT_AN_ABILITY = {
    c.GAINED: later("{who} got {change} from {card}."),
    c.DEMANDED: later("{who} demanded coins with {card}."),
    c.SPARED: later("{card} made the red slot count as white."),
    c.EXCHANGED: later("{who} made the exchange of {card}: {change}."),
}


def is_worth_telling(happening: Happening) -> bool:
    changes_nothing = not (happening.coins or happening.points or happening.workers)
    return not (changes_nothing and happening.kind in (c.TOOK_BONUS, c.NEW_WORKERS, c.GAINED))


def happening_text(pack: Pack, happening: Happening, names: Sequence[str], tongue: Language) -> str:
    kind, seat, subject, coins, points, workers = happening
    who, change = names[seat], nouns.changes(coins, points, workers, tongue)
    if kind in _ABOUT_A_CARD:
        card = tongue.name(pack.card(subject))
        return tongue.say(_ABOUT_A_CARD[kind], who=who, card=card, change=change)
    if kind in _OTHERS:
        return tongue.say(_OTHERS[kind], who=who, change=change, round=subject)

    if kind == c.GAVE_COINS:
        return tongue.say(
            "{who} handed over {coins}.", who=who, coins=nouns.amount("coin", -coins, tongue)
        )

    card, spec = tongue.name(pack.card_with(subject)), pack.layout.ability_specs[subject]
    if kind == c.PLACED:
        placed = nouns.amount("worker", spec.workers or 1, tongue)
        if coins:
            price = nouns.amount("coin", -coins, tongue)
            return tongue.say(
                "{who} placed {workers} on {card} and paid {price}.",
                who=who,
                workers=placed,
                card=card,
                price=price,
            )
        return tongue.say("{who} placed {workers} on {card}.", who=who, workers=placed, card=card)
    if kind == c.GAINED and spec.per:
        rate = CardText(pack, tongue).rate(spec)
        return tongue.say(
            "{who} got {change} from {card} ({rate}).", who=who, change=change, card=card, rate=rate
        )
    return tongue.say(_ABOUT_AN_ABILITY[kind], who=who, change=change, card=card)


def round_news(
    pack: Pack, happenings: Sequence[Happening], names: Sequence[str], tongue: Language
) -> list[str]:
    """A new round in a few words: its number, then any war, plague and event."""
    news = []
    for happening in happenings:
        if happening.kind == c.WAR_BEGAN:
            losers = [names[each.seat] for each in happenings if each.kind == c.LOST_WAR]
            if len(losers) == len(names):
                news.append(tongue.say("Everyone lost the war."))
            else:
                news.append(tongue.say("{who} lost the war.", who=tongue.all_of(losers)))
        elif happening.kind in (c.ROUND_BEGAN, c.PLAGUE_BEGAN, c.EVENT_BEGAN):
            news.append(happening_text(pack, happening, names, tongue))
    return news
