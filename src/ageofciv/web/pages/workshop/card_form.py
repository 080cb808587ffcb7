"""Turn the editor's forms into the data of a card or a pack, and back.

A field's name is its path in that data, such as `main.0.gain.coins`. Nothing is judged here; what
a field holds goes to the pack's own checks.
"""

import hashlib
from itertools import count
from typing import Any

from starlette.datastructures import FormData

from ageofciv.cards.normalising import whole_number
from ageofciv.cards.pack import Pack
from ageofciv.cards.regions import MAX_OWN_REGIONS, REGIONS
from ageofciv.cards.schema import CARD_TYPES, MAX_ABILITIES, CardSpec
from ageofciv.cards.verbs.base import Place
from ageofciv.importing.packs import load_pack
from ageofciv.text.language import LANGUAGES, Language
from ageofciv.web.pages.workshop import ability_form
from ageofciv.web.pages.workshop.ability_form import Data, Sent

_PLAIN_FIELDS = ("emblem", "region", "workers", "coins", "column", "row", "top", "war", "plague")


def place_of(pack: Pack, section: str) -> Place:
    spec = pack.spec
    return Place(
        section,
        actions=[card.id for card in (*spec.permanent, *spec.action)],
        regions=[*REGIONS, *(region.id for region in spec.regions)],
        spaces=[(tech.column, tech.row) for tech in spec.tech],
    )


def card_values(card: CardSpec) -> Data:
    lists = {name: ability_form.in_full(tuple(getattr(card, name))) for name in card.list_names}
    return card.model_dump(by_alias=True, exclude_defaults=True, exclude=set(lists)) | lists


def pack_values(pack: Pack) -> Data:
    keys = {"id", "name", "starting_coins", "regions"}
    return pack.spec.model_dump(include=keys, exclude_none=True)


def stamp_of(pack: Pack, card_id: str) -> str:
    """Hash all that a card's form can overwrite or, with no card, all that the pack's own form can."""
    values = (
        pack.find(card_id).model_dump(exclude={"picture"}, exclude_defaults=True)
        if card_id
        else pack_values(pack)
    )
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def without_old_translation(name: Data, shown: Data, card_id: str) -> Data:
    """Drop a built-in card's old name in one language when it is renamed in the other."""
    cards = load_pack()
    if card_id not in cards.numbers or shown != cards.find(card_id).name.model_dump():
        return name
    return {code: text for code, text in name.items() if text != shown[code]} or name


def for_pack(card: Data, section: str) -> Data:
    """Return a card as typed, without what only the form needs."""
    names = CARD_TYPES[section].list_names
    return card | {name: list(map(ability_form.for_pack, card[name])) for name in names}


def _fields(sent: Sent, prefix: str, *keys: str) -> Data:
    return {key: value for key in keys if (value := sent[prefix + key])}


def _named(sent: Sent, prefix: str, *texts: str) -> Data:
    """Read an id and a name, with those of the `texts` that are filled in."""
    found = {key: _fields(sent, f"{prefix}{key}.", *LANGUAGES) for key in ("name", *texts)}
    filled = {key: text for key, text in found.items() if text or key == "name"}
    return {"id": sent[f"{prefix}id"], **filled}


def read_pack(form: FormData, dropped: Any, language: Language) -> Data:
    """Read the pack's own fields as typed, without the region at the path `dropped`."""
    sent = Sent(form)
    if "starting_coins" not in sent:
        return _named(sent, "")
    paths = sent.items_of("regions", MAX_OWN_REGIONS)
    regions = [_named(sent, f"{path}.", "note") for path in paths if path != dropped]
    if sent["add"] == "regions" and len(regions) < MAX_OWN_REGIONS:
        taken = {region["id"] for region in regions}
        n = next(n for n in count(1) if f"region-{n}" not in taken)
        name = {language.code: language.say("New region")}
        regions.append({"id": f"region-{n}", "name": name})
    return _named(sent, "") | {"starting_coins": sent["starting_coins"] or None, "regions": regions}


def read_card(form: FormData, place: Place, card_id: str) -> Data:
    """Read the card as typed, and apply the button that sent the form, which may `add` or `drop` a part."""
    sent = Sent(form)
    card = _fields(sent, "", *_PLAIN_FIELDS) | _named(sent, "", "note", "text")
    card["name"] = without_old_translation(
        card["name"], _fields(sent, "shown.", *LANGUAGES), card_id
    )
    if place.section == "tech":
        card["row"] = whole_number(card.get("row"))
        if card["row"] != 1:
            card["from"] = [str(name) for name in form.getlist("from")]
    for name in CARD_TYPES[place.section].list_names:
        paths = [path for path in sent.items_of(name, MAX_ABILITIES) if path != sent["drop"]]
        card[name] = [ability_form.read_ability(sent, path, place) for path in paths]
        if sent["add"] == name:
            kind = ability_form.kinds_for(place)[0]
            card[name].append(ability_form.new_ability(kind, place, {}))
    return card
