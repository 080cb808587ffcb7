"""Let a file call a region by the name that the editor shows, as well as by its id."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from ageofciv.cards.checks import entries
from ageofciv.cards.normalising import keyword
from ageofciv.cards.regions import REGIONS
from ageofciv.text.language import LANGUAGES, get_language


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", keyword(name.replace("&", "and")))


@cache
def standard_region_names() -> dict[str, str]:
    """Map the names of the regions that every pack has, in each language, to their ids."""
    return {
        keyword(get_language(code).say(name)): region
        for code in LANGUAGES
        for region, name in REGIONS.items()
    }


def replace_region_names(data: dict[str, Any]) -> None:
    """Put ids in place of names. A name that two regions share is left for the checks to refuse."""
    own = [region for _, region in entries(data, "regions") if isinstance(region.get("id"), str)]
    ids = {*REGIONS, *(region["id"] for region in own)}
    if not (users := [each for each in _region_users(data) if keyword(each["region"]) not in ids]):
        return
    named = [*standard_region_names().items(), *((each, each) for each in ids)]
    for region in own:
        names = name.values() if isinstance(name := region.get("name"), dict) else [name]
        named += [(each, region["id"]) for each in names if isinstance(each, str)]
    meanings: dict[str, set[str]] = {}
    for name, region_id in named:
        meanings.setdefault(_letters(name), set()).add(region_id)
    for user in users:
        if len(meant := meanings.get(_letters(user["region"]), set())) == 1:
            (user["region"],) = meant


def _region_users(value: object) -> Iterator[dict[str, Any]]:
    """Yield the civilizations and the counts that name a region."""
    if isinstance(value, dict) and isinstance(value.get("region"), str):
        yield value
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _region_users(item)
