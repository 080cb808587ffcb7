"""The table's page gets a position in sections, which change at different times."""

from typing import TypedDict

from ageofciv import engine
from ageofciv.cards.pack import Pack
from ageofciv.engine import constants as c
from ageofciv.game.allowance import UNLIMITED, Allowance
from ageofciv.game.builds import empire_section, player_section
from ageofciv.game.forecast import forecast_of, points_to_come, rounds_ahead
from ageofciv.game.position import id_of, position_of
from ageofciv.game.setup import Setup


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
    states = [each.state for each in later]
    for seat, to_come in enumerate(points_to_come(pack, s, allowance)):
        player, empire = position["players"][seat], position["empires"][seat]
        sections[f"player{seat}"] = player_section(s, seat, player, to_come)
        sections[f"empire{seat}"] = empire_section(pack, s, seat, empire, states)
    return sections
