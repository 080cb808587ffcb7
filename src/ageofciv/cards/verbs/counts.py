"""A count is what `per` multiplies by, and what a condition tests."""

from collections.abc import Callable, Iterator
from typing import Annotated, ClassVar

from ageofciv.cards.faults import Fault, fault, not_one_of
from ageofciv.cards.verbs.base import COMMON, PackIndex, Place, Words, spec_dataclass
from ageofciv.cards.verbs.inputs import N_, Menu, Name, Number, Part, Phrase, Several, Term
from ageofciv.cards.verbs.ties import Ties, broken_ties, only_with
from ageofciv.engine import constants as c
from ageofciv.engine import structs

# A thing with no phrase is a noun that has an icon.
THINGS = {
    "shield": Term(c.PER_SHIELD, N_("Shields")),
    "tech": Term(c.PER_TECH, N_("Technologies")),
    "wonder": Term(c.PER_WONDER, N_("Wonders")),
    "civ": Term(c.PER_CIV, N_("Civilizations")),
    "worker": Term(c.PER_WORKER, N_("Workers")),
    "coin": Term(c.PER_COIN, N_("Coins")),
    "point": Term(c.PER_POINT, N_("Points")),
    "token": Term(c.PER_TOKEN, N_("Tokens on this card")),
    "weaker_rival": Term(
        c.PER_WEAKER_RIVAL,
        N_("Rivals with fewer shields"),
        Phrase(N_("rival with fewer shields"), N_("rival with fewer {shield}")),
    ),
    "stronger_rival": Term(
        c.PER_STRONGER_RIVAL,
        N_("Rivals with more shields"),
        Phrase(N_("rival with more shields"), N_("rival with more {shield}")),
    ),
    "rival": Term(c.PER_RIVAL, N_("Rivals"), Phrase(N_("rival"))),
    "full_column": Term(
        c.PER_COLUMN,
        N_("Complete technology columns"),
        Phrase(N_("complete technology column"), N_("full {tech} column")),
    ),
    "region": Term(
        c.PER_REGION,
        N_("Different regions"),
        Phrase(N_("different region"), N_("{civ} region")),
    ),
    "war_won": Term(
        c.PER_WAR_WON, N_("Victories in war"), Phrase(N_("victory in war"), N_("war won"))
    ),
    "war_lost": Term(
        c.PER_WAR_LOST, N_("Defeats in war"), Phrase(N_("defeat in war"), N_("war lost"))
    ),
    "round": Term(c.PER_ROUND, N_("Rounds begun"), Phrase(N_("round begun"))),
}
WHOSE = {
    "own": Term(c.OWN, N_("Your own"), Phrase("{things}")),
    "rivals": Term(
        c.RIVALS,
        N_("All rivals’ together"),
        Phrase(N_("{things} that your rivals have"), N_("{things} of all rivals")),
    ),
    "everyone": Term(
        c.EVERYONE,
        N_("Everyone’s together"),
        Phrase(N_("{things} that all players have"), N_("{things} of all players")),
    ),
    "top_rival": Term(
        c.TOP_RIVAL,
        N_("The rival with the most"),
        Phrase(
            N_("{things} of the one rival who has the most {kind}"),
            N_("{things} of the rival with most {kind}"),
        ),
    ),
    "bottom_rival": Term(
        c.BOTTOM_RIVAL,
        N_("The rival with the fewest"),
        Phrase(
            N_("{things} of the one rival who has the fewest {kind}"),
            N_("{things} of the rival with fewest {kind}"),
        ),
    ),
    "next_rival": Term(
        c.NEXT_RIVAL, N_("The player after you"), Phrase(N_("{things} of the player after you"))
    ),
    "previous_rival": Term(
        c.PREVIOUS_RIVAL,
        N_("The player before you"),
        Phrase(N_("{things} of the player before you")),
    ),
    "lead": Term(
        c.LEAD,
        N_("Your lead over the best rival"),
        Phrase(
            N_("{things} by which you exceed the rival who has the most {kind}"),
            N_("{things} more than the rival with most {kind}"),
        ),
    ),
    "lag": Term(
        c.LAG,
        N_("Your lag behind the best rival"),
        Phrase(
            N_("{things} by which you trail the rival who has the most {kind}"),
            N_("{things} fewer than the rival with most {kind}"),
        ),
    ),
}
MAX_THINGS = 4
AS_IT_IS = Phrase("{things}")
YOU_HAVE = Phrase(N_("{things} you have"))
_SO_FAR = Phrase(N_("{things} so far"))
# How a thing is said to be the player's own. A face says so only of those that are also on offer.
_OWN = {
    **dict.fromkeys(
        ("shield", "tech", "worker", "coin", "point", "full_column"),
        Phrase(YOU_HAVE.full, AS_IT_IS.full),
    ),
    "wonder": YOU_HAVE,
    "civ": YOU_HAVE,
    "region": Phrase(N_("{things} among your civilizations"), YOU_HAVE.full),
    "war_won": _SO_FAR,
    "war_lost": _SO_FAR,
}
_ONE = Phrase(N_("1 {thing}"))
_MANY = Phrase(N_("{n} {things}"))
_SET = Phrase(N_("set of {things}"))
_SETS = Phrase(N_("sets of {things}"))
_ON_THIS_CARD = Phrase(N_("{things} on this card"), "{things}")
_FROM = Phrase(N_("{things} from {region}"))
_IN_COLUMN = Phrase(N_("{things} in column {n}"))
_IN_ROWS = (
    Phrase(N_("{things} in the bottom row")),
    Phrase(N_("{things} in the middle row")),
    Phrase(N_("{things} in the top row")),
)
# The counts that the bots' network knows. It takes any other for a small one.
_KNOWN_TO_BOTS = ("shield", "tech", "wonder", "civ", "worker", "coin", "weaker_rival")


