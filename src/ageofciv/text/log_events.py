"""What moves did, in plain sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from ageofciv.cards.pack import Pack
from ageofciv.cards.verbs.rewards import GAIN_BY_OPERATION, Reward
from ageofciv.engine import constants as c
from ageofciv.engine.moves import unpack_effect_subject
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import N_, Language

SUMMED = -1  # a kind of log event that stands for `subject` others of one seat, and adds them up


class LogEvent(NamedTuple):
    """One thing that a move did. The amounts of a move's log events add up to its whole effect."""

    kind: int
    seat: int
    subject: int
    coins: int
    points: int
    workers: int

    @property
    def ability(self) -> int | None:
        """The one that it is about, if any."""
        if self.kind in (c.EFFECT_APPLIED, c.PLACED_OTHERWISE):
            return unpack_effect_subject(self.subject)[0]
        return self.subject if self.kind == c.PLACED or self.kind in _ABOUT_AN_ABILITY else None


_ABOUT_A_CARD = {
    c.ROSE: N_("{who} rose as {card}."),
    c.ANNEXED: N_("{who} annexed {card}."),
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
    c.CLAMPED: N_("Kept within the limits: {change}."),
    c.RESTED: N_("{who} rested: {change}."),
    c.LOST_RED: N_("Red slots sent workers to the supply: {change}."),
    c.ENDED_TURN: N_("{who} ended the turn."),
    c.ROUND_BEGAN: N_("Round {round}"),
    c.WON_WAR: N_("{who} won the war."),
    c.LOST_WAR: N_("{who} lost the war."),
    c.LOST_WORKER: N_("{who} lost a worker."),
    c.WAS_IMMUNE: N_("{who} lost no worker, thanks to an ability."),
    c.FINAL_SCORING: N_("Final scoring"),
    c.TOOK_COINS: N_("From a rival: {change}"),
    c.MADE_NO_EXCHANGE: N_("{who} declined an exchange."),
}
_ABOUT_AN_ABILITY = {
    c.GAINED: N_("{who} got {change} from {card}."),
    c.DEMANDED: N_("{who} demanded coins with {card}."),
    c.SPARED: N_("{card} made the red slot count as white."),
    c.EXCHANGED: N_("{who} made the exchange of {card}: {change}."),
    c.USED: N_("{who} used {card}: {change}."),
    c.PAID: N_("{who} paid for {card}: {change}."),
    c.SKIPPED: N_("{who} declined the offer of {card}."),
    c.LAPSED: N_("{card} had nothing to offer {who}."),
}
_CAN_BE_MANY = {
    *(c.GAINED, c.DEMANDED, c.SPARED, c.PAID, c.LAPSED),
    *(c.EFFECT_APPLIED, c.GAVE_COINS, c.TOOK_COINS, c.CLAMPED),
}


def is_worth_telling(log_event: LogEvent) -> bool:
    changes_nothing = not (log_event.coins or log_event.points or log_event.workers)
    is_amount = log_event.kind in (c.TOOK_BONUS, c.NEW_WORKERS, c.GAINED, c.PAID)
    return not (changes_nothing and is_amount)


def abridged(log_events: Sequence[LogEvent], most: int) -> Sequence[LogEvent]:
    """Sum up, for each seat, what abilities do beyond the first `most` things in a part of a move.

    A new round and the final scoring each begin a part. The amounts still add up to the same.
    """
    if len(log_events) <= most:
        return log_events
    kept, sums, left = list[LogEvent](), dict[int, LogEvent](), most
    for event in log_events:
        if event.kind in (c.ROUND_BEGAN, c.FINAL_SCORING):
            kept, sums, left = [*kept, *sums.values()], {}, most
        left -= event.kind in _CAN_BE_MANY
        if left >= 0 or event.kind not in _CAN_BE_MANY:
            kept.append(event)
        else:
            _, _, n, coins, points, workers = sums.get(event.seat, (0,) * 6)
            amounts = coins + event.coins, points + event.points, workers + event.workers
            sums[event.seat] = LogEvent(SUMMED, event.seat, n + 1, *amounts)
    return [*kept, *sums.values()]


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

    if kind == SUMMED:
        return summed_text(log_event, who, language)

    if kind == c.GAVE_COINS:
        return language.say(
            "{who} handed over {coins}.", who=who, coins=nouns.amount("coin", -coins, language)
        )

    if kind == c.EFFECT_APPLIED:
        return effect_text(pack, subject, who, language)

    ability, _, count = unpack_effect_subject(subject)
    card, spec = language.name(pack.card_with(ability)), pack.layout.ability_specs[ability]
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
    if kind == c.GAINED and isinstance(spec, Reward) and spec.per:
        rate = spec.rate(CardText(pack, language))
        return language.say(
            "{who} got {change} from {card} ({rate}).", who=who, change=change, card=card, rate=rate
        )
    return language.say(_ABOUT_AN_ABILITY[kind], who=who, change=change, card=card)
