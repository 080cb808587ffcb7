"""All that is public in a position."""

from collections.abc import Iterable
from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.engine import constants as c
from ageofciv.game.notation import notation_for

_PHASES = {c.DAWN: "dawn", c.ACTIONS: "actions", c.CHOOSING: "actions", c.OVER: "over"}


def winners(s: engine.State) -> list[int]:
    if s.phase != c.OVER:
        return []
    return [seat for seat in range(s.players) if engine.final_place(s, seat) == 1]


def view_of(pack: Pack, s: engine.State) -> dict[str, Any]:
    def ids(numbers: Iterable[int]) -> list[str]:
        return [pack.card(number).id for number in numbers if number != c.NO_CARD]

    slot_id = notation_for(pack).slot_id
    return {
        "round": s.round,
        "start_seat": s.start_seat,
        "seat": None if s.phase == c.OVER else s.seat,
        "phase": _PHASES[s.phase],
        "market": [{"id": civ, "coins": n} for civ, n in zip(ids(s.market), s.bonus, strict=True)],
        "actions": ids(s.actions),
        "events": ids(s.events),
        "wonders": ids(s.wonders[: s.wonders_left]),
        "innovations": ids(s.innovations[: s.innovations_left]),
        "players": [_player(pack, s, seat) for seat in range(s.players)],
        "used": [slot_id(pack.layout.abilities[slot].move) for slot in s.used[: s.used_count]],
        "winners": winners(s),
        "choosing": s.phase == c.CHOOSING,
        "spent": [_spent(pack, s, seat) for seat in range(s.players)],
    }


def _spent(pack: Pack, s: engine.State, seat: int) -> list[dict[str, Any]]:
    """The once-a-game abilities that the player holds and has used."""
    layout, spent = pack.layout, []
    for number in engine.held_panels(s, seat):
        panel = layout.panels[number]
        slots = range(panel.first_slot, panel.slots_end)
        for index in (*slots, *range(panel.first_trigger, panel.triggers_end)):
            ability = layout.abilities[index]
            if ability.once and engine.is_spent(s, seat, index):
                card = pack.card(panel.card)
                name = card.lists[number - layout.cards[panel.card].panel]
                spent.append({"card": card.id, "list": name, "index": ability.bit.bit_length() - 1})
    return spent


def _player(pack: Pack, s: engine.State, seat: int) -> dict[str, Any]:
    held: dict[int, list[str]] = {c.CIV: [], c.TECH: [], c.WONDER: [], c.EVENT: []}
    for panel in engine.held_panels(s, seat):
        number = pack.layout.panels[panel].card
        card = pack.card(number)
        if isinstance(card, InnovationSpec):
            card = pack.layout.covered(card)[panel - pack.layout.cards[number].panel]
        if card.id not in held[card.kind]:
            held[card.kind].append(card.id)
    leader, tile = s.leader[seat], s.innovation[seat]
    return {
        "coins": s.coins[seat],
        "points": s.points[seat],
        "workers": s.workers[seat],
        "hand": engine.hand(s, seat),
        "shields": engine.shields(s, seat),
        "civs": held[c.CIV],
        "leader": pack.card(leader).id if leader else None,
        "techs": held[c.TECH],
        "wonders": held[c.WONDER],
        "innovation": pack.card(tile).id if tile else None,
    }
