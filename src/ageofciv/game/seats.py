"""Read one seat of the engine's state, with cards by their ids.

This file is compiled with the engine, since a server reads the mover's seat for each of their
choices. A seat's two sections add what the engine would do with its cards now, so that the page can
show it on them and needs no rule of its own.
"""

from collections.abc import Mapping
from typing import Any

from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.engine.counts import shields, worker_limit
from ageofciv.engine.dawn import room_for_civs
from ageofciv.engine.holdings import hand, held_list, held_lists, held_place, is_spent, tokens_on
from ageofciv.engine.prices import changed_costs, open_actions, prices_for, varying_yields
from ageofciv.engine.state import State
from ageofciv.game.seat_types import Empire, EmpireSection, Player, PlayerSection, Spent


def player_of(pack: Pack, s: State, seat: int, projected: int) -> Player:
    ids, pending = pack.ids, []
    for nth in range(s.pending_count[seat]):
        ability = s.arrays.abilities[s.pending_ability[seat * c.MAX_PENDING + nth]]
        pending.append(ids[s.arrays.ability_lists[ability.ability_list].card])
    return {
        "coins": s.coins[seat],
        "points": s.points[seat],
        "projected": projected,
        "workers": s.workers[seat],
        "hand": hand(s, seat),
        "shields": shields(s, seat),
        "war_shields": s.war_shields[seat],
        "tokens": tokens_by_card(ids, s, seat),
        "pending": pending,
    }


def tokens_by_card(ids: tuple[str, ...], s: State, seat: int) -> dict[str, int]:
    """A civilization's two lists share their tokens, and a special technology's are added up."""
    tokens: dict[str, int] = {}
    for nth in range(s.held_count[seat]):
        number = held_list(s, seat, nth)
        count, card = tokens_on(s, seat, number), s.arrays.ability_lists[number].card
        if count and s.arrays.cards[card].kind == c.INNOVATION:
            tokens[ids[card]] = tokens.get(ids[card], 0) + count
        elif count:
            tokens[ids[card]] = count
    return tokens


def empire_of(pack: Pack, s: State, seat: int) -> Empire:
    ids = pack.ids
    civs: list[str] = []
    techs: list[str] = []
    mains, wonders, copies, reserved = [], [], [], []
    spent: list[Spent] = []
    for place in range(seat * c.MAX_HELD, seat * c.MAX_HELD + s.held_count[seat]):
        number = s.held[place]
        card = s.arrays.ability_lists[number].card
        nth = number - s.arrays.cards[card].ability_list
        if s.spent[place]:
            spent += spent_for_good(pack, s, seat, number)
        if s.arrays.cards[card].kind == c.INNOVATION:
            card = tech_under(s, card, nth + 1)
        face = s.arrays.cards[card]
        if s.is_copy[place]:
            copies.append((ids[card], nth))
        elif face.kind == c.TECH and ids[card] not in techs:
            techs.append(ids[card])
        elif face.kind == c.WONDER:
            wonders.append(ids[card])
        elif face.kind == c.CIV and ids[card] not in civs:
            civs.append(ids[card])
            if held_place(s, seat, face.ability_list) >= 0:
                mains.append(ids[card])
    for place in range(s.wonders_left):
        if s.reserved[place] == seat + 1:
            reserved.append(ids[s.wonders[place]])
    return {
        "civs": civs,
        "leader": ids[s.leader[seat]] or None,
        "mains": mains,
        "room": room_for_civs(s, seat),
        "techs": techs,
        "wonders": wonders,
        "innovation": ids[s.innovation[seat]] or None,
        "copies": copies,
        "reserved": reserved,
        "spent": spent,
        "wars_won": s.wars_won[seat],
        "wars_lost": s.wars_lost[seat],
    }


def tech_under(s: State, tile: int, row: int) -> int:
    for tech in s.arrays.of_kind[c.TECH]:
        face = s.arrays.cards[tech]
        if face.row == row and face.spaces & s.arrays.cards[tile].spaces:
            return tech
    return c.NO_CARD


def spent_for_good(pack: Pack, s: State, seat: int, number: int) -> list[Spent]:
    """List the once-a-game abilities of a list that the player has used."""
    spent: list[Spent] = []
    card = s.arrays.ability_lists[number].card
    nth = number - s.arrays.cards[card].ability_list
    for place, index in pack.layout.abilities_of(number).items():
        if s.arrays.abilities[index].once == c.ONCE_A_GAME and is_spent(s, seat, index):
            name = pack.card(card).list_names[nth]
            spent.append({"card": pack.ids[card], "list": name, "index": place})
    return spent


def changes_in(before: Mapping[str, Any], after: Mapping[str, Any]) -> dict[str, object]:
    return {key: value for key, value in after.items() if value != before[key]}


def player_section(s: State, seat: int, player: Player, to_come: dict[str, int]) -> PlayerSection:
    lists = held_lists(s, seat)
    for card in s.arrays.of_kind[c.PERMANENT]:
        lists.append(s.arrays.cards[card].ability_list)
    for place in range(c.ACTION_CARDS):
        lists.append(s.arrays.cards[s.actions[place]].ability_list)
    return {
        **player,
        "worker_limit": worker_limit(s, seat),
        "to_come": to_come,
        "yields": varying_yields(s, seat, lists),
        "costs": changed_costs(s, seat, lists),
    }


def empire_section(
    pack: Pack, s: State, seat: int, empire: Empire, later_rounds: list[State]
) -> EmpireSection:
    ids = pack.ids
    techs, wonders = s.arrays.of_kind[c.TECH], [s.wonders[n] for n in range(s.wonders_left)]
    spaces = s.reached[seat] & ~s.cubes[seat]
    reached = [card for card in techs if s.arrays.cards[card].spaces & spaces]
    prices, slot_prices = {}, {}
    for kind, cards, on_offer in ((c.TECH, techs, reached), (c.WONDER, wonders, wonders)):
        slot = usual_slot(s, kind)
        if slot < 0:
            continue
        for nth, price in enumerate(prices_for(s, seat, slot, cards)):
            prices[ids[cards[nth]]] = price
        if on_offer and s.arrays.abilities[slot].price:
            offered = [prices[ids[card]] for card in on_offer]
            slot_prices[slot] = min(offered), max(offered)
    now, later = open_actions(s, seat), []
    for ahead in later_rounds:
        later += open_actions(ahead, seat)
    return {
        **empire,
        "reached": [ids[card] for card in reached],
        "open": now,
        "closing": [place for place in now if later_rounds and place not in later],
        "prices": prices,
        "slot_prices": slot_prices,
    }


def usual_slot(s: State, kind: int) -> int:
    """Find the first permanent slot that takes a card of this kind, or return -1."""
    for card in s.arrays.of_kind[c.PERMANENT]:
        abilities = s.arrays.ability_lists[s.arrays.cards[card].ability_list]
        for slot in range(abilities.first_slot, abilities.slots_end):
            if s.arrays.abilities[slot].takes == kind:
                return slot
    return -1