@spec_dataclass
class Count:
    """A count of several things counts whole sets of them."""

    of: Annotated[tuple[str, ...], Several(N_("Things"), Menu(N_("Thing"), THINGS), 1, MAX_THINGS)]
    whose: Annotated[str, Menu(N_("Whose"), WHOSE)] = "own"
    region: Annotated[str | None, Name(N_("Only civilizations from"), "region")] = None
    column: Annotated[int | None, Number(N_("Only technologies in column"), 1, c.MAX_COLUMNS)] = (
        None
    )
    row: Annotated[int | None, Number(N_("Only technologies in row"), 1, c.TECH_ROWS)] = None
    ties: ClassVar[Ties] = (
        only_with("region", "of", among=("civ",)),
        only_with("column", "of", among=("tech",)),
        only_with("row", "of", among=("tech",)),
    )

    @property
    def plain(self) -> str | None:
        """Return the thing that is counted, if this counts all of a player's own of one thing."""
        is_plain = len(self.of) == 1 and self.whose == "own"
        return self.of[0] if is_plain and not (self.region or self.column or self.row) else None

    @property
    def ownership(self) -> Phrase:
        """Return the phrase that says whose the things are, if their name does not."""
        return _OWN.get(self.of[0], AS_IT_IS) if self.whose == "own" else AS_IT_IS

    @property
    def trait(self) -> str:
        return self.of[0] if self.of[0] in _KNOWN_TO_BOTS and len(self.of) == 1 else "wonder"

    def faults(self, place: Place) -> Iterator[Fault]:
        yield from broken_ties(self, place)
        if self.region and self.region not in place.regions:
            yield not_one_of(("region",), self.region, place.regions)
        if (self.column or self.row) and not any(
            self.column in (None, x) and self.row in (None, y) for x, y in place.spaces
        ):
            yield fault("the pack has no technology there", ("column" if self.column else "row",))
        if "token" in self.of and place.section in COMMON:
            yield fault("{key} is for cards that a player holds", key="token")

    def compile(self, pack: PackIndex) -> int:
        if self.plain and self.plain != "token":
            return THINGS[self.plain].code
        things = sum({1 << THINGS[thing].code for thing in self.of})
        spaces = pack.spaces_in(self.column, self.row) if self.column or self.row else 0
        whose, region = WHOSE[self.whose].code, pack.region_bit(self.region)
        return pack.count_number(structs.Count(things, whose, region, spaces))

    def needs(self, number: int) -> Iterator[tuple[str, int]]:
        return ((thing, number if self.whose == "own" else 1) for thing in self.of)

    def unit(self, every: int, words: Words) -> str:
        """Name what is counted, as in `wonder` or `2 wonders that your rivals have`."""
        if every == 1:
            return self._text(words, _SET, words.unit)
        if len(self.of) > 1 or THINGS[self.of[0]].phrase.full:
            return words.tell(_MANY, n=every, things=self.plural(words))
        return self._text(words, _SET, lambda noun: words.amount(noun, every))

    def amount(self, n: int, words: Words) -> str:
        """Name a number of what is counted, even if that is 1."""
        if n > 1:
            return self.unit(n, words)
        return words.tell(_ONE, thing=self.unit(1, words))

    def plural(self, words: Words) -> str:
        return self._text(words, _SETS, words.plural)

    def _text(self, words: Words, sets: Phrase, noun: Callable[[str], str]) -> str:
        things, kind = self._things(words, sets, noun), self._things(words, _SETS, words.plural)
        return words.tell(WHOSE[self.whose].phrase, things=things, kind=kind)

    def _things(self, words: Words, sets: Phrase, noun: Callable[[str], str]) -> str:
        if len(self.of) > 1:
            ones = [self._narrowed(t, self._one(t, words), words) for t in self.of]
            return words.tell(sets, things=(words.joined if words.compact else words.all_of)(ones))
        thing = self.of[0]
        return self._narrowed(thing, self._named(thing, words, noun, sets is _SETS), words)

    @staticmethod
    def _one(thing: str, words: Words) -> str:
        phrase = THINGS[thing].phrase
        if phrase.full:
            return words.tell(_ONE, thing=words.tell(phrase))
        return words.unit(thing) if words.compact else words.amount(thing, 1)

    @staticmethod
    def _named(thing: str, words: Words, noun: Callable[[str], str], is_plural: bool) -> str:
        term = THINGS[thing]
        if not term.phrase.full:
            return noun(thing)
        return words.tell(Phrase(term.label)).lower() if is_plural else words.tell(term.phrase)

    def _narrowed(self, thing: str, text: str, words: Words) -> str:
        if thing == "token":
            text = words.tell(_ON_THIS_CARD, things=text)
        if thing == "civ" and self.region:
            text = words.tell(_FROM, things=text, region=words.region_name(self.region))
        if thing == "tech" and self.column:
            text = words.tell(_IN_COLUMN, things=text, n=self.column)
        if thing == "tech" and self.row:
            text = words.tell(_IN_ROWS[self.row - 1], things=text)
        return text


def count_input(label: str) -> Part:
    return Part(label, Count, "of")
