"""All that is public in a position."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from ageofciv import engine
from ageofciv.cards.pack import Pack, per_pack
from ageofciv.cards.schema import InnovationSpec
from ageofciv.engine import constants as c
from ageofciv.game.notation import notation_for

_PHASES = {c.DAWN: "dawn", c.OVER: "over"}


def winners(s: engine.State) -> list[int]:
    if s.phase != c.OVER:
        return []
    return [seat for seat in range(s.players) if engine.final_place(s, seat) == 1]


def view_of(pack: Pack, s: engine.State) -> dict[str, Any]:
    def ids(numbers: Iterable[int]) -> list[str]:
        return [pack.card(number).id for number in numbers if number != c.NO_CARD]

    slot_id, seats = notation_for(pack).slot_id, range(s.players)
    return {
        "round": s.round,
        "start_seat": s.start_seat,
        "seat": None if s.phase == c.OVER else s.seat,
        "phase": _PHASES.get(s.phase, "actions"),
        # A card that lies face down is the last, and is left out.
        "market": [{"id": civ, "coins": n} for civ, n in zip(ids(s.market), s.bonus, strict=False)],
        "actions": ids(s.actions),
        "events": ids(s.events),
        "wonders": ids(s.wonders[: s.wonders_left]),
        "innovations": ids(s.innovations[: s.innovations_left]),
        "players": [_player(pack, s, seat) for seat in seats],
        "used": [slot_id(pack.layout.abilities[slot].move) for slot in s.used[: s.used_count]],
        "winners": winners(s),
        "choosing": s.phase == c.CHOOSING,
        "spent": [_spent(pack, s, seat) for seat in seats],
        "deciding": s.phase == c.DECIDING,
        "pending": [
            [pack.card_with(ability).id for ability, _ in engine.pending_decisions(s, seat)]
            for seat in seats
        ],
        "tokens": [tokens_of(pack, s, seat) for seat in seats],
        "copies": [[card for card, _ in holdings_of(pack, s, seat).copies] for seat in seats],
        "reserved": reserved_in(pack, s),
        "war_shields": s.war_shields[: s.players],
        "wars_won": s.wars_won[: s.players],
        "wars_lost": s.wars_lost[: s.players],
    }


def tokens_of(pack: Pack, s: engine.State, seat: int) -> dict[str, int]:
    """By the card's id. Those of a special technology's two spaces are added up."""
    places = {}
    for number in engine.held_lists(s, seat):
        card = pack.card(pack.layout.ability_lists[number].card)
        places[card.id, number if card.kind == c.INNOVATION else 0] = engine.tokens_on(
            s, seat, number
        )
    tokens = Counter[str]()
    for (card_id, _), count in places.items():
        tokens[card_id] += count
    return dict(+tokens)


def reserved_in(pack: Pack, s: engine.State) -> dict[str, int]:
    """The seats that have reserved wonders."""
    offers = zip(s.wonders[: s.wonders_left], s.reserved, strict=False)
    return {pack.card(wonder).id: holder - 1 for wonder, holder in offers if holder}


def summary_of(pack: Pack, s: engine.State) -> str:
    """The view as lines of text."""
    view = view_of(pack, s)
    view["market"] = [f"{offer['id']}+{offer['coins']}" for offer in view["market"]]
    spent = [[".".join(map(str, each.values())) for each in own] for own in view.pop("spent")]
    players = [
        player | {"spent": own} for player, own in zip(view.pop("players"), spent, strict=True)
    ]

    def words(fields: dict[str, Any]) -> list[str]:
        return [
            f"{key}: {' '.join(map(str, value)) if isinstance(value, list) else value}"
            for key, value in fields.items()
            if value not in ([], None) and value is not False
        ]

    seats = [f"seat {seat}, {', '.join(words(player))}" for seat, player in enumerate(players)]
    return "\n".join(words(view) + seats)


class Holdings(NamedTuple):
    """A player's cards by id, in the order taken."""

    civs: tuple[str, ...]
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
    return Holdings(civs, techs, wonders, tuple(once), tuple(copies))


def holdings_of(pack: Pack, s: engine.State, seat: int) -> Holdings:
    return _holdings(pack, tuple(engine.held_lists(s, seat)), tuple(engine.copied_lists(s, seat)))


def spent_of(held: Holdings, s: engine.State, seat: int) -> list[tuple[str, int, int]]:
    """The once-a-game abilities that the player has used: card, list and index."""
    return [
        (card, nth, n) for ability, card, nth, n in held.once if engine.is_spent(s, seat, ability)
    ]


def _spent(pack: Pack, s: engine.State, seat: int) -> list[dict[str, Any]]:
    return [
        {"card": card, "list": pack.find(card).list_names[nth], "index": index}
        for card, nth, index in spent_of(holdings_of(pack, s, seat), s, seat)
    ]


def _player(pack: Pack, s: engine.State, seat: int) -> dict[str, Any]:
    held = holdings_of(pack, s, seat)
    leader, tile = s.leader[seat], s.innovation[seat]
    return {
        "coins": s.coins[seat],
        "points": s.points[seat],
        "workers": s.workers[seat],
        "hand": engine.hand(s, seat),
        "shields": engine.shields(s, seat),
        "civs": list(held.civs),
        "leader": pack.card(leader).id if leader else None,
        "techs": list(held.techs),
        "wonders": list(held.wonders),
        "innovation": pack.card(tile).id if tile else None,
    }
