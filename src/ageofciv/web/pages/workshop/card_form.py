"""Give the editor a card, or the pack's own settings, as data, and store what it sends back."""

import hashlib
from collections.abc import Callable
from dataclasses import asdict
from typing import Any, Literal, NamedTuple, TypedDict

from pydantic import BaseModel

from ageofciv.cards.editing import edits
from ageofciv.cards.editions import base_of
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import CARD_TYPES, CardSpec, Spec
from ageofciv.cards.verbs.inputs import inputs_of
from ageofciv.text import nouns
from ageofciv.text.abilities import CardText
from ageofciv.text.language import Language
from ageofciv.web.pages.workshop.editor_form import PACK, in_full

_SETTINGS = ("id", "name", "starting_coins", "regions")


class Stored(TypedDict):
    """This is a card as the pack has it. One that has been removed has no stamp and no values."""

    card: str  # its id, or nothing for the pack's settings
    stamp: str
    section: str
    values: dict[str, object]
    remarks: dict[str, list[str]]  # on the items of each list
    built_in_name: dict[str, str]


class Edit(BaseModel):
    """An edit has the whole of a card but its picture, and the stamp of the version that it changes."""

    section: Literal[*CARD_TYPES, PACK]  # type: ignore[valid-type]
    values: dict[str, Any]
    stamp: str


class Outcome(NamedTuple):
    pack: Pack
    card: str
    is_stale: bool = False


def stamp_of(pack: Pack, card_id: str) -> str:
    """Hash all that an edit of a card can overwrite or, with no card, an edit of the settings."""
    if card_id and card_id not in pack.numbers:
        return ""
    return hashlib.sha256(repr(_values(pack, card_id)).encode()).hexdigest()[:16]


def _values(pack: Pack, card_id: str) -> dict[str, Any]:
    if not card_id:
        return _with_defaults(pack.spec, lambda key: key in _SETTINGS)
    card = pack.find(card_id)
    lists = {name: list(map(in_full, getattr(card, name))) for name in card.list_names}
    return _with_defaults(card, lambda key: key not in ("picture", *lists)) | lists


def _with_defaults(spec: Spec, is_wanted: Callable[[str], bool]) -> dict[str, Any]:
    return {
        key: entry.input.write(value)
        for key, entry in inputs_of(type(spec)).items()
        if is_wanted(key) and (value := getattr(spec, entry.name)) is not None
    }


def stored(pack: Pack, card_id: str, language: Language) -> Stored:
    stamp, base = stamp_of(pack, card_id), base_of(pack)
    card = pack.find(card_id) if card_id in pack.numbers else None
    return Stored(
        card=card_id,
        stamp=stamp,
        section=card.section if card else PACK if stamp else "",
        values=_values(pack, card_id) if stamp else {},
        remarks=_remarks(pack, card, language),
        built_in_name=asdict(base.find(card_id).name) if card_id in base.numbers else {},
    )


def _remarks(pack: Pack, card: CardSpec | None, language: Language) -> dict[str, list[str]]:
    if card:
        words = CardText(pack, language, card.section)
        return {name: list(map(words.ability, getattr(card, name))) for name in card.list_names}
    counts = (sum(civ.region == each.id for civ in pack.spec.civ) for each in pack.spec.regions)
    return {"regions": [nouns.amount("civ", count, language) for count in counts]}


def applied(pack: Pack, card_id: str, edit: Edit) -> Outcome:
    """Apply an edit, unless another has come first. Raises `PackError`.

    An edit that the pack has already is not stale, so one whose answer was lost can be sent again.
    """
    new_id = str(edit.values.get("id")) if edit.section != PACK else ""
    is_current = edit.stamp == stamp_of(pack, card_id)
    was_renamed = not is_current and card_id not in pack.numbers and new_id in pack.numbers
    if card_id and edit.section != PACK:
        new = edits.put_card(pack, edit.section, new_id if was_renamed else card_id, edit.values)
    else:
        new = edits.change_pack(pack, {key: edit.values.get(key) for key in _SETTINGS})
    return Outcome(new, new_id) if is_current or new == pack else Outcome(pack, card_id, True)
