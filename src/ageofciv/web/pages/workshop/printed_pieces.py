"""Say what each piece of a pack shows on paper, and so which pieces a change touches."""

import hashlib
from collections.abc import Iterator
from typing import Any, NamedTuple

from pydantic_core import to_json

from ageofciv.cards.editions import base_of, has_earlier_cards, was_built_in
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import CardSpec, InnovationSpec
from ageofciv.text.language import Language
from ageofciv.web.card_faces import card_faces, icon_key

# The engine's numbers shift when another card changes, and paper does not show them.
_NOT_PRINTED = ("number", "piece")


class Piece(NamedTuple):
    id: str
    kind: str
    name: str
    shape: str
    shown: dict[str, Any]  # all that the piece is drawn from


def pieces_of(pack: Pack, language: Language) -> Iterator[Piece]:
    """Yield the pieces in the order in which they are printed."""
    spec, faces = pack.spec, card_faces(pack, language)

    def face(card: CardSpec) -> dict[str, Any]:
        whole = faces.face(card)
        lists = [
            [
                {key: value for key, value in each.items() if key not in _NOT_PRINTED}
                for each in part
            ]
            for part in whole["lists"]
        ]
        return {**whole, "lists": lists}

    for card in (*spec.permanent, *spec.action, *spec.civ, *spec.wonder, *spec.event):
        yield Piece(card.id, card.section, language.name(card), "card", {"card": face(card)})
    techs = [face(tech) for tech in spec.tech]
    if techs:
        yield Piece(".board", "tech", language.say("Technology board"), "board", {"techs": techs})
    for tile in spec.innovation:
        shown = {
            "card": face(tile),
            "columns": len(faces.columns),
            "techs": _around(tile, pack, techs),
        }
        yield Piece(tile.id, tile.section, language.name(tile), "tile", shown)
    key = {"legend": icon_key(language), "coins": spec.starting_coins}
    yield Piece(".key", "key", language.say("Key to the icons"), "board", key)


def _around(tile: InnovationSpec, pack: Pack, techs: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return what a tile repeats of the board: its spaces' prices, and the arrows in its column."""
    covered = [space.id for space in pack.layout.covered(tile)]
    columns = {tech["id"]: tech["column"] for tech in techs}
    own = columns[covered[0]]
    arrows = {
        tech["id"]: [
            source
            for source in tech.get("arrows", [])
            if (columns[source] - own) * (tech["column"] - own) <= 0
        ]
        for tech in techs
    }
    sources = {source for each in arrows.values() for source in each}
    return [
        {
            "id": tech["id"],
            "column": tech["column"],
            "row": tech["row"],
            "arrows": arrows[tech["id"]],
            "price": tech["price"] if tech["id"] in covered else 0,
        }
        for tech in techs
        if tech["id"] in (*covered, *sources) or arrows[tech["id"]]
    ]


@per_pack
def stamps_of(pack: Pack, language: Language) -> dict[str, str]:
    """Hash what each piece shows, so that a browser knows whether it has printed the same."""
    return {
        piece.id: hashlib.sha256(to_json(piece.shown)).hexdigest()[:12]
        for piece in pieces_of(pack, language)
    }


def own_pieces(pack: Pack, language: Language) -> set[str]:
    """Return the ids of the pieces that differ from the built-in ones, today's or earlier."""
    shipped = stamps_of(base_of(pack), language)
    differing = {id for id, stamp in stamps_of(pack, language).items() if shipped.get(id) != stamp}
    # A tile repeats a part of the board, which the author may have changed.
    cards = (card for card in pack.spec.cards if not isinstance(card, InnovationSpec))
    differing -= {card.id for card in cards if was_built_in(card)}
    return differing & {".key"} if has_earlier_cards(pack) else differing
