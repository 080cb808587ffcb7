"""Moves in a few words, for a plan."""

from collections.abc import Sequence

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.cards.verbs.kinds.trigger import Trigger
from ageofciv.engine import constants as c
from ageofciv.engine import moves as codes
from ageofciv.text.covering import abilities_under, name_under
from ageofciv.text.decisions import Decision, choice_text, decision_in
from ageofciv.text.language import N_, Language
from ageofciv.text.repeats import counted

_WITH_A_CARD = {
    c.RISE: N_("Rise as {card}"),
    c.ANNEX: N_("Annex {card}"),
    c.BUY: N_("Buy {card}"),
    c.CHOOSE: N_("Exchange with {card}"),
    c.USE: N_("Use {card}"),
}
_BARE = {c.PASS: N_("Pass"), c.REST: N_("Rest"), c.END: N_("End turn"), c.CHOOSE: N_("No exchange")}
_TAKING = {c.TECH: N_("Research {card}"), c.WONDER: N_("Build {card}")}
_COLOURS = {"white": N_("{card} (white)"), "red": N_("{card} (red)")}


UNTOLD = (c.PASS, c.END, c.CHOOSE, c.SKIP)  # these go without saying


def plan_texts(
    pack: Pack, start: engine.State, moves: Sequence[int], language: Language
) -> list[str]:
    s, texts = start.copy(), []
    for move in moves:
        if move not in UNTOLD:
            texts.append(
                move_text(pack, move, language, s.innovation[s.seat], decision_in(pack, s))
            )
        engine.apply(s, move)
    return counted(texts, language) or [language.say(_BARE[c.END])]


@per_pack
def move_text(
    pack: Pack, move: int, language: Language, tile: int = 0, decision: Decision | None = None
) -> str:
    """`tile` is the mover's special technology, and `decision` the one that the move answers."""
    if decision:
        text = choice_text(pack, decision, move, tile, language)
        is_triggered = isinstance(pack.layout.ability_specs[decision.ability], Trigger)
        if codes.kind_of(move) != c.OPTION or not is_triggered:
            return text
        # No move before it says which card offered this option.
        asker = language.name(pack.card_with(decision.ability))
        return language.say("{label}: {text}", label=asker, text=text)
    if move in _BARE:
        return language.say(_BARE[move])
    card = pack.card(codes.card_of(move))
    name = name_under(pack, codes.card_of(move), tile, language)
    if codes.kind_of(move) != c.PLACE:
        return language.say(_WITH_A_CARD[codes.kind_of(move)], card=name)
    specs = abilities_under(pack, codes.card_of(move), tile)
    slots = [spec.slot for spec in specs if isinstance(spec, Slot)]
    if len(set(slots)) > 1 and codes.nth_of(move) < len(slots):
        name = language.say(_COLOURS[slots[codes.nth_of(move)]], card=name)
    if not (target := codes.target_of(move)):
        return (
            name if card.kind in (c.PERMANENT, c.ACTION) else language.say("Use {card}", card=name)
        )
    action = language.say(
        _TAKING[pack.card(target).kind], card=name_under(pack, target, tile, language)
    )
    return (
        action
        if card.kind == c.PERMANENT
        else language.say("{action} with {card}", action=action, card=name)
    )
