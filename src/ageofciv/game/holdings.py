"""The engine holds ability lists for each player. These functions name the cards that they are on."""

from typing import NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.engine import constants as c


class Holdings(NamedTuple):
    """These are a player's cards by id, in the order taken."""

    civs: tuple[str, ...]
    mains: tuple[str, ...]  # the civilizations whose main ability applies
    techs: tuple[str, ...]
    wonders: tuple[str, ...]
    once: tuple[tuple[int, str, int, int], ...]  # once-a-game abilities: number, card, list, index
    copies: tuple[tuple[str, int], ...]  # of other players' cards: card and list


@per_pack
def _holdings(pack: Pack, ability_lists: tuple[int, ...], copied: tuple[int, ...]) -> Holdings:
    layout, once, copies = pack.layout, [], []
    held: dict[int, list[str]] = {c.CIV: [], c.TECH: [], c.WONDER: [], c.EVENT: []}
    for number in ability_lists:
        ability_list = layout.ability_lists[number]
        card = pack.card(ability_list.card)
        nth = number - layout.cards[ability_list.card].ability_list
        slots = range(ability_list.first_slot, ability_list.slots_end)
        for index in (*slots, *range(ability_list.first_trigger, ability_list.triggers_end)):
            if (ability := layout.abilities[index]).once == c.ONCE_A_GAME:
                once.append((index, card.id, nth, ability.bit.bit_length() - 1))
        if isinstance(card, InnovationSpec):
            card = layout.covered(card)[nth]
        if number in copied:
            copies.append((card.id, nth))
        elif card.id not in held[card.kind]:
            held[card.kind].append(card.id)
    civs, techs, wonders = (tuple(held[kind]) for kind in (c.CIV, c.TECH, c.WONDER))
    mains = tuple(
        civ for civ in civs if layout.cards[pack.numbers[civ]].ability_list in ability_lists
    )
    return Holdings(civs, mains, techs, wonders, tuple(once), tuple(copies))


def holdings_of(pack: Pack, s: engine.State, seat: int) -> Holdings:
    return _holdings(pack, tuple(engine.held_lists(s, seat)), tuple(engine.copied_lists(s, seat)))


def tokens_of(pack: Pack, s: engine.State, seat: int) -> dict[str, int]:
    """Count a player's tokens by the card's id. A special technology's two spaces are added up."""
    places = {}
    for number in engine.held_lists(s, seat):
        if count := engine.tokens_on(s, seat, number):
            card = pack.card(pack.layout.ability_lists[number].card)
            places[card.id, number if card.kind == c.INNOVATION else 0] = count
    tokens: dict[str, int] = {}
    for (card_id, _), count in places.items():
        tokens[card_id] = tokens.get(card_id, 0) + count
    return tokens
