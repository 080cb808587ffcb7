"""Taking, leaving and managing seats, and chat."""

from collections.abc import Awaitable, Callable
from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel, Field

from ageofciv.bots import LEVELS
from ageofciv.tables import gathering, seating
from ageofciv.tables.keys import new_secret
from ageofciv.tables.table import Table
from ageofciv.web.api.shapes import (
    NEEDS_TOKEN,
    Body,
    Colour,
    Player,
    RequestId,
    TableState,
    api_router,
    state,
)
from ageofciv.web.new_game import checked
from ageofciv.web.visitor import TheHall

router = api_router("/tables/{table_id}", "seats")
router.dependencies += NEEDS_TOKEN
How = Callable[[Table, str], Table]


async def _changer(table_id: str, who: Player, hall: TheHall) -> "Changer":
    async def change(how: How) -> TableState:
        return state(hall, await hall.change(table_id, lambda table: how(table, who.id)), who)

    return change


Changer = Callable[[How], Awaitable[TableState]]
Change = Annotated[Changer, Depends(_changer)]


class Name(Body):
    name: str = Field("", description="By default, the last name that you used.")


class Start(Body):
    bot: str | None = Field(None, description="The level that fills open seats. Null drops them.")


class Level(Body):
    bot: str = Field(description=", ".join(LEVELS))


class Muting(Body):
    is_muted: bool = True


class Message(Body):
    text: str
    request: RequestId | None = None


class Link(BaseModel):
    url: str = Field(description="Whoever opens it first takes the seat.")


@router.post("/sit")
async def sit(table_id: str, body: Name, who: Player, hall: TheHall) -> TableState:
    """Take the first open seat. If you have a seat already, nothing changes."""
    return state(hall, await hall.sit(table_id, who.id, body.name), who)


@router.post("/start")
async def start(body: Start, change: Change) -> TableState:
    """Host: start without waiting for more people."""
    level = None if body.bot is None else checked("bot", body.bot, *LEVELS)
    return await change(lambda table, who: gathering.start(table, who, level))


@router.post("/leave")
async def leave(change: Change) -> TableState:
    """Before the start, free your seat. Afterwards, a bot plays it until you return."""
    return await change(seating.leave)


@router.post("/return")
async def come_back(change: Change, hall: TheHall) -> TableState:
    """Take your seat back from the bot."""
    return await change(lambda table, who: seating.come_back(table, who, hall.pulse.now))


@router.post("/resign")
async def resign(change: Change) -> TableState:
    """Give up for good. You are placed last, and a bot plays on."""
    return await change(seating.resign)


@router.post("/chat")
async def say(table_id: str, body: Message, who: Player, hall: TheHall) -> TableState:
    """Say something. Only those with a seat can."""
    who.spend("chat")
    table = await hall.once(
        table_id, who.id, body.request, lambda table: seating.say(table, who.id, body.text)
    )
    return state(hall, table, who)


@router.post("/seats/{colour}/mute")
async def mute(colour: Colour, body: Muting, change: Change) -> TableState:
    """Hide this person's chat from you, or show it again. They are not told."""
    return await change(lambda table, who: seating.mute(table, who, colour, is_muted=body.is_muted))


@router.post("/seats/{colour}/hand-over")
async def hand_over(colour: Colour, change: Change, hall: TheHall) -> TableState:
    """With no clock, give a turn that has lasted 5 minutes to a bot. The player can return."""
    return await change(lambda table, who: seating.hand_over(table, who, colour, hall.pulse.now))


@router.post("/seats/{colour}/bot")
async def add_bot(colour: Colour, body: Level, change: Change) -> TableState:
    """Host: before the start, put a bot in an open seat."""
    level = checked("bot", body.bot, *LEVELS)
    return await change(lambda table, who: gathering.add_bot(table, who, colour, level))


@router.post("/seats/{colour}/remove")
async def remove(colour: Colour, change: Change) -> TableState:
    """Host: remove a person for good, which leaves the game unrated. Before the start, a bot too."""
    return await change(lambda table, who: seating.remove(table, who, colour))


@router.post("/seats/{colour}/reissue")
async def reissue(table_id: str, colour: Colour, who: Player, change: Change) -> Link:
    """Host: make a link for a person who has lost their seat. The table is told."""
    secret = new_secret()
    await change(lambda table, host: seating.reissue(table, host, colour, secret))
    return Link(url=f"{who.site_url}games/{table_id}/claim#{secret}")
