"""What a list shows of a pack, so that listing many builds none."""

from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import LONGEST, Spec, Translated


class PackSummary(Spec):
    key: str  # in the addresses of its pages
    digest: str
    length: int  # of its JSON
    name: Translated
    civs: int
    wonders: int
    owner: str | None = None
    version: int = 0

    @classmethod
    def of(cls, key: str, pack: Pack) -> "PackSummary":
        spec = pack.spec
        name = {code: spec.name.in_language(code, LONGEST["name"]) for code in ("en", "ja")}
        counts = {"length": len(pack.json), "civs": len(spec.civ), "wonders": len(spec.wonder)}
        return cls.model_validate({"key": key, "digest": pack.digest, "name": name, **counts})
