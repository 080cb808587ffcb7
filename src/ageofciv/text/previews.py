"""These functions say what a move would do, from the log events of playing it on a copy."""

from collections.abc import Iterator, Sequence

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.engine import constants as c
from ageofciv.engine.log_events import (
    NO_ROOM,
    SUMMED,
    LogEvent,
    is_worth_telling,
    parted,
    total,
)
from ageofciv.engine.moves import unpack_effect_subject
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import N_, Language
from ageofciv.text.log_events import effect_text, summed_text

_ABOUT_A_CARD = {
    c.ROSE: N_("You gain both abilities."),
    c.ANNEXED: N_("You gain its legacy only."),
    c.TOOK_MAIN: N_("You gain its legacy and its main ability."),
    c.DECLINED: N_("{card} declines, and its main ability stops."),
    c.TOOK_BONUS: N_("Bonus coins on {card}: {change}."),
}
_ABOUT_AN_ABILITY = {
    c.GAINED: N_("{card}: {change}."),
    c.AFFECTED: N_("A rival’s {card}: {change}."),
    c.LAPSED: N_("{card} has nothing to offer you."),
    c.SPARED: N_("{card} brings the workers on this red slot back."),
}
_OF_A_WAR = {
    c.WON_WAR: N_("A war follows, and you win it with {shields}."),
    c.WITHSTOOD_WAR: N_("A war follows, and you hold out with {shields}."),
    c.LOST_WAR: N_("A war follows, and you lose it with {shields}."),
}
_OTHERS = {
    c.TOOK_COINS: N_("From your rivals: {change}."),
    c.GAVE_COINS: N_("To your rivals: {change}."),
    c.OVER_LIMIT: N_("You then have more workers than the limit: {change}."),
    NO_ROOM: N_("You have no room for more workers."),
    c.LOST_RED: N_("From red slots: {change}."),
    c.LOST_WORKER: N_("You lose a worker."),
    c.WAS_IMMUNE: N_("You keep your workers."),
}
_CHOSEN = (c.PLACED, c.PLACED_OTHERWISE, c.EXCHANGED, c.USED, c.PAID)


def chosen_in(log_events: Sequence[LogEvent]) -> set[int | None]:
    """Return the abilities that the move itself names, whose gains go without saying."""
    return {each.ability for each in log_events if each.kind in _CHOSEN}


def preview_texts(
    pack: Pack, seat: int, log_events: Sequence[LogEvent], language: Language
) -> list[str]:
    """Explain a move's outcome to its player, and then whatever follows the end of their turn."""
    in_turn, afterwards = parted(log_events)
    chosen = chosen_in(in_turn)
    unsaid = [each for each in in_turn if each.kind != c.GAINED or each.subject not in chosen]
    texts = list(_own_texts(pack, seat, unsaid, language))
    # Coins that change hands are told as the player's own.
    theirs = (e for e in in_turn if e.seat != seat and e.kind in (c.GAINED, c.AFFECTED, SUMMED))
    if change := nouns.changes(*total(theirs), language):
        texts.append(language.say("For your rivals: {change}.", change=change))
    if not afterwards or afterwards[0].kind != c.FINAL_SCORING:
        return [*texts, *_own_texts(pack, seat, afterwards, language)]
    if change := nouns.changes(*total(e for e in afterwards if e.seat == seat), language):
        return [*texts, language.say("The game ends. Final scoring: {change}.", change=change)]
    return [*texts, language.say("The game ends.")]


@per_pack
def waiting_text(pack: Pack, ability: int, language: Language) -> str:
    """Quote the ability of a decision that a move leaves, since no amount can show its worth."""
    text = CardText(pack, language).ability(pack.layout.ability_specs[ability])
    return language.say("{label}: {text}", label=language.name(pack.card_with(ability)), text=text)


def _own_texts(
    pack: Pack, seat: int, log_events: Sequence[LogEvent], language: Language
) -> Iterator[str]:
    own = [each for each in log_events if each.seat == seat]
    told = {c.ANNEXED} if any(each.kind == c.TOOK_MAIN for each in own) else set()
    for event in filter(is_worth_telling, log_events):
        if event.kind == c.PLAGUE_BEGAN:
            yield language.say("A plague follows.")
        elif event.seat == seat and event.kind not in told:
            said = event
            if event.kind in (c.TOOK_COINS, c.GAVE_COINS, NO_ROOM):  # Each kind is told once.
                told.add(event.kind)
                said = LogEvent(*event[:3], *total(e for e in own if e.kind == event.kind))
            if text := _text(pack, said, language):
                yield text


def _text(pack: Pack, event: LogEvent, language: Language) -> str:
    kind, subject, change = event.kind, event.subject, nouns.changes(*event[3:], language)
    if kind in _ABOUT_A_CARD:
        card = language.name(pack.card(subject))
        return language.say(_ABOUT_A_CARD[kind], card=card, change=change)
    if kind in _ABOUT_AN_ABILITY and event.ability is not None:
        card = language.name(pack.card_with(event.ability))
        return language.say(_ABOUT_AN_ABILITY[kind], card=card, change=change)
    if kind in _OF_A_WAR:
        return language.say(_OF_A_WAR[kind], shields=nouns.amount("shield", subject, language))
    if kind in _OTHERS:
        return language.say(_OTHERS[kind], change=change)
    if kind == c.BOUGHT and isinstance(tile := pack.card(subject), InnovationSpec):
        return language.say(
            "It replaces {techs}, which you still have to research.",
            techs=language.all_of(map(language.name, pack.layout.covered(tile))),
        )
    if kind == c.EFFECT_APPLIED and unpack_effect_subject(subject)[1] < c.FIRST_DECISION:
        return effect_text(pack, subject, language.say("You"), language)
    # Anything else goes without saying, such as a decision that its own choice names.
    return summed_text(event, language.say("You"), language) if kind == SUMMED else ""
