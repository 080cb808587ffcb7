"""A summary is what a list shows of a pack, so that listing many builds none."""

from collections.abc import Mapping

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import LONGEST, Translated
from ageofciv.cards.strict_model import StrictModel
from ageofciv.text.language import get_language
from ageofciv.text.pack_names import pack_name


class Origin(StrictModel):
    """An origin says where a pack has come from."""

    file: str = ""
    digest: str = ""  # of the pack that the file held
    extends_built_in: bool = False
    read: Mapping[str, Mapping[str, int]] = {}  # as in an `Account`, if the file was read whole
    earlier_ids: tuple[str, ...] = ()  # its first and its latest, by which its games are known


class PackSummary(StrictModel):
    key: str  # in the addresses of its pages
    digest: str
    length: int  # of its JSON
    name: Translated
    civs: int
    wonders: int
    owner: str | None = None
    version: int = 0
    # An older summary has none of these.
    pack_id: str = ""
    changed_at: float = 0
    origin: Origin = Origin()
    has_pictures: bool = False
    can_undo: bool = False
    can_redo: bool = False

    @property
    def has_edits(self) -> bool:
        """Tell whether it holds work that the last uploaded file does not."""
        return self.digest != self.origin.digest if self.origin.digest else self.version > 0

    @classmethod
    def of(cls, key: str, pack: Pack) -> "PackSummary":
        spec = pack.spec
        name = {code: pack_name(pack, get_language(code)) for code in ("en", "ja")}
        counts = {"length": len(pack.json), "civs": len(spec.civ), "wonders": len(spec.wonder)}
        facts = {
            "pack_id": pack.id[: LONGEST["id"]],
            "has_pictures": any(c.picture for c in spec.cards),
        }
        return cls.model_validate(
            {"key": key, "digest": pack.digest, "name": name, **counts, **facts}
        )
