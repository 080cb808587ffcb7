"""Prepare what is printed on a card."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import NotRequired, TypedDict, cast

from markupsafe import Markup, escape
from pydantic_core import to_json

from ageofciv.cards.editions import has_earlier_cards, has_shipped_cards
from ageofciv.cards.loading import BUILT_IN, shipped_pack
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import (
    ActionSpec,
    CardSpec,
    CivSpec,
    EventSpec,
    InnovationSpec,
    TechSpec,
)
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.kinds.slot import Slot
from ageofciv.game.ability_facts import AbilityFacts, facts_of
from ageofciv.game.sections import INNOVATION_PRICE
from ageofciv.text import nouns
from ageofciv.text.abilities import CLOSE, OPEN, TIMINGS, CardText, region_names
from ageofciv.text.language import N_, Language
from ageofciv.text.pack_names import pack_name
from ageofciv.web.pictures import emblem_of, picture_url

_ART = Path(__file__).parent / "static" / "art"
_NOUN_OF = {mark: noun for noun, mark in nouns.ICONS.items()}
_ICON_WITH_NUMBER = re.compile(f"([+−]?\\d*)([{''.join(_NOUN_OF)}])")
_TIMING_LABELS = {
    "each-turn": N_("Each turn"),
    "once": N_("When gained"),
    "once-a-game": N_("Once a game"),
    "at-end": N_("At the end of the game"),
}
_KEY = {
    "point": N_("Points. Whoever has the most at the end wins."),
    "coin": N_("Coins. They pay for technologies, wonders and some slots."),
    "worker": N_(
        "Workers. "
        "You place them on slots, and can have up to 4. "
        "Those on slots count too, even on red ones."
    ),
    "shield": N_(
        "Shields. "
        "They decide wars. "
        "A war uses up only those that last “until a war ends”. "
        "Fixed ones are those with no “per” or “if”."
    ),
    "tech": N_(
        "Technologies that you have researched. "
        "A discount on research comes off the total, including the slot’s coins."
    ),
    "wonder": N_("Wonders that you have built."),
    "civ": N_("Civilizations that you hold, including declined and annexed ones."),
    "token": N_("Tokens. They lie on a card, whose abilities add, count or spend them."),
    "each-turn": N_(
        "Each turn: it applies once, at the end of each of your turns, even after a rest. "
        "All gains come together, and then you may pay for exchanges."
    ),
    "once": N_(
        "When gained: it applies once, as soon as you get the ability. "
        "Annexing gives only the legacy."
    ),
    "once-a-game": N_("Once a game: after you have used it or it has applied, it is spent."),
    "at-end": N_("At the end of the game: it applies in the final scoring, if you still have it."),
    "war": N_(
        "War, when the tile moves onto this card. Everyone with the fewest shields loses a worker."
    ),
    "plague": N_("Plague, when the tile moves onto this card. Everyone loses a worker."),
    "start": N_("The start player, who goes first in this round."),
}
_WORD_WITH_ICON = re.compile(f"\\b[a-z]+ [{''.join(_NOUN_OF)}]")
_ELEMENT = Markup('<card-face class="{}" data-face="{}">{}</card-face>')

KINDS = {
    "permanent": N_("Permanent action"),
    "action": N_("Action card"),
    "civ": N_("Civilization"),
    "wonder": N_("Wonder"),
    "tech": N_("Technology"),
    "event": N_("Event token"),
    "innovation": N_("Special technology tile"),
}


class Ability(AbilityFacts):
    html: str
    text: str


class Face(TypedDict):
    id: str
    kind: str  # its section of the pack
    kind_name: str
    name: str
    picture: str
    price: int
    lists: list[list[Ability]]
    has_long_name: NotRequired[bool]
    text: NotRequired[str]  # a rule that nothing enforces
    note: NotRequired[str]
    origin: NotRequired[str]
    region: NotRequired[str]  # the style sheets give it a colour and a weave
    workers: NotRequired[int]
    war: NotRequired[bool]
    plague: NotRequired[bool]
    row: NotRequired[int]
    column: NotRequired[int]
    arrows: NotRequired[list[str]]
    covers: NotRequired[list[str]]
    top_name: NotRequired[str]  # the technology that a tile lies below


@lru_cache(maxsize=2048)  # a label can be a player's name
def icon(name: str, label: str = "") -> Markup:
    """Draw an icon. One with no label is hidden from screen readers."""
    meaning = (
        Markup('role="img" aria-label="{}"').format(label)
        if label
        else Markup('aria-hidden="true"')
    )
    svg = Markup('<svg class="icon icon-{0}" {1}><use href="static/art/icons.svg#{0}"/></svg>')
    return svg.format(name, meaning)


@cache
def icon_sprite() -> Markup:
    """Return all icons, for a page that draws cards, perhaps offline, as `#icon-coin` and so on."""
    return Markup((_ART / "icons.svg").read_text("utf-8").replace('id="', 'id="icon-'))


def icon_key(language: Language) -> list[tuple[str, str]]:
    """List each icon that a face can show, and what it means."""
    return [(name, language.say(meaning)) for name, meaning in _KEY.items()]


def emblem(card: CardSpec) -> Markup:
    return emblem_named(emblem_of(card))


@cache
def emblem_named(name: str) -> Markup:
    svg = '<svg class="emblem" aria-hidden="true"><use href="static/art/emblems.svg#{}"/></svg>'
    return Markup(svg).format(name)


class CardFaces:
    def __init__(self, pack: Pack, language: Language) -> None:
        self.pack, self._language = pack, language
        self.is_built_in = has_shipped_cards(pack)
        self.pack_name = pack_name(pack, language)
        self.is_earlier = has_earlier_cards(pack)
        self.sentence = cache(partial(_sentence, pack, language))
        self.short = cache(partial(_short, pack, language))
        self.columns = sorted({tech.column for tech in pack.spec.tech})
        self.regions = region_names(pack, language)
        # Eight colours and four weaves, paired so that no two of a pack's regions look the same
        self._own_looks = {
            region.id: f"own-{n % 8}-{(n + n // 8) % 4}"
            for n, region in enumerate(pack.spec.regions)
        }

    def face(self, card: CardSpec) -> Face:
        """Return all that `static/js/cards` needs in order to draw the card."""
        pack, language, region = self.pack, self._language, getattr(card, "region", None) or ""
        first = pack.layout.cards[pack.numbers[card.id]].ability_list
        face = {
            "id": card.id,
            "kind": card.section,
            "kind_name": language.say(KINDS[card.section]),
            "name": language.name(card),
            "has_long_name": self._has_long_name(card),
            "region": self._own_looks.get(region, region),
            "origin": self.regions.get(region),
            "picture": picture_url(card),
            "price": _price(card),
            "note": card.note and card.note.in_language(language.code),
            "text": card.text and card.text.in_language(language.code),
            "lists": [
                [
                    self._ability(spec, card.section, numbers.get(place))
                    for numbers in [pack.layout.abilities_of(first + nth)]
                    for place, spec in enumerate(specs)
                ]
                for nth, specs in enumerate(card.ability_lists)
            ],
        }
        face |= {key: getattr(card, key, None) for key in ("workers", "war", "plague", "row")}
        if isinstance(card, TechSpec):
            face |= {"column": self.columns.index(card.column) + 1, "arrows": card.arrows}
        if isinstance(card, InnovationSpec):
            face["covers"] = [space.id for space in pack.layout.covered(card)]
            face["top_name"] = language.name(pack.find(card.top))
        return cast("Face", {key: value for key, value in face.items() if value or key == "price"})

    def _ability(self, spec: AbilitySpec, section: str, number: int | None) -> Ability:
        html = str(self.short(spec, section)).replace("static/art/icons.svg#", "#icon-")
        text = self.sentence(spec, section)
        return {"html": html, "text": text, **facts_of(self.pack, spec, number)}

    def element(self, card: CardSpec, state: str = "") -> Markup:
        """Write the element that draws a card. Without scripts, it shows the card's name."""
        face = self.face(card)
        return _ELEMENT.format(state, to_json(face).decode(), face["name"])

    def board(self) -> Markup:
        """Write the element that draws a blank technology board."""
        techs = [self.face(tech) for tech in self.pack.spec.tech]
        return _ELEMENT.format("", to_json(techs).decode(), "")

    def board_remarks(self) -> Iterator[str]:
        """Yield what a player cannot read from the technologies themselves."""
        language = self._language
        if self.pack.spec.tech == shipped_pack(BUILT_IN).spec.tech:
            yield language.say(
                "Each column of the board is a plan for winning. "
                "From the left, they are arms, trade, building, learning and culture."
            )
        for card in self.pack.spec.permanent:
            for slot in card.abilities:
                if (
                    isinstance(slot, Slot)
                    and slot.target == "tech"
                    and slot.coins
                    and not slot.free
                ):
                    yield language.say(
                        "The slot of {card} costs {coins} on top of a technology’s price.",
                        card=language.name(card),
                        coins=nouns.amount("coin", slot.coins, language),
                    )

    def _has_long_name(self, card: CardSpec) -> bool:
        """Tell whether a word of the name is too wide for a card's header.

        Japanese letters count double.
        """
        words = self._language.name(card).split()
        return any(len(word) + sum(ord(letter) > 0x2E80 for letter in word) > 11 for word in words)

    def facts(self, card: CardSpec) -> list[str]:
        """Return the parts of the line under a card's name."""
        language = self._language
        if isinstance(card, CivSpec):
            origin = self.regions[card.region] if card.region else language.say(KINDS[card.section])
            return [origin, nouns.amount("worker", card.workers, language)]
        price = _price(card)
        cost = language.say("Price: {coins}", coins=nouns.amount("coin", price, language))
        return [language.say(KINDS[card.section]), *([cost] if price else [])]

    def remarks(self, card: CardSpec) -> Iterator[str]:
        """Yield the rules that a card's marks stand for."""
        language = self._language
        if isinstance(card, ActionSpec) and card.war:
            yield language.say("When the tile moves onto this card, there is a war.")
        if isinstance(card, ActionSpec) and card.plague:
            yield language.say("When the tile moves onto this card, there is a plague.")
        if isinstance(card, EventSpec):
            yield language.say(
                "Every player gains this as its round begins, and keeps it for that round."
            )
        if isinstance(card, InnovationSpec):
            yield language.say("Each half works only once you have researched its space.")
        if isinstance(card, TechSpec) and card.arrows:
            below = (language.name(self.pack.find(tech)) for tech in card.arrows)
            yield language.say("Needs your cube on {below}.", below=language.any_of(below))


