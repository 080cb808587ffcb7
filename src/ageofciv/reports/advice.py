"""Put the lab's strengths and tuning's changes into sentences."""

from collections.abc import Iterator

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.lab.balance.strength import TOLERANCE
from ageofciv.lab.balance.trials import ACTION, LEGACY, card_of, kind_of
from ageofciv.lab.rates import Estimate
from ageofciv.lab.tuning.tuner import Tuned
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import N_, Language

LIST_NAMES = {
    "main": N_("Main"),
    "legacy": N_("Legacy"),
    "bottom": N_("Bottom space"),
    "middle": N_("Middle space"),
}


def subject_name(pack: Pack, subject: str, language: Language) -> str:
    name = language.name(card_of(pack, subject))
    return language.say("{card}’s legacy", card=name) if kind_of(pack, subject) == LEGACY else name


def signed(points: float) -> str:
    return f"{points:+.1f}".replace("-", "−")


def strength_text(pack: Pack, subject: str, found: Estimate | None, language: Language) -> str:
    if found is None:
        return language.say("too seldom used to measure")
    n = round(abs(found.value))
    if found.low <= 0 <= found.high and found.high - found.value > TOLERANCE:
        text = language.say("too few games to tell")
    elif found.low <= 0 <= found.high or not n:
        text = language.say("about even")
    elif found.value > 0:
        text = language.plural("about {n} point too many", "about {n} points too many", n)
    else:
        text = language.plural("about {n} point too few", "about {n} points too few", n)
    if kind_of(pack, subject) == ACTION:
        text = language.say("{strength} for each worker", strength=text)
    low, high = signed(found.low), signed(found.high)
    return language.say("{strength} ({low} to {high})", strength=text, low=low, high=high)


def _lines_of(pack: Pack, card: CardSpec, language: Language) -> Iterator[tuple[str, str]]:
    if hasattr(card, "workers"):
        yield language.say("Workers"), nouns.amount("worker", card.workers, language)
    if hasattr(card, "coins"):
        yield language.say("Price"), nouns.amount("coin", card.coins, language)
    for name, abilities in zip(card.list_names, card.ability_lists, strict=True):
        label = language.say(LIST_NAMES.get(name, N_("Abilities")))
        yield from (
            (label, CardText(pack, language, card.section).ability(each)) for each in abilities
        )


def differences(
    pack: Pack, old: CardSpec, new: CardSpec, language: Language
) -> list[tuple[str, str, str]]:
    """Compare two cards that differ only in numbers, giving each changed part's label and texts."""
    pairs = zip(_lines_of(pack, old, language), _lines_of(pack, new, language), strict=True)
    return [(label, before, after) for (label, before), (_, after) in pairs if before != after]


def list_of_changes(
    old: Pack, new: Pack, tuned: Tuned, network: list[str], language: Language
) -> str:
    def strength(subject: str, found: Estimate | None) -> str:
        return strength_text(old, subject, found, language)

    def labelled(label: str, text: str) -> str:
        return language.say("{label}: {text}", label=label, text=text)

    lines = [language.say("These figures come from bots. People may play differently."), *network]
    cards = dict.fromkeys(card_of(old, each.subject).id for each in tuned.changed)
    lines += ["", language.say("Changed cards: {n}", n=len(cards))]
    for card in cards:
        lines += ["", f"{language.name(old.find(card))} ({card})"]
        for label, before, after in differences(old, old.find(card), new.find(card), language):
            lines += [f"  {label}", f"    - {before}", f"    + {after}"]
        for subject, was, now, _ in tuned.changed:
            if card_of(old, subject).id == card:
                change = f"{strength(subject, was)} → {strength(subject, now)}"
                lines.append("  " + labelled(subject_name(old, subject, language), change))
    lines += ["", language.say("Cards that no number it tried could fix: {n}", n=len(tuned.uneven))]
    for subject, _, now, _ in tuned.uneven:
        lines.append("  " + labelled(subject_name(old, subject, language), strength(subject, now)))
    return "\n".join(lines) + "\n"
