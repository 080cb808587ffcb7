"""Write a card's rules text. Each verb has its own phrases, which this translates and joins."""

from collections.abc import Iterable

from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.regions import REGIONS
from ageofciv.cards.verbs import AbilitySpec
from ageofciv.cards.verbs.base import Topic
from ageofciv.cards.verbs.inputs import Phrase
from ageofciv.text import nouns
from ageofciv.text.language import Language

# In a compact text, these enclose words that should stay on one line if they can.
OPEN, CLOSE = "\ue100", "\ue101"
# These mark the icons that say when an ability applies, as `nouns.ICONS` marks things.
TIMINGS = {"each-turn": "\ue102", "once": "\ue103", "once-a-game": "\ue104", "at-end": "\ue105"}
_NO_MARKS = dict.fromkeys(map(ord, (OPEN, CLOSE, *TIMINGS.values(), *nouns.ICONS.values())))


def region_names(pack: Pack, language: Language) -> dict[str, str]:
    usual = {region: language.say(name) for region, name in REGIONS.items()}
    return usual | {region.id: language.name(region) for region in pack.spec.regions}


@per_pack
def _topics(pack: Pack) -> frozenset[tuple[Topic, str]]:
    specs = {spec for card in pack.spec.cards for specs in card.ability_lists for spec in specs}
    return frozenset(topic for spec in specs for topic in spec.topics())


class CardText:
    """Writes a pack's abilities as whole sentences or, if `compact`, in short with icons.

    With the `section` of their card, the words can say how it is gained, as in "When you build this".
    """

    def __init__(
        self, pack: Pack, language: Language, section: str = "", *, compact: bool = False
    ) -> None:
        self._pack = pack
        self._language = language
        self.section = section
        self.compact = compact

    def ability(self, spec: AbilitySpec) -> str:
        """Return an ability's text. A compact slot has only its gain, since the page draws the rest."""
        if self.compact:
            return spec.text(self)
        sentence = self._language.say("{sentence}.", sentence=spec.text(self))
        remarks = dict.fromkeys(spec.remarks(self))  # options can repeat one
        return self._language.sentences([sentence, *map(self.tell, remarks)])

    def tell(self, phrase: Phrase, /, **values: object) -> str:
        is_short = self.compact and phrase.short is not None
        return self._language.say(str(phrase[is_short]), **(nouns.ICONS | values))

    def amount(self, noun: str, n: int) -> str:
        return f"{n}{nouns.ICONS[noun]}" if self.compact else nouns.amount(noun, n, self._language)

    def change(self, noun: str, n: int) -> str:
        if self.compact:
            return nouns.signed(n) + nouns.ICONS[noun]
        return nouns.change(noun, n, self._language)

    def plural(self, noun: str) -> str:
        return nouns.ICONS[noun] if self.compact else nouns.label(noun, self._language).lower()

    def unit(self, noun: str) -> str:
        return nouns.ICONS[noun] if self.compact else self.amount(noun, 1).removeprefix("1 ")

    def joined(self, amounts: Iterable[str]) -> str:
        return " ".join(amounts) if self.compact else self.listed(amounts)

    def listed(self, items: Iterable[str]) -> str:
        return self._language.listed(items)

    def all_of(self, items: Iterable[str]) -> str:
        return self._language.all_of(items)

    def together(self, text: str) -> str:
        return f"{OPEN}{text}{CLOSE}" if self.compact else text

    def marked(self, timing: str, text: str) -> str:
        return f"{TIMINGS[timing]}\u00a0{text}" if self.compact else text

    def card_name(self, card_id: str) -> str:
        return self._language.name(self._pack.find(card_id)).translate(_NO_MARKS)

    def slot_count(self, card_id: str) -> int:
        return len(self._pack.find(card_id).ability_lists[0])

    def pack_has(self, topic: Topic, about: str = "") -> bool:
        return (topic, about) in _topics(self._pack)

    def region_name(self, region: str) -> str:
        return region_names(self._pack, self._language)[region].translate(_NO_MARKS)
