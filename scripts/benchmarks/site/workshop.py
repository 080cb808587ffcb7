"""Upload the server's pack as one's own, edit it, test it and print it."""

import io
import json

from PIL import Image

from ageofciv import Game, load_pack
from ageofciv.cards.writing import to_toml
from ageofciv.lab.tuning.numbers import numbers_in
from benchmarks.site.visitor import Visitor, found, id_in, where


def edit(me: Visitor, editor: str, card: str) -> None:
    def stamp(card: str) -> str:
        return found('"stamp":"(.*?)"', me.get(f"{editor}?card={card}"))

    values = {"id": "own", "name": "Mine"}
    me.send(
        "POST", f"{editor}?card=", json={"section": "pack", "values": values, "stamp": stamp("")}
    )
    Image.effect_noise((1200, 800), 40).save(picture := io.BytesIO(), "JPEG")
    files = {"file": ("card.jpg", picture.getvalue())}
    me.get(
        "/"
        + found(
            r"(own-pictures/[\w/-]+)", me.send("POST", f"{editor}/picture?card={card}", files=files)
        )
    )
    me.post(f"{editor}/remove?{me.submit(f'{editor}/add', table='civ').partition('?')[2]}")
    me.post(f"{editor}/undo", way="undo")


def tour(me: Visitor, path: str | None, *, has_whole_runs: bool) -> None:
    pack = load_pack(path)
    me.get("/packs", "/" + found(r"(pictures/[\w/-]+\.svg)", me.get("/cards")))
    files = {"file": ("box.toml", to_toml(pack).encode())}
    key = id_in(where(me.send("POST", "/packs", files=files)))
    own, number = (
        f"/packs/{key}",
        next(n for n in numbers_in(pack) if pack.find(n.card).section == "civ"),
    )
    me.get(*(f"{own}/{each}" for each in ("cards", "print", "download", "learning", "balance")))
    me.post(f"{own}/try?card={number.card}")
    game = json.dumps(Game(2, 0, pack).record() | {"pack": None})
    me.post(f"{own}/balance/replay", digest=pack.digest, game=game)
    advice = f"{own}/edit/advice?card={number.card}"
    if has_whole_runs:
        me.until_done("a whole quick balance run", f"{own}/balance/progress")
        me.until_done("a whole test of a card", f"{advice}&play=true")
    else:
        me.send("GET", f"{own}/balance/progress")
        me.send("GET", f"{advice}&play=true")
    stamp = found('"stamp":"(.*?)"', me.get(f"{own}/edit?card={number.card}"))
    me.post(advice, stamp=stamp, number=number.name, value=1)
    edit(me, f"{own}/edit", number.card)
    me.post(f"/packs/{id_in(me.submit('/packs/copy', key=key))}/delete")
