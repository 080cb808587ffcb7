"""An ability names the slots that it is about by `action` or by `kind`."""

from collections.abc import Iterator
from typing import Annotated

from ageofciv.cards.faults import Fault, fault, misspelt_id, quote
from ageofciv.cards.verbs.base import Draft, PackIndex, Place, Trait, Words
from ageofciv.cards.verbs.inputs import N_, Menu, Name, Phrase, Term
from ageofciv.cards.verbs.ties import clashes
from ageofciv.engine import constants as c


def _kind(code: int, one: str, short: str | None = None) -> Term:
    return Term(code, one, Phrase(one, short))


SLOT_KINDS = {
    "white": _kind(c.WHITE_SLOT, N_("a white slot")),
    "red": _kind(c.RED_SLOT, N_("a red slot")),
    "permanent": _kind(c.PERMANENT_SLOT, N_("a permanent action")),
    "action": _kind(c.ACTION_SLOT, N_("an action card")),
    "civ": _kind(c.CIV_SLOT, N_("a civilization’s slot"), N_("a {civ} slot")),
    "tech": _kind(c.TECH_SLOT, N_("a technology’s slot"), N_("a {tech} slot")),
    "wonder": _kind(c.WONDER_SLOT, N_("a wonder’s slot"), N_("a {wonder} slot")),
}
_EACH = {
    None: Phrase(N_("Each slot")),
    "white": Phrase(N_("Each white slot")),
    "red": Phrase(N_("Each red slot")),
    "permanent": Phrase(N_("Each slot of a permanent action")),
    "action": Phrase(N_("Each slot of an action card"), N_("Each action card slot")),
    "civ": Phrase(N_("Each slot of a civilization"), N_("Each {civ} slot")),
    "tech": Phrase(N_("Each slot of a technology"), N_("Each {tech} slot")),
    "wonder": Phrase(N_("Each slot of a wonder"), N_("Each {wonder} slot")),
}
_NAMED = Phrase(N_("{action}"))  # Japanese puts a card's name in brackets
_EACH_OF_CARD = Phrase(N_("Each {card} slot"))
_ONLY_OF_CARD = Phrase(N_("The {card} slot"))
Action = Annotated[str | None, Name(N_("Only this action"), "action")]
Kind = Annotated[str | None, Menu(N_("Only this kind of slot"), SLOT_KINDS)]
ONE_NAME = clashes("kind", "action")


def faults(action: str | None, place: Place) -> Iterator[Fault]:
    if action and action not in place.actions:
        yield misspelt_id(("action",), action, place.actions[:20]) or fault(
            "{value} is not a permanent action or an action card", ("action",), value=quote(action)
        )


def compile_names(action: str | None, kind: str | None, draft: Draft) -> None:
    on_card = draft.pack.numbers[action] if action else c.NO_CARD
    draft.set(kinds=SLOT_KINDS[kind].code if kind else 0, on_card=on_card)


def text(action: str | None, kind: str | None, words: Words) -> str:
    if action:
        return words.tell(_NAMED, action=words.card_name(action))
    return words.tell(SLOT_KINDS[kind].phrase if kind else Phrase(N_("any slot")))


def each(action: str | None, kind: str | None, words: Words) -> str:
    """Name the slots as the subject of a sentence that holds for each of them by itself."""
    if not action:
        return words.tell(_EACH[kind])
    phrase = _EACH_OF_CARD if words.slot_count(action) > 1 else _ONLY_OF_CARD
    return words.tell(phrase, card=words.card_name(action))


def traits(action: str | None, kind: str | None, pack: PackIndex) -> Iterator[Trait]:
    if kind:
        yield f"on {'civ' if kind == 'wonder' else kind}", 1
    if action:
        card_kind, slots = pack.slots_on(action)
        yield "on one permanent" if card_kind == c.PERMANENT else "on one action", 1
        for slot in slots:
            yield f"on a slot that takes {slot.takes}", 1
