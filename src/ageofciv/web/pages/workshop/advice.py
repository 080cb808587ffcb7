"""These routes test a card from the editor, and apply the change that the test suggests."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse

from ageofciv.cards.pack import Pack
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import TOLERANCE, least_excess
from ageofciv.lab.tuning.card_tuner import Advice
from ageofciv.lab.tuning.numbers import edited, numbers_in
from ageofciv.reports.advice import differences, strength_text, subject_name
from ageofciv.reports.networks import network_sentences
from ageofciv.text.language import Language
from ageofciv.web.http.dependencies import Advisers, Context, Packs
from ageofciv.web.http.responses import redirect
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of
from ageofciv.web.pages.workshop.card_form import stamp_of
from ageofciv.web.pages.workshop.editor import find_card
from ageofciv.web.templating import render

router = APIRouter(prefix="/packs/{key}/edit/advice")


@router.get("")
async def advice(
    key: str, card: str, context: Context, packs: Packs, jobs: Advisers, play: bool = False
) -> Response:
    """Report on a card's test, and with `play` take it further.

    The page asks until the answer has `html`.
    """
    pack = await packs.get(key, context.network)
    find_card(pack, card)
    if play:
        test = await jobs.play_further(pack, card, paying_for_analysis(context))
    else:
        test = await jobs.test_of(pack, card)
    games = test.games if play else 0
    if (found := test.advice) is None:
        return JSONResponse({"done": games})
    run = await jobs.experiment(pack, card, test)
    html = await packs.work(visitor_of(context), _html, key, run, card, found, context.language)
    return JSONResponse({"done": games, "html": html})


def _html(key: str, run: Experiment, card: str, found: list[Advice], language: Language) -> str:
    pack, edits = run.pack, tuple(edit for each in found for edit in each.edits)
    verdicts = [
        {
            "name": subject_name(pack, subject, language),
            "before": strength_text(pack, subject, before, language),
            "after": after and strength_text(pack, subject, after, language),
            "is_uneven": before and least_excess(pack, subject, before) > TOLERANCE,
        }
        for subject, before, after, _ in found
    ]
    changes = differences(pack, pack.find(card), edited(pack, edits).find(card), language)
    form = {"url": f"packs/{key}/edit/advice?card={card}", "stamp": stamp_of(pack, card)}
    found_out = {"verdicts": verdicts, "changes": changes, "edits": edits}
    network = " ".join(network_sentences(run, language))
    return render("editor/advice.html", language, network=network, **found_out, **form)


@router.post("")
async def apply(
    key: str,
    card: str,
    context: Context,
    packs: Packs,
    stamp: Annotated[str, Form()],
    number: Annotated[list[str], Form()],
    value: Annotated[list[int], Form()],
) -> Response:
    def how(pack: Pack) -> Pack:
        names = {each.name for each in numbers_in(pack) if each.card == card}
        if not (names and names.issuperset(number) and stamp == stamp_of(pack, card)):
            return pack  # it has changed since its test, and the editor will offer a new one
        return edited(pack, tuple(zip(number, value, strict=False)))

    await packs.change(key, visitor_of(context), how)
    return redirect(f"/packs/{key}/edit?card={card}", context)
