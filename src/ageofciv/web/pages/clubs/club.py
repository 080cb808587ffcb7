"""These routes show a club, and do what its members and its organiser ask there."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Response

from ageofciv.server.clubs.model import club as club_changes
from ageofciv.server.clubs.model.club import Status
from ageofciv.server.clubs.model.rounds import table_sizes
from ageofciv.server.clubs.model.season_text import champion_text, tie_text
from ageofciv.server.clubs.model.standings import placings_of, standings_of
from ageofciv.server.errors import NotAllowed, Refused, UnknownPack
from ageofciv.server.keys import derived_secret, new_id
from ageofciv.web.http.dependencies import Clubs, Context, Devices, Lists, Packs, Players
from ageofciv.web.http.responses import page, redirect
from ageofciv.web.pages.listing import listed
from ageofciv.web.play.terms import terms_text

router = APIRouter()
CLUB = "/clubs/{club_id}"
Field = Annotated[str, Form()]


@router.get("/clubs")
async def own_clubs(context: Context, clubs: Clubs) -> Response:
    own = [
        club
        for club in await clubs.of(context.player_id, as_outlines=True)
        if club.has(context.player_id)
    ]
    return page("clubs.html", context, clubs=own)


@router.get(CLUB)
async def club_page(
    club_id: str,
    context: Context,
    clubs: Clubs,
    lists: Lists,
    packs: Packs,
    players: Players,
    devices: Devices,
    round: int | None = None,
) -> Response:
    """Show one round of a club, by default the latest, and any game of another that is still in play."""
    club, language = await clubs.load(club_id), context.language
    if not club.has(context.player_id):
        name = (await players.profile(context.player_id)).name
        return page("club_join.html", context, club=club, name=name)
    shown = club.rounds if round is None else min(max(round, 1), club.rounds)
    running = await clubs.unfinished_in(club.id)
    ids = [game.table_id for game in club.games if game.round == shown]
    others = [each for each in running if each not in ids and round is None]
    pack_name = None
    with suppress(UnknownPack):
        pack_name = (await packs.summary(club.terms.pack)).name.in_language(language.code)
    return page(
        "club.html",
        context,
        club=club,
        me=club.member_for(context.player_id),
        shown=shown,
        games=await listed(lists.these(ids), context, lists.now),
        earlier=await listed(lists.these(others), context, lists.now),
        running=len(running),
        live_table=await clubs.live_table(club.id, context.player_id),
        sizes=table_sizes(len(club.playing), club.table_size),
        standings=standings_of(club),
        placings=placings_of(club, club.season) if club.season else (),
        past=[
            (season, champion_text(club, season, language), tie_text(season, language))
            for season in reversed(club.seasons)
            if season is not club.season
        ],
        has_cards=pack_name is not None,
        terms=terms_text(club.terms, pack_name or language.say("Deleted cards"), language),
        nonce=new_id(),
        has_code=bool(await devices.code_date(context.player_id)),
    )


@router.post(f"{CLUB}/join")
async def join(
    club_id: str, context: Context, clubs: Clubs, players: Players, name: Field = ""
) -> Response:
    try:
        club = await clubs.change_outline(
            club_id, lambda c: club_changes.join(c, context.player_id, name)
        )
    except (Refused, NotAllowed) as error:
        text, club = error.text(context.language), await clubs.outline(club_id)
        return page("club_join.html", context, 422, club=club, name=name, error=text)
    await players.remember_name(context.player_id, club.known_member(context.player_id).name)
    return redirect(f"/clubs/{club.id}", context)


@router.post(f"{CLUB}/rounds")
async def start_round(
    club_id: str, number: Annotated[int, Form()], context: Context, clubs: Clubs
) -> Response:
    (club := await clubs.outline(club_id)).check_organiser(context.player_id)
    with context.spending("tables"):
        await clubs.start_round(club, number, context.network)
    table_id = await clubs.live_table(club.id, context.player_id)  # whose clock is running
    return redirect(f"/games/{table_id}" if table_id else f"/clubs/{club.id}", context)


@router.post(f"{CLUB}/members/{{number}}/status")
async def set_status(
    club_id: str, number: int, status: Annotated[Status, Form()], context: Context, clubs: Clubs
) -> Response:
    me = context.player_id
    club = await clubs.change_outline(
        club_id, lambda c: club_changes.set_status(c, me, number, status)
    )
    return redirect(f"/clubs/{club.id}#members" if club.has(me) else "/clubs", context)


@router.post(f"{CLUB}/members/{{number}}/organiser")
async def hand_over(club_id: str, number: int, context: Context, clubs: Clubs) -> Response:
    club = await clubs.change_outline(
        club_id, lambda c: club_changes.hand_over(c, context.player_id, number)
    )
    return redirect(f"/clubs/{club.id}#members", context)


@router.post(f"{CLUB}/members/{{number}}/reissue")
async def reissue(
    club_id: str, number: int, nonce: Field, holder: Field, context: Context, clubs: Clubs
) -> Response:
    secret = derived_secret(context.secret, f"{nonce} {number}")
    club = await clubs.change_outline(
        club_id, lambda c: club_changes.reissue(c, context.player_id, number, secret, holder)
    )
    link = f"{context.site_url}clubs/{club.id}/claim#{secret}"
    return page("link_made.html", context, link=link, club=club, member=club.members[number])


@router.get(f"{CLUB}/claim")
async def claim_page(club_id: str, context: Context, clubs: Clubs) -> Response:
    await clubs.outline(club_id)
    return page("link.html", context, moves="membership")


@router.post(f"{CLUB}/claim")
async def claim(
    club_id: str, context: Context, clubs: Clubs, players: Players, secret: Field = ""
) -> Response:
    club = await clubs.claim(club_id, context.player_id, secret)
    await players.remember_name(context.player_id, club.known_member(context.player_id).name)
    return redirect(f"/clubs/{club_id}", context)
