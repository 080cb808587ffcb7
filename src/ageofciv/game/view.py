"""A view is a position in the shape that the manual promises to programs."""

from typing import Any

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.game.notation import notation_for
from ageofciv.game.position import Position, position_of
from ageofciv.game.seat_types import Empire, Player


def view_of(pack: Pack, position: Position) -> dict[str, Any]:
    turn, players, empires = position["turn"], position["players"], position["empires"]
    phase, slot_id = turn["phase"], notation_for(pack).slot_id
    holders = {wonder: seat for seat, each in enumerate(empires) for wonder in each["reserved"]}
    return {
        "round": turn["round"],
        "start_seat": turn["start_seat"],
        "seat": None if phase == "over" else turn["seat"],
        "phase": phase if phase in ("dawn", "over") else "actions",
        "market": [offer for offer in position["market"] if offer["id"]],
        "actions": position["actions"],
        "events": position["events"],
        "wonders": position["wonders"],
        "innovations": position["innovations"],
        "players": list(map(_player, players, empires)),
        "used": [slot_id(pack.layout.abilities[slot].move) for slot in turn["used"]],
        "winners": position["winners"],
        "choosing": phase == "choosing",
        "spent": [each["spent"] for each in empires],
        "deciding": phase == "deciding",
        "pending": [each["pending"] for each in players],
        "tokens": [each["tokens"] for each in players],
        "copies": [[card for card, _ in each["copies"]] for each in empires],
        "reserved": {each: holders[each] for each in position["wonders"] if each in holders},
        "war_shields": [each["war_shields"] for each in players],
        "wars_won": [each["wars_won"] for each in empires],
        "wars_lost": [each["wars_lost"] for each in empires],
    }


def _player(player: Player, empire: Empire) -> dict[str, Any]:
    return {
        "coins": player["coins"],
        "points": player["points"],
        "projected": player["projected"],
        "workers": player["workers"],
        "hand": player["hand"],
        "shields": player["shields"],
        "civs": list(empire["civs"]),
        "leader": empire["leader"],
        "techs": list(empire["techs"]),
        "wonders": list(empire["wonders"]),
        "innovation": empire["innovation"],
    }


def summary_of(pack: Pack, s: engine.State) -> str:
    """Write the view as lines of text."""
    view = view_of(pack, position_of(pack, s))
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
