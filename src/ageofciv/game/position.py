"""A position as the table's page draws it, in sections that change at different times.

Cards go by their ids, and abilities by the engine's numbers, which the card faces carry too.
"""

from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.game.setup import Setup
from ageofciv.game.view import holdings_of, reserved_in, tokens_of
from ageofciv.text.decisions import decision_in

Section = dict[str, Any]
INNOVATION_PRICE = c.INNOVATION_PRICE
LIMITS = {"rounds": c.ROUNDS, "workers": c.BASE_WORKER_LIMIT, "tile": c.TILE_WIDTH}
_PHASES = {
    c.DAWN: "dawn",
    c.ACTIONS: "actions",
    c.CHOOSING: "choosing",
    c.DECIDING: "deciding",
    c.OVER: "over",
}


def _id(pack: Pack, number: int) -> str | None:
    return pack.card(number).id if number else None


def deal_of(setup: Setup) -> Section:
    """What lies face up from the start. Each later round brings an action card, and maybe an event."""
    pack, s = setup.pack, setup.lay_out()
    return {
        "actions": [_id(pack, n) for n in s.actions],
        "wonders": [_id(pack, n) for n in s.wonders[: s.wonders_left]],
        "tiles": [_id(pack, n) for n in s.innovations[: s.innovations_left]],
        "arrivals": [
            {
                "round": n,
                "card": _id(pack, engine.arriving_card(s, n)),
                "event": _id(pack, engine.event_of(s, n)),
            }
            for n in range(2, c.ROUNDS + 1)
        ],
    }


def position_of(pack: Pack, s: engine.State) -> dict[str, Any]:
    """A face-down card in the market has no id."""
    sections: dict[str, Any] = {
        "turn": turn_of(pack, s),
        "market": [(_id(pack, civ), n) for civ, n in zip(s.market, s.bonus, strict=True)],
    }
    reserved = reserved_in(pack, s)
    for seat in range(s.players):
        empire, varying = _empire(pack, s, seat)
        sections[f"empire{seat}"] = empire
        sections[f"player{seat}"] = {
            **counts_of(s, seat),
            "war": _war_result(s, seat),
            "plague": "loses_worker" if engine.would_lose_worker(s, seat, c.PLAGUE) else "safe",
            "yields": {index: engine.yield_of(s, seat, index) for index in varying},
            "tokens": tokens_of(pack, s, seat),
            "reserved": [wonder for wonder, holder in reserved.items() if holder == seat],
            "limit": engine.worker_limit(s, seat),
            "terms": _changed_costs(pack, s, seat),
        }
    return sections


def _changed_costs(pack: Pack, s: engine.State, seat: int) -> dict[int, tuple[int, int]]:
    """Return the workers and coins of each slot that does not take what is printed on it."""
    lists = map(pack.layout.ability_lists.__getitem__, _lists_in_reach(pack, s, seat))
    slots = (slot for each in lists for slot in range(each.first_slot, each.slots_end))
    costs = {slot: engine.slot_cost(s, seat, slot) for slot in slots}
    printed = pack.layout.abilities
    return {n: now for n, now in costs.items() if now != (printed[n].workers, printed[n].price)}


def _lists_in_reach(pack: Pack, s: engine.State, seat: int) -> list[int]:
    common = [pack.layout.cards[card].ability_list for card in (*_permanent(pack), *s.actions)]
    return common + engine.held_lists(s, seat)


def turn_of(pack: Pack, s: engine.State) -> Section:
    decision = decision_in(pack, s)
    asker = decision and {
        "card": pack.card_with(decision.ability).id,
        "ability": decision.ability,
        "operation": decision.operation,
        "waiting": s.pending_count[s.seat],
    }
    return {
        "decision": asker,
        "round": s.round,
        "seat": s.seat,
        "start": s.start_seat,
        "phase": _PHASES[s.phase],
        "placed": s.used[: s.used_count],
    }


def counts_of(s: engine.State, seat: int) -> dict[str, int]:
    return {
        "points": s.points[seat],
        "coins": s.coins[seat],
        "workers": s.workers[seat],
        "shields": engine.shields(s, seat),
        "hand": engine.hand(s, seat),
    }


def cards_of(pack: Pack, s: engine.State, seat: int) -> Section:
    held, lists = holdings_of(pack, s, seat), engine.held_lists(s, seat)
    cards, numbers = pack.layout.cards, pack.numbers
    return {
        "civs": held.civs,
        "leader": _id(pack, s.leader[seat]),
        "mains": [civ for civ in held.civs if cards[numbers[civ]].ability_list in lists],
        "room": engine.room_for_civs(s, seat),
        "techs": held.techs,
        "wonders": held.wonders,
        "tile": _id(pack, s.innovation[seat]),
        "copies": held.copies,
    }


def _war_result(s: engine.State, seat: int) -> str:
    result = engine.war_result(s, seat)
    if result == c.DEFEAT:
        return "loses_worker" if engine.would_lose_worker(s, seat, c.WAR) else "loses"
    return "wins" if result == c.VICTORY else "safe"


def _empire(pack: Pack, s: engine.State, seat: int) -> tuple[Section, tuple[int, ...]]:
    """With the abilities whose yield depends on the position."""
    layout, lists = pack.layout, _lists_in_reach(pack, s, seat)
    targets = {c.TECH: pack.arrays.of_kind[c.TECH], c.WONDER: s.wonders[: s.wonders_left]}
    prices = {
        pack.card(target).id: engine.price_for(s, seat, slot, target)
        for kind, slot in _usual_slots(pack).items()
        for target in targets[kind]
    }
    reached = s.reached[seat] & ~s.cubes[seat]
    empire = {
        **cards_of(pack, s, seat),
        "reached": [_id(pack, n) for n in targets[c.TECH] if layout.cards[n].spaces & reached],
        "open": engine.open_actions(s, seat),
        "closing": engine.closing_actions(s, seat),
        "prices": prices,
    }
    return empire, tuple([index for number in lists for index in _varying(pack, number)])


@per_pack
def _permanent(pack: Pack) -> tuple[int, ...]:
    return tuple(pack.numbers[card.id] for card in pack.spec.permanent)


@per_pack
def _usual_slots(pack: Pack) -> dict[int, int]:
    """By the kind of card that it takes, the first slot of the permanent actions."""
    layout = pack.layout
    lists = (layout.ability_lists[layout.cards[card].ability_list] for card in _permanent(pack))
    slots = [slot for each in lists for slot in range(each.first_slot, each.slots_end)]
    return {takes: slot for slot in reversed(slots) if (takes := layout.abilities[slot].takes)}


@per_pack
def _varying(pack: Pack, number: int) -> tuple[int, ...]:
    """The abilities of a list that can be spent, and its slots and final scoring that can vary."""

    def varies(index: int) -> bool:
        ability = pack.layout.abilities[index]
        depends = ability.per or ability.tests or ability.tribute or ability.plunder
        is_foreseen = ability.timing in (0, c.ON_GAME_END, c.ON_USE)
        is_dormant = ability.timing == c.ON_STATIC and ability.tests
        return bool(
            ability.once or is_dormant or (is_foreseen and (depends or ability.gain_workers))
        )

    return tuple(filter(varies, pack.layout.abilities_of(number).values()))
