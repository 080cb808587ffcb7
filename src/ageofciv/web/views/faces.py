"""What is printed on a card."""

import re
import zlib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

from markupsafe import Markup, escape

from ageofciv.cards.loading import load_pack
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import (
    AbilitySpec,
    ActionSpec,
    CardSpec,
    CivSpec,
    EventSpec,
    InnovationSpec,
    Payment,
    TechSpec,
)
from ageofciv.engine.constants import INNOVATION_PRICE, MAX_WORKERS
from ageofciv.game.notation import notation_for
from ageofciv.text import nouns
from ageofciv.text.abilities import CLOSE, OPEN, CardText
from ageofciv.text.language import Language, later

_ART = Path(__file__).parent.parent / "static" / "art"
_NOUN_OF = {mark: noun for noun, mark in nouns.ICONS.items()}
_ICON_WITH_NUMBER = re.compile(f"([+−]?\\d*)([{''.join(_NOUN_OF)}])")

KINDS = {
    "permanent": later("Permanent action"),
    "action": later("Action card"),
    "civ": later("Civilization"),
    "wonder": later("Wonder"),
    "tech": later("Technology"),
    "event": later("Event token"),
    "innovation": later("Special technology tile"),
}
REGIONS = {
    "west-asia": later("West Asia"),
    "africa": later("Africa"),
    "europe": later("Europe"),
    "south-asia": later("South and Southeast Asia"),
    "east-asia": later("East Asia"),
    "americas": later("The Americas"),
    "oceania": later("Oceania"),
}


@lru_cache(maxsize=2048)  # a label can be a player's name
def icon(name: str, label: str = "") -> Markup:
    """An icon with no label is decoration."""
    meaning = (
        Markup('role="img" aria-label="{}"').format(label)
        if label
        else Markup('aria-hidden="true"')
    )
    svg = Markup('<svg class="icon icon-{0}" {1}><use href="static/art/icons.svg#{0}"/></svg>')
    return svg.format(name, meaning)


@cache
def emblem_names() -> tuple[str, ...]:
    return tuple(re.findall(r'<symbol id="([\w-]+)"', (_ART / "emblems.svg").read_text("utf-8")))


def emblem(card: CardSpec) -> Markup:
    """The card's own emblem, or else a seal that its id picks."""
    name = card.emblem
    if name not in emblem_names():
        seals = [name for name in emblem_names() if name.startswith("seal-")]
        name = seals[zlib.crc32(card.id.encode()) % len(seals)]
    return emblem_named(str(name))


@cache
def emblem_named(name: str) -> Markup:
    svg = '<svg class="emblem" aria-hidden="true"><use href="static/art/emblems.svg#{}"/></svg>'
    return Markup(svg).format(name)


class Faces:
    innovation_price = INNOVATION_PRICE
    most_workers = MAX_WORKERS

    def __init__(self, pack: Pack, tongue: Language) -> None:
        self.pack, self._tongue = pack, tongue
        self.is_built_in = pack == load_pack()
        self.sentence = cache(CardText(pack, tongue).ability)
        self.short = cache(self._short)
        self.count = lru_cache(maxsize=256)(self._count)
        self.columns = sorted({tech.column for tech in pack.spec.tech})
        self.regions = {region: tongue.say(name) for region, name in REGIONS.items()}

    def has_long_name(self, card: CardSpec) -> bool:
        """Whether a word of it is too wide for a card's header. Japanese letters count double."""
        words = self._tongue.name(card).split()
        return any(len(word) + sum(ord(letter) > 0x2E80 for letter in word) > 11 for word in words)

    def facts(self, card: CardSpec) -> list[str]:
        """The line under a card's name."""
        tongue = self._tongue
        if isinstance(card, CivSpec):
            origin = self.regions[card.region] if card.region else tongue.say(KINDS[card.table])
            return [origin, nouns.amount("worker", card.workers, tongue)]
        price = INNOVATION_PRICE if isinstance(card, InnovationSpec) else getattr(card, "coins", 0)
        cost = tongue.say("Price: {coins}", coins=nouns.amount("coin", price, tongue))
        return [tongue.say(KINDS[card.table]), *([cost] if price else [])]

    def remarks(self, card: CardSpec) -> Iterator[str]:
        """Rules that a card's marks stand for."""
        tongue = self._tongue
        if isinstance(card, ActionSpec) and card.war:
            yield tongue.say("When the tile moves onto this card, there is a war.")
        if isinstance(card, ActionSpec) and card.plague:
            yield tongue.say("When the tile moves onto this card, there is a plague.")
        if isinstance(card, EventSpec):
            yield tongue.say(
                "Every player gains this as its round begins, and keeps it for that round."
            )
        if isinstance(card, TechSpec) and card.arrows:
            below = (tongue.name(self.pack.find(tech)) for tech in card.arrows)
            yield tongue.say("Needs your cube on {below}.", below=tongue.any_of(below))

    def terms(self, exchange: AbilitySpec) -> Markup:
        """What an exchange costs and gives."""
        text = CardText(self.pack, self._tongue, compact=True)
        return self._with_icons(
            f"{text.payment(exchange.exchange or Payment())} → {text.rate(exchange)}"
        )

    def slot_pieces(self, card: CardSpec, nth: int) -> list[str]:
        """What the page calls the slots on one of a card's lists of abilities, in order."""
        layout, slot_id = self.pack.layout, notation_for(self.pack).slot_id
        panel = layout.panels[layout.cards[self.pack.numbers[card.id]].panel + nth]
        slots = layout.abilities[panel.first_slot : panel.slots_end]
        return [f"slot:{slot_id(slot.move)}" for slot in slots]

    def _count(self, noun: str, n: int | str) -> Markup:
        picture = icon(noun, nouns.label(noun, self._tongue))
        return Markup('<b class="amount">{}{}</b>').format(n, picture)

    def _short(self, ability: AbilitySpec) -> Markup:
        return self._with_icons(CardText(self.pack, self._tongue, compact=True).ability(ability))

    def _with_icons(self, text: str) -> Markup:
        def amount(found: re.Match[str]) -> str:
            return self._count(_NOUN_OF[found[2]], found[1])

        html = _ICON_WITH_NUMBER.sub(amount, str(escape(text)))
        return Markup(html.replace(OPEN, '<span class="rate">').replace(CLOSE, "</span>"))


@lru_cache(maxsize=64)
def faces_for(pack: Pack, tongue: Language) -> Faces:
    return Faces(pack, tongue)
