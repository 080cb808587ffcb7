"""Tell which pack an uploaded file is, and what it should be called."""

import re
from collections.abc import Iterable

from ageofciv.cards.editing.edits import Data, change_pack
from ageofciv.cards.editions import BLANK_ID, has_shipped_cards
from ageofciv.cards.loading import SHIPPED_FILES, shipped_pack
from ageofciv.cards.pack import Pack
from ageofciv.server.workshop.model.pack_summary import PackSummary


def _stem_of(file: str) -> str:
    """Return a file's name without its suffix, or the number that a browser gives a second copy."""
    return re.sub(r"( ?\(\d+\))?\.\w+$", "", file).strip()


def with_own_name(pack: Pack, file: str) -> Pack:
    """Name an edited export after its file, if it still has a shipped pack's name or id."""
    specs = [shipped_pack(name).spec for name in SHIPPED_FILES]
    stem = _stem_of(file)
    stem = "My cards" if stem in ("", *(spec.id for spec in specs)) else stem
    slug = "-".join(re.findall("[a-z0-9]+", stem.lower())) or "my-cards"
    fields: Data = {"name": stem} if any(pack.spec.name == spec.name for spec in specs) else {}
    if pack.id in (ids := [spec.id for spec in specs]):
        fields["id"] = f"my-{slug}" if slug in ids else slug
    return change_pack(pack, fields) if fields and not has_shipped_cards(pack) else pack


def version_of(pack: Pack, file: str, offered: Iterable[PackSummary]) -> PackSummary | None:
    """Find the player's pack that an uploaded one is a version of.

    It has or had the same id, and has the same name or file. All blanks begin with one name.
    """
    name, stem = PackSummary.of("", pack).name, _stem_of(file)
    is_named = pack.id != BLANK_ID or stem == BLANK_ID
    alike = (
        each
        for each in offered
        if each.owner and pack.id in (each.pack_id, *each.origin.earlier_ids)
        if (is_named and each.name == name) or _stem_of(each.origin.file) == stem
    )
    return max(alike, key=lambda each: each.changed_at, default=None)
