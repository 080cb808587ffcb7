"""These functions say what moves did, in plain sentences."""

from collections.abc import Sequence

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.verbs.rewards import GAIN_BY_OPERATION, Reward
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import NO_ROOM, SUMMED, LogEvent
from ageofciv.engine.moves import unpack_effect_subject
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import N_, Language

_ABOUT_A_CARD = {
    c.ROSE: N_("{who} rose as {card}."),
    c.ANNEXED: N_("{who} annexed {card}."),
    c.TOOK_MAIN: N_("{who} gained the main ability of {card} too."),
    c.DECLINED: N_("{card} declined."),
    c.TOOK_BONUS: N_("Bonus coins on {card}: {change}."),
    c.NEW_WORKERS: N_("The people of {card}: {change}."),
    c.REVEALED: N_("{card} came to the market."),
    c.RESEARCHED: N_("{who} researched {card}."),
    c.BUILT: N_("{who} built {card}."),
    c.BOUGHT: N_("{who} bought {card}: {change}."),
    c.WAR_BEGAN: N_("{card} brought war."),
    c.PLAGUE_BEGAN: N_("{card} brought a plague."),
    c.EVENT_BEGAN: N_("The world changed: {card}."),
}
_OTHERS = {
    c.PASSED: N_("{who} passed at the Dawn."),
    c.LAID_BONUS: N_("A coin went on each civilization not chosen."),
    c.OVER_LIMIT: N_("{who} had more workers than the limit: {change}."),
    NO_ROOM: N_("{who} had no room for more workers."),
    c.RESTED: N_("{who} rested: {change}."),
    c.LOST_RED: N_("Red slots sent workers to the supply: {change}."),
    c.ENDED_TURN: N_("{who} ended the turn."),
    c.ROUND_BEGAN: N_("Round {round}"),
    c.LOST_WORKER: N_("{who} lost a worker."),
    c.WAS_IMMUNE: N_("{who} lost no worker, thanks to an ability."),
    c.FINAL_SCORING: N_("Final scoring"),
    c.TOOK_COINS: N_("From a rival: {change}"),
    c.MADE_NO_EXCHANGE: N_("{who} declined an exchange."),
}
_OF_A_WAR = {
    c.WON_WAR: N_("{who} won with {shields}."),
    c.WITHSTOOD_WAR: N_("{who} held out with {shields}."),
    c.LOST_WAR: N_("{who} lost with {shields}."),
}
_ABOUT_AN_ABILITY = {
    c.GAINED: N_("{who} got {change} from {card}."),
    c.DEMANDED: N_("{who} demanded coins with {card}."),
    c.SPARED: N_("{card} saved the workers on the red slot."),
    c.EXCHANGED: N_("{who} made the exchange of {card}: {change}."),
    c.USED: N_("{who} used {card}: {change}."),
    c.PAID: N_("{who} paid for {card}: {change}."),
    c.SKIPPED: N_("{who} declined the offer of {card}."),
    c.LAPSED: N_("{card} had nothing to offer {who}."),
}


def effect_text(pack: Pack, subject: int, who: str, language: Language) -> str:
    """Its number is an amount or a card, and the verb's sentence uses the one that it is."""
    ability, operation, number = unpack_effect_subject(subject)
    is_card = operation >= c.FIRST_DECISION
    return language.say(
        GAIN_BY_OPERATION[operation].log_message,
        who=who,
        card=language.name(pack.card_with(ability)),
        target=language.name(pack.card(number)) if is_card else "",
        shields=nouns.change("shield", number, language),
        tokens=nouns.change("token", number, language),
    )


def summed_text(log_event: LogEvent, who: str, language: Language) -> str:
    change = nouns.changes(log_event.coins, log_event.points, log_event.workers, language)
    effects = language.plural(
        "{n} more effect ({who})", "{n} more effects ({who})", log_event.subject, who=who
    )
    if not change:
        return language.say("{sentence}.", sentence=effects)
    return language.say("{card}: {change}.", card=effects, change=change)


@per_pack
def _rate_text(pack: Pack, ability: int, language: Language) -> str:
    spec = pack.layout.ability_specs[ability]
    return spec.rate(CardText(pack, language)) if isinstance(spec, Reward) and spec.per else ""


def log_event_text(
    pack: Pack, log_event: LogEvent, names: Sequence[str], language: Language
) -> str:
    kind, seat, subject, coins, points, workers = log_event
    who, change = names[seat], nouns.changes(coins, points, workers, language)
    if kind in _ABOUT_A_CARD:
        card = language.name(pack.card(subject))
        return language.say(_ABOUT_A_CARD[kind], who=who, card=card, change=change)
    if kind in _OTHERS:
        return language.say(_OTHERS[kind], who=who, change=change, round=subject)
    if kind in _OF_A_WAR:
        shields = nouns.amount("shield", subject, language)
        return language.say(_OF_A_WAR[kind], who=who, shields=shields)
    if kind == SUMMED:
        return summed_text(log_event, who, language)
    if kind == c.GAVE_COINS:
        taken = nouns.amount("coin", -coins, language)
        return language.say(
            "{taker} took {coins} from {who}.", taker=names[subject], coins=taken, who=who
        )
    if kind == c.EFFECT_APPLIED:
        return effect_text(pack, subject, who, language)

    ability, _, count = unpack_effect_subject(subject)
    card = language.name(pack.card_with(ability))
    if kind == c.AFFECTED:
        return language.say(
            "{who}: {change}, from {card} ({rival}).",
            who=who,
            change=change,
            card=card,
            rival=names[count],
        )
    if kind in (c.PLACED, c.PLACED_OTHERWISE):
        placed = nouns.amount("worker", count or pack.layout.abilities[ability].workers, language)
        if coins or points:
            paid = (("point", points), ("coin", coins))
            price = language.listed(nouns.amount(noun, -n, language) for noun, n in paid if n)
            return language.say(
                "{who} placed {workers} on {card} and paid {price}.",
                who=who,
                workers=placed,
                card=card,
                price=price,
            )
        return language.say("{who} placed {workers} on {card}.", who=who, workers=placed, card=card)
    if kind in (c.USED, c.EXCHANGED) and not change:
        return language.say("{who} used {card}.", who=who, card=card)
    if kind == c.GAINED and (rate := _rate_text(pack, ability, language)):
        return language.say(
            "{who} got {change} from {card} ({rate}).", who=who, change=change, card=card, rate=rate
        )
    return language.say(_ABOUT_AN_ABILITY[kind], who=who, change=change, card=card)