def _price(card: CardSpec) -> int:
    return INNOVATION_PRICE if isinstance(card, InnovationSpec) else getattr(card, "coins", 0)


def _sentence(pack: Pack, language: Language, ability: AbilitySpec, section: str = "") -> str:
    return CardText(pack, language, section).ability(ability)


def _short(pack: Pack, language: Language, ability: AbilitySpec, section: str = "") -> Markup:
    """Write an ability as a card's face shows it, with icons."""

    def amount(found: re.Match[str]) -> str:
        picture = icon(noun := _NOUN_OF[found[2]], nouns.label(noun, language))
        return Markup('<b class="amount">{}{}</b>').format(found[1], picture)

    # An icon that ends a phrase stays on one line with the word before it.
    text = str(escape(CardText(pack, language, section, compact=True).ability(ability)))
    html = _WORD_WITH_ICON.sub(r'<span class="together">\g<0></span>', text)
    html = _ICON_WITH_NUMBER.sub(amount, html)
    for name, mark in TIMINGS.items():
        html = html.replace(mark, icon(name, language.say(_TIMING_LABELS[name])))
    return Markup(html.replace(OPEN, '<span class="rate">').replace(CLOSE, "</span>"))


@per_pack
def card_faces(pack: Pack, language: Language) -> CardFaces:
    return CardFaces(pack, language)
