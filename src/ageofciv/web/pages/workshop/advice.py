"""These routes test a card from the editor, and apply the change that the test suggests."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import JSONResponse

from ageofciv.cards.pack import Pack
from ageofciv.game.setup import EXPANSIONS
from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import TOLERANCE, is_vague, least_excess
from ageofciv.lab.plans import Plan
from ageofciv.lab.tuning.card_tuner import Advice, CardTuner
from ageofciv.lab.tuning.numbers import edited, numbers_in
from ageofciv.lab.tuning.tester import Tester
from ageofciv.reports.advice import differences, strength_text, subject_name
from ageofciv.reports.networks import network_sentences
from ageofciv.server.workshop.live.lab_runs import GAMES, QUICK_BOT
from ageofciv.text.language import Language
from ageofciv.web.http.dependencies import Context, Lab, Packs, StoredWeights
from ageofciv.web.http.responses import redirect
from ageofciv.web.http.visitors import paying_for_analysis, visitor_of
from ageofciv.web.pages.workshop.balance import WeightsId
from ageofciv.web.pages.workshop.card_form import stamp_of
from ageofciv.web.pages.workshop.editor import find_card
from ageofciv.web.templating import render

router = APIRouter(prefix="/packs/{key}/edit/advice")


@router.get("")
async def advice(
    key: str,
    card: str,
    context: Context,
    packs: Packs,
    lab: Lab,
    stored: StoredWeights,
    play: bool = False,
    weights: WeightsId = None,
) -> Response:
    """Report on a card's test, and with `play` take it further.

    The page asks until the answer has `html`. It names the `weights` of its first answer, so that
    its test goes on when the bots have learned more meanwhile.
    """
    pack = await packs.get(key, context.network)
    find_card(pack, card)
    weights = await stored.best_for(pack) if weights is None else weights
    experiment, topic = await stored.equip(Experiment(pack, bot=QUICK_BOT), weights), f"card {card}"
    run = lab.find(experiment, topic)
    if play:
        plan = partial(_plan, experiment, card)
        run = await lab.play_further(experiment, topic, plan, paying_for_analysis(context))
    answer = {"done": run.played if run else 0, "weights": weights}
    if run and run.result:
        shown = key, experiment, card, run.result, context.language
        answer["html"] = await packs.work(visitor_of(context), _html, *shown)
    return JSONResponse(answer)


def _plan(experiment: Experiment, card: str) -> Plan[list[Advice]]:
    pack = experiment.pack
    needed = tuple(name for name in EXPANSIONS if EXPANSIONS[name] == pack.find(card).section)
    tester = Tester(replace(experiment, expansions=needed))
    # A visitor can leave a test unfinished for every card, so none may hold the whole pack's numbers.
    numbers = [each for each in numbers_in(pack) if each.card == card]
    return CardTuner(pack, numbers, tester, TOLERANCE, GAMES).advise_on_card(card)


def _html(key: str, run: Experiment, card: str, found: list[Advice], language: Language) -> str:
    pack, edits = run.pack, tuple(edit for each in found for edit in each.edits)
    verdicts = [
        {
            "name": subject_name(pack, subject, language),
            "before": strength_text(pack, subject, before, language),
            "after": after and strength_text(pack, subject, after, language),
            "is_known": before and not is_vague(before),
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
