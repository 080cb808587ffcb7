"""Put the lab's strengths and tuning's changes into sentences."""

from collections.abc import Iterator, Mapping

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CardSpec
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import has_strength, is_vague
from ageofciv.lab.balance.trials import ACTION, EVENT, LEGACY, card_of, kind_of
from ageofciv.lab.balance.untested import Untested, untested_in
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
UNITS = {ACTION: N_("{strength} for each worker"), EVENT: N_("{strength} for each player")}
UNTESTED = {
    Untested.TOO_FEW_GAMES: N_("Too few games to tell whether they are even ({n}): {cards}"),
    Untested.NOT_DEALT: N_("Not played, because their expansion was off ({n}): {cards}"),
    Untested.UNCHANGED: N_("Not measured, because they have not changed ({n}): {cards}"),
    Untested.NO_MEASURE: N_("The lab has no measure of their strength ({n}): {cards}"),
    Untested.FREE_TEXT: N_("Their rules in free text were not played ({n}): {cards}"),
}
MAX_NAMES = 12


def subject_name(pack: Pack, subject: str, language: Language) -> str:
    name = language.name(card_of(pack, subject))
    return language.say("{card} (legacy)", card=name) if kind_of(pack, subject) == LEGACY else name


def first_names(names: list[str], total: int, language: Language) -> str:
    """List some names, and say how many of the total are left out."""
    if total == len(names):
        return language.listed(names)
    return language.say("{names} and {n} more", names=language.listed(names), n=total - len(names))


def signed(points: float) -> str:
    return f"{points:+.1f}".replace("-", "−")


def strength_text(pack: Pack, subject: str, found: Estimate | None, language: Language) -> str:
    if not has_strength(pack, subject):
        return language.say("the lab has no measure of its strength")
    if found is None:
        return language.say("too seldom used to measure")
    n = round(abs(found.value))
    if is_vague(found):
        text = language.say("too few games to tell")
    elif found.low <= 0 <= found.high or not n:
        text = language.say("about even")
    elif found.value > 0:
        text = language.plural("about {n} point too many", "about {n} points too many", n)
    else:
        text = language.plural("about {n} point too few", "about {n} points too few", n)
    if unit := UNITS.get(kind_of(pack, subject)):
        text = language.say(unit, strength=text)
    low, high = signed(found.low), signed(found.high)
    return language.say("{strength} ({low} to {high} points)", strength=text, low=low, high=high)


def untested_sentences(
    pack: Pack, untested: Mapping[Untested, list[str]], language: Language
) -> Iterator[str]:
    for reason, subjects in untested.items():
        names = [subject_name(pack, each, language) for each in subjects[:MAX_NAMES]]
        cards = first_names(names, len(subjects), language)
        yield language.say(UNTESTED[reason], n=len(subjects), cards=cards)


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
    run: Experiment, new: Pack, tuned: Tuned, network: list[str], language: Language
) -> str:
    old = run.pack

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
    untested = untested_in(run, {})
    untested.pop(Untested.TOO_FEW_GAMES, None)  # Tuning's surveys measure all of those.
    lines += [""] * bool(untested) + list(untested_sentences(old, untested, language))
    return "\n".join(lines) + "\n"
