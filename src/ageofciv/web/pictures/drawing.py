"""Put one picture together."""

from functools import lru_cache
from string import Template

from ageofciv.web.pictures.art import art

_SKY = ("zenith", "sky", "haze", "sun", "far", "mid", "near", "dark")
_PAINT = ("light", "body", "shade", "ink")


@lru_cache(maxsize=512)
def draw(setting: str, emblem: str) -> bytes:
    parts = art()
    own = parts.emblems[emblem]
    scene = parts.settings[setting] | own
    if own.get("home") != setting:
        scene |= parts.settings[setting]
    values = dict(zip(_SKY, parts.skies[scene["sky"]].split(), strict=True))
    values |= zip(_PAINT, parts.paints[scene["paint"]].split(), strict=True)

    subject = scene.get("subject", emblem)
    if subject in parts.subjects:
        drawn = Template(parts.subjects[subject]).safe_substitute(parts.layout | parts.silhouettes)
    else:
        drawn = Template(parts.layout["silhouette"]).substitute(path=parts.silhouettes[subject])
    behind, _, before = scene["scenery"].partition("|")
    layers = {"behind": _scenery(behind), "subject": drawn, "before": _scenery(before)}
    svg = Template(parts.layout["picture"]).safe_substitute(layers)
    return Template(svg).substitute(values).replace("\n", "").encode()


def _scenery(names: str) -> str:
    """Draw the named pieces of scenery.

    One whose name starts with a minus sign is flipped from left to right.
    """
    flipped = '<g transform="matrix(-1 0 0 1 300 0)">{}</g>'
    return "".join(
        flipped.format(art().scenery[name[1:]]) if name[0] == "-" else art().scenery[name]
        for name in names.split()
    )
