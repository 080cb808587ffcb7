"""This form sets up a game."""

from fastapi import APIRouter, Request, Response

from ageofciv.bots import LEVELS
from ageofciv.cards.editions import own_cards
from ageofciv.cards.pack import Pack
from ageofciv.server.errors import Refused, UnknownPack
from ageofciv.server.tables.model.create import OPEN, new_table, seat_for
from ageofciv.server.tables.model.match import Match
from ageofciv.server.tables.model.modes import Mode, PlaytestMode
from ageofciv.server.tables.model.names import checked_name
from ageofciv.server.tables.model.seat import Seat
from ageofciv.server.tables.model.table import DEFAULT_PACE, Table
from ageofciv.server.tables.model.terms import Terms
from ageofciv.server.user_text import one_line
from ageofciv.solo.trials import expansions_for
from ageofciv.text.language import N_
from ageofciv.web.http.dependencies import Add, Context, Ladder, Learner, Packs, Players
from ageofciv.web.http.responses import redirect
from ageofciv.web.http.visitors import visitor_of
from ageofciv.web.pages.terms_form import TermsForm

router = APIRouter()
PERSON = "person"
# With no field changed, the form sets up this game.
DEFAULTS = {
    "players": "3",
    "seat0": PERSON,
    "seat1": "easy",
    "seat2": "normal",
    "seat3": "normal",
    "start": "0",
    "pace": DEFAULT_PACE,
    "listed": "",
    "own": "",
    "match": "",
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
    context: Context,
    players: Players,
    packs: Packs,
    ladder: Ladder,
    pack: str = "",
    public: bool = False,
    own: bool = False,
) -> Response:
    """Show the form. With `own`, it is set to deal the pack's own cards, with their expansions."""
    key = (await packs.summary(pack or packs.default_key)).key
    name = (await players.profile(context.player_id)).name
    form = _blank(key, name0=name, **PUBLIC if public else {})
    if (
        own
        and (expansions := await packs.using(key, visitor_of(context), _own_expansions)) is not None
    ):
        form = form._replace(values={**form.values, "own": "on"}, expansions=expansions)
    has_rated_game = bool(await ladder.at_stake(context.player_id))
    return await form.page("new.html", context, packs, has_rated_game=has_rated_game and not public)


@router.post("/new")
async def new_game(
    request: Request, context: Context, players: Players, packs: Packs, learner: Learner, add: Add
) -> Response:
    form, host = await _blank(packs.default_key).filled(request), context.player_id
    try:
        pack = await packs.get(form.values["pack"], context.network)
        table = await add(_table(form, pack, host, (await players.profile(host)).rating))
    except (Refused, UnknownPack) as error:
        return await form.page("new.html", context, packs, error)
    await learner.ask_for(form.values["pack"], context.network)
    await players.remember_name(host, table.public_name(host))
    return redirect(f"/games/{table.id}", context)


def _own_expansions(pack: Pack) -> list[str] | None:
    """List the expansions that a pack's own cards need, or return None if it has no such card."""
    return expansions_for(pack, cards) if (cards := own_cards(pack)) else None


def _blank(pack: str, **changes: str) -> TermsForm:
    return TermsForm.showing(Terms(0, pack, (), {}), **DEFAULTS | changes)


def _table(form: TermsForm, pack: Pack, host: str, rating: int | None) -> Table:
    values, chosen = form.values, form.chosen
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
        form.terms,
        values["pace"],
        opener=None if start == "random" else int(start),
        is_listed=bool(values["listed"]) and OPEN in kinds,
        mode=PlaytestMode() if values["own"] else Mode(),
        match=Match() if form.is_match else None,
    )
