"""The table's page gets a position in sections, which change at different times.

A player's two sections add what the engine would do with that player's cards now, so that the page
can show it on them and needs no rule of its own.
"""

from typing import TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.engine import constants as c
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.forecast import RoundAhead, forecast_of, points_to_come, rounds_ahead
from ageofciv.game.position import Empire, Player, id_of, ids_of, position_of
from ageofciv.game.setup import Setup

Amounts = tuple[int, int, int]  # points, coins and workers


class Limits(TypedDict):
    rounds: int
    workers: int
    tile: int  # how many action cards it opens


INNOVATION_PRICE = c.INNOVATION_PRICE
LIMITS = Limits(rounds=c.ROUNDS, workers=c.BASE_WORKER_LIMIT, tile=c.TILE_WIDTH)


class Arrival(TypedDict):
    """Each round after the first brings an action card, and maybe an event."""

    round: int
    card: str
    event: str | None


class Deal(TypedDict):
    """This is what lies face up from the start."""

    actions: list[str]
    wonders: list[str]
    innovations: list[str]
    arrivals: list[Arrival]


class PlayerSection(Player):
    worker_limit: int
    to_come: dict[str, int]  # by card, the points that `projected` adds to those banked
    yields: dict[int, Amounts | None]  # by ability; None if it is spent, or its condition is unmet
    costs: dict[int, tuple[int, int]]  # by slot: workers and coins, where they are not as printed


class EmpireSection(Empire):
    reached: list[str]  # the technologies that are not yet researched, and that an arrow leads to
    open: list[int]  # places in the row of action cards
    closing: list[int]  # those of them that no later round opens
    prices: dict[str, int]  # of technologies and wonders
    slot_prices: dict[int, tuple[int, int]]  # the least and the most, target included


def deal_of(setup: Setup) -> Deal:
    pack, s = setup.pack, setup.lay_out()
    position = position_of(pack, s)
    return {
        "actions": position["actions"],
        "wonders": position["wonders"],
        "innovations": position["innovations"],
        "arrivals": [
            {
                "round": n,
                "card": pack.card(engine.arriving_card(s, n)).id,
                "event": id_of(pack, engine.event_of(s, n)),
            }
            for n in range(2, c.ROUNDS + 1)
        ],
    }


def sections_of(pack: Pack, s: engine.State, allowance: Allowance = UNLIMITED) -> dict[str, object]:
    position, later = position_of(pack, s), rounds_ahead(s, allowance)
    sections: dict[str, object] = {
        "turn": position["turn"],
        "market": position["market"],
        "forecast": forecast_of(s, later),
    }
    for seat, to_come in enumerate(points_to_come(pack, s, allowance)):
        sections[f"player{seat}"] = _player(pack, s, seat, position["players"][seat], to_come)
        sections[f"empire{seat}"] = _empire(pack, s, seat, position["empires"][seat], later)
    return sections


def _player(
    pack: Pack, s: engine.State, seat: int, player: Player, to_come: dict[str, int]
) -> PlayerSection:
    lists = _lists_in_reach(pack, s, seat)
    varying = [index for number in lists for index in _varying(pack, number)]
    return {
        **player,
        "worker_limit": engine.worker_limit(s, seat),
        "to_come": to_come,
        "yields": {index: engine.yield_of(s, seat, index) for index in varying},
        "costs": _changed_costs(pack, s, seat, lists),
    }


def _empire(
    pack: Pack, s: engine.State, seat: int, empire: Empire, rounds: list[RoundAhead]
) -> EmpireSection:
    now = engine.open_actions(s, seat)
    later = {place for each in rounds for place in engine.open_actions(each.state, seat)}
    targets = {c.TECH: pack.arrays.of_kind[c.TECH], c.WONDER: s.wonders[: s.wonders_left]}
    reached = s.reached[seat] & ~s.cubes[seat]
    on_offer = {
        c.TECH: [n for n in targets[c.TECH] if pack.layout.cards[n].spaces & reached],
        c.WONDER: targets[c.WONDER],
    }
    prices, slot_prices = dict[str, int](), {}
    for kind, slot in _usual_slots(pack).items():
        due = {target: engine.price_for(s, seat, slot, target) for target in targets[kind]}
        prices |= {pack.card(target).id: price for target, price in due.items()}
        if on_offer[kind] and pack.layout.abilities[slot].price:
            offered = [due[target] for target in on_offer[kind]]
            slot_prices[slot] = min(offered), max(offered)
    return {
        **empire,
        "reached": ids_of(pack, on_offer[c.TECH]),
        "open": now,
        "closing": [place for place in now if rounds and place not in later],
        "prices": prices,
        "slot_prices": slot_prices,
    }


def _changed_costs(
    pack: Pack, s: engine.State, seat: int, numbers: list[int]
) -> dict[int, tuple[int, int]]:
    """Return the workers and coins of each slot that does not take what is printed on it."""
    lists = map(pack.layout.ability_lists.__getitem__, numbers)
    slots = (slot for each in lists for slot in range(each.first_slot, each.slots_end))
    costs = {slot: engine.slot_cost(s, seat, slot) for slot in slots}
    printed = pack.layout.abilities
    return {n: now for n, now in costs.items() if now != (printed[n].workers, printed[n].price)}


def _lists_in_reach(pack: Pack, s: engine.State, seat: int) -> list[int]:
    common = [pack.layout.cards[card].ability_list for card in (*_permanent(pack), *s.actions)]
    return common + engine.held_lists(s, seat)


@per_pack
def _permanent(pack: Pack) -> tuple[int, ...]:
    return tuple(pack.numbers[card.id] for card in pack.spec.permanent)


@per_pack
def _usual_slots(pack: Pack) -> dict[int, int]:
    """Find the first permanent slot that takes a technology, and the first that takes a wonder."""
    layout = pack.layout
    lists = (layout.ability_lists[layout.cards[card].ability_list] for card in _permanent(pack))
    slots = [slot for each in lists for slot in range(each.first_slot, each.slots_end)]
    return {takes: slot for slot in reversed(slots) if (takes := layout.abilities[slot].takes)}


@per_pack
def _varying(pack: Pack, number: int) -> tuple[int, ...]:
    """List the abilities that can be spent, and the slots and final scoring that can vary."""

    def varies(index: int) -> bool:
        ability = pack.layout.abilities[index]
        depends = ability.per or ability.tests or ability.tribute or ability.plunder
        is_foreseen = ability.timing in (0, c.ON_GAME_END, c.ON_USE)
        is_dormant = ability.timing == c.ON_STATIC and ability.tests
        return bool(
            ability.once or is_dormant or (is_foreseen and (depends or ability.gain_workers))
        )

    return tuple(filter(varies, pack.layout.abilities_of(number).values()))
