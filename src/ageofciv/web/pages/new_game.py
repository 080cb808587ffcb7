"""The form that sets up a game."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from fastapi import APIRouter, Request, Response

from ageofciv.bots import LEVELS
from ageofciv.cards.pack import Pack
from ageofciv.game.setup import OPTIONS
from ageofciv.tables.model.create import OPEN, new_table, seat_for
from ageofciv.tables.model.errors import Refused, UnknownPack
from ageofciv.tables.model.names import checked_name
from ageofciv.tables.model.seat import Seat
from ageofciv.tables.model.table import DAY, DEFAULT_PACE, Table
from ageofciv.tables.model.user_text import one_line, one_of
from ageofciv.text.language import N_
from ageofciv.web.http.dependencies import Add, Context, Packs, Players
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.play.terms import clock_text

router = APIRouter()
PERSON = "person"
CLOCKS = (0, 60, 120, 300, DAY, 3 * DAY, 7 * DAY)  # seconds a turn
# With no field changed, this is the game that one click starts.
DEFAULTS = {
    "players": "3",
    "seat0": PERSON,
    "seat1": "easy",
    "seat2": "normal",
    "seat3": "normal",
    "start": "0",
    **{name: values[0] for name, values in OPTIONS.items()},
    "pace": DEFAULT_PACE,
    "clock": "0",
    "listed": "",
}
PUBLIC = {
    "seat1": OPEN,
    "seat2": OPEN,
    "seat3": OPEN,
    "listed": "on",
    "start": "random",
    "clock": "120",
}


@router.get("/new")
async def new_game_form(
    context: Context, players: Players, packs: Packs, pack: str = "", public: bool = False
) -> Response:
    key = (await packs.summary(pack or packs.default_key)).key
    name = (await players.profile(context.player_id)).name
    values = DEFAULTS | {"pack": key, "name0": name} | (PUBLIC if public else {})
    return await _form(context, packs, values)


@router.post("/new")
async def new_game(
    request: Request, context: Context, players: Players, packs: Packs, add: Add
) -> Response:
    form, host = await request.form(max_files=0), context.player_id
    values = DEFAULTS | {"pack": packs.default_key} | {key: str(text) for key, text in form.items()}
    expansions = [str(name) for name in form.getlist("expansion")]
    try:
        pack = await packs.get(values["pack"], context.network)
        table = await add(
            _table(values, expansions, pack, host, (await players.profile(host)).rating)
        )
    except (Refused, UnknownPack) as error:
        return await _form(context, packs, values, expansions, error.text(context.language))
    await players.remember_name(table, host)
    return redirect(f"/games/{table.id}", context)


async def _form(
    context: Context,
    packs: Packs,
    values: Mapping[str, str],
    expansions: Sequence[str] = (),
    error: str = "",
) -> Response:
    """A refused form keeps all that was typed."""
    offered = await packs.offered_to(context.player_id)
    if values["pack"] not in [each.key for each in offered]:  # someone's link to their pack
        with suppress(UnknownPack):
            offered.append(await packs.summary(values["pack"]))
    clocks = {seconds: clock_text(seconds, context.language) for seconds in CLOCKS}
    shown = {"values": values, "expansions": expansions, "offered": offered, "clocks": clocks}
    return page("new.html", context, 422 if error else 200, error=error, levels=LEVELS, **shown)


def _table(
    values: Mapping[str, str], expansions: Sequence[str], pack: Pack, host: str, rating: int | None
) -> Table:
    def chosen(key: str, *allowed: str) -> str:
        return one_of(key, values[key], *allowed)

    players = int(chosen("players", "2", "3", "4"))
    kinds = [chosen(f"seat{n}", PERSON, OPEN, *LEVELS) for n in range(players)]
    seats: list[Seat] = []
    for n, kind in enumerate(kinds):
        name = one_line(values.get(f"name{n}", "")) if kind == PERSON else ""
        try:  # on a screen of their own, people need no name
            name = checked_name(name, seats) if kind == PERSON and (name or OPEN in kinds) else ""
        except Refused as cause:
            raise Refused(N_("Seat {n}: {cause}"), n=n + 1, cause=cause) from None
        seats.append(
            Seat(n, name, holder=host, rating=rating) if kind == PERSON else seat_for(n, kind)
        )
    start = chosen("start", "random", "0", "1", "2", "3")
    if start != "random" and int(start) >= players:
        raise Refused(N_("Seat {n} cannot start, since nobody sits there."), n=int(start) + 1)
    return new_table(
        host,
        seats,
        pack,
        expansions,
        {name: values[name] for name in OPTIONS},
        values["pace"],
        opener=None if start == "random" else int(start),
        turn_seconds=int(chosen("clock", *map(str, CLOCKS))),
        is_listed=bool(values["listed"]) and OPEN in kinds,
    )
