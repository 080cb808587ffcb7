"""These routes take, leave and manage seats, and carry the chat."""

import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Annotated

from fastapi import Depends
from pydantic import BaseModel, Field

from ageofciv.bots import LEVELS
from ageofciv.server.keys import new_secret
from ageofciv.server.tables.model import absences, game_two, hosting, waiting_room
from ageofciv.server.tables.model.receipts import message_receipt
from ageofciv.server.tables.model.table import Table
from ageofciv.server.user_text import one_of
from ageofciv.web.api.schemas import (
    NEEDS_TOKEN,
    Body,
    Colour,
    Player,
    RequestId,
    TableState,
    api_router,
    state,
)
from ageofciv.web.http.dependencies import Seats, Tables

router = api_router("/tables/{table_id}", "seats")
router.dependencies += NEEDS_TOKEN
How = Callable[[Table, str], Table]


async def _changer(table_id: str, context: Player, tables: Tables) -> "Changer":
    async def change(how: How) -> TableState:
        player_id = context.player_id
        table = await tables.command(table_id, player_id, lambda table: how(table, player_id))
        return state(tables, table, context)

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
async def sit(
    table_id: str, body: Name, context: Player, seats: Seats, tables: Tables
) -> TableState:
    """Take the first open seat. If you have a seat already, nothing changes."""
    return state(tables, await seats.sit(table_id, context.player_id, body.name), context)


@router.post("/start")
async def start(body: Start, change: Change) -> TableState:
    """As the host, start without waiting for more people."""
    level = None if body.bot is None else one_of("bot", body.bot, *LEVELS)
    return await change(lambda table, me: waiting_room.start(table, me, level))


@router.post("/leave")
async def leave(change: Change) -> TableState:
    """Before the start, free your seat. Afterwards, a bot plays it until you return.

    Before game two of a match, this resigns that game.
    """
    return await change(absences.leave)


@router.post("/return")
async def come_back(change: Change, tables: Tables) -> TableState:
    """Take your seat back from the bot."""
    return await change(lambda table, me: absences.come_back(table, me, tables.now))


@router.post("/resign")
async def resign(change: Change) -> TableState:
    """Give up for good: a bot plays on. The last person keeps their result, and ends the game."""
    return await change(absences.resign)


@router.post("/claim-match")
async def claim_match(change: Change) -> TableState:
    """Win game two of a match by forfeit, once the other player's time to join it has run out."""
    return await change(lambda table, me: game_two.claim_forfeit(table, me, time.time()))


@router.post("/chat")
async def say(table_id: str, body: Message, context: Player, tables: Tables) -> TableState:
    """Say something. Only those with a seat can."""
    context.spend("chat")
    receipt = message_receipt(body.request) if body.request else None
    how = partial(Table.with_message, player_id=context.player_id, text=body.text, receipt=receipt)
    return state(tables, await tables.command(table_id, context.player_id, how), context)


@router.post("/seats/{colour}/mute")
async def mute(colour: Colour, body: Muting, change: Change) -> TableState:
    """Hide this person's chat from you, or show it again. They are not told."""
    return await change(lambda table, me: table.with_mute(me, colour, is_muted=body.is_muted))


@router.post("/seats/{colour}/hand-over")
async def hand_over(colour: Colour, change: Change, tables: Tables) -> TableState:
    """With no clock, give a turn that has lasted 5 minutes to a bot. The player can return."""
    return await change(lambda table, me: absences.hand_over(table, me, colour, tables.now))


@router.post("/seats/{colour}/bot")
async def add_bot(colour: Colour, body: Level, change: Change) -> TableState:
    """As the host, put a bot in an open seat before the start."""
    level = one_of("bot", body.bot, *LEVELS)
    return await change(lambda table, me: waiting_room.add_bot(table, me, colour, level))


@router.post("/seats/{colour}/remove")
async def remove(colour: Colour, change: Change) -> TableState:
    """As the host, remove a person for good, or before the start a bot.

    Outside a club, nobody then wins.
    """
    return await change(lambda table, me: hosting.remove(table, me, colour))


@router.post("/seats/{colour}/reissue")
async def reissue(table_id: str, colour: Colour, context: Player, change: Change) -> Link:
    """As the host, make a link for a person who has lost their seat. The table is told."""
    secret = new_secret()
    await change(lambda table, host: hosting.reissue(table, host, colour, secret))
    return Link(url=f"{context.site_url}games/{table_id}/claim#{secret}")
