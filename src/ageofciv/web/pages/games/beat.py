"""These routes make and follow "Beat my score" links, and let a player look at a deal unplayed."""

import json
from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Response

from ageofciv.server.deals.model.attempts import Attempt
from ageofciv.server.tables.model.terms import Terms
from ageofciv.text.language import Language
from ageofciv.text.pack_names import pack_name
from ageofciv.web.http.dependencies import Add, Context, Deals, Ranks
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.games.deal_views import TOP, Views, shown
from ageofciv.web.play.terms import terms_text

router = APIRouter()
Field = Annotated[str, Form()]


@router.post("/games/{table_id}/beat")
async def make_link(table_id: str, context: Context, deals: Deals) -> Response:
    attempt = await deals.challenge(table_id, context.player_id)
    return redirect(f"/solo/beat/{attempt.id}", context)


@router.get("/solo/beat/{link}")
async def link_page(link: str, context: Context, deals: Deals, views: Views) -> Response:
    linked, deal = await deals.linked(link)
    view, language = await views.overview(deal), context.language
    own, is_own = view["own"], linked.player == context.player_id
    rival = view["standings"].latest_follower(linked) if is_own else linked
    can_compare = own and own.has_ended and rival and rival.points is not None
    other = await deals.game_of(rival) if can_compare else None
    setup, pack = json.loads(deal.setup), await deals.pack_of(deal, context.network)
    terms = Terms(0, "", setup["expansions"], setup.get("options", {}))
    return page(
        "beat.html",
        context,
        view=view,
        linked=linked,
        rival=rival,
        is_own=is_own,
        verdict="" if is_own else _verdict(own, linked, language),
        terms=terms_text(terms, pack_name(pack, language), language)[1:],
        board=shown(view["standings"].board(), 0 if deal.day else TOP, [linked, own]),
        comparison=await views.comparison(deal, own, other),
    )


def _verdict(own: Attempt | None, linked: Attempt, language: Language) -> str:
    if not own or own.points is None or linked.points is None or own.bots != linked.bots:
        return ""
    if (lead := own.points - linked.points) > 0:
        return language.plural("You beat it by {n} point.", "You beat it by {n} points.", lead)
    if lead < 0:
        return language.plural("You were {n} point short.", "You were {n} points short.", -lead)
    return language.say("You matched it.")


@router.post("/solo/beat/{link}")
async def follow_link(link: str, context: Context, deals: Deals, add: Add) -> Response:
    linked, deal = await deals.linked(link)
    table_id = await deals.begin(deal, context.player_id, context.network, add, linked.id)
    return redirect(f"/games/{table_id}" if table_id else f"/solo/beat/{linked.id}", context)


@router.post("/solo/name")
async def set_name(context: Context, ranks: Ranks, name: Field = "", back: Field = "") -> Response:
    await ranks.set_name(context.player_id, name)
    return redirect(_within("/solo", back), context)


@router.post("/games/{table_id}/reveal")
async def reveal(table_id: str, context: Context, deals: Deals, back: Field = "") -> Response:
    await deals.reveal(table_id, context.player_id)
    return redirect(_within(f"/games/{quote(table_id)}", back), context)


def _within(root: str, back: str) -> str:
    """Return the address that a form names, if it is at or below `root`."""
    path = back.removeprefix(".")
    return path if path.startswith(root) else root
