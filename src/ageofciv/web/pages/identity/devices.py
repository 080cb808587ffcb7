"""These routes list a player's devices, and make the private links that add one.

A link keeps its secret after the `#`, which no proxy logs and no link preview sends. Using it
takes a click, so opening it changes nothing.
"""

import asyncio
from typing import Annotated

import ua_parser
from fastapi import APIRouter, Form, Response

from ageofciv.server.keys import new_id
from ageofciv.text.language import Language
from ageofciv.web.http.dependencies import Context, Devices
from ageofciv.web.http.responses import page, redirect

router = APIRouter()
Field = Annotated[str, Form()]


@router.get("/me/devices")
async def device_list(context: Context, devices: Devices) -> Response:
    if not context.is_new:
        await devices.note(context.device)
    found = [context.device] if context.is_new else await devices.of(context.player_id)
    found.sort(key=lambda each: each.key != context.key)
    labels = await asyncio.to_thread(
        lambda: [_label(d.user_agent, context.language) for d in found]
    )
    return page(
        "devices.html",
        context,
        devices=list(zip(found, labels, strict=True)),
        code_date=await devices.code_date(context.player_id),
        nonce=new_id(),
    )


def _label(user_agent: str, language: Language) -> str:
    found = ua_parser.parse(user_agent)
    if found.user_agent and found.os:
        return language.say(
            "{browser} on {system}", browser=found.user_agent.family, system=found.os.family
        )
    return found.user_agent.family if found.user_agent else language.say("Unknown device")


@router.post("/me/sign-out")
async def sign_out(context: Context, devices: Devices, device: Field) -> Response:
    await devices.note(context.device)
    await devices.sign_out(context.player_id, device)
    return redirect("/" if device == context.key else "/me/devices", context)


@router.post("/me/link")
async def new_link(context: Context, devices: Devices) -> Response:
    secret = await devices.new_link(context.player_id, context.device)
    return page("link_made.html", context, link=f"{context.site_url}link#{secret}")


@router.get("/link")
async def link_page(context: Context) -> Response:
    return page("link.html", context, moves="device")


@router.post("/link")
async def follow_link(context: Context, devices: Devices, secret: Field = "") -> Response:
    await devices.follow_link(secret, context.device)
    return redirect("/", context)


@router.get("/me/link")
async def shown_once(context: Context) -> Response:
    return redirect("/me/devices", context)
