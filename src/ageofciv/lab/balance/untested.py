"""List what a run did not test, so that silence about a card is not taken for a clean bill."""

from collections import defaultdict
from collections.abc import Mapping
from enum import StrEnum

from ageofciv.lab.balance.experiment import Experiment
from ageofciv.lab.balance.strength import has_strength, is_vague
from ageofciv.lab.balance.trials import card_of, subjects_on
from ageofciv.lab.rates import Estimate


class Untested(StrEnum):
    """This says why a subject was not tested."""

    TOO_FEW_GAMES = "too-few-games"
    NOT_DEALT = "not-dealt"
    UNCHANGED = "unchanged"
    NO_MEASURE = "no-measure"
    FREE_TEXT = "free-text"  # Its abilities may have been tested, but its `text` was not.


def untested_in(run: Experiment, strengths: Mapping[str, Estimate]) -> dict[Untested, list[str]]:
    found: dict[Untested, list[str]] = defaultdict(list)
    for card in run.pack.spec.cards:
        for subject in subjects_on(card):
            if reason := _reason(run, subject, strengths.get(subject)):
                found[reason].append(subject)
        if card.text:
            found[Untested.FREE_TEXT].append(card.id)
    return {reason: found[reason] for reason in Untested if reason in found}


def _reason(run: Experiment, subject: str, strength: Estimate | None) -> Untested | None:
    if not run.is_dealt(card_of(run.pack, subject)):
        return Untested.NOT_DEALT
    if not has_strength(run.pack, subject):
        return Untested.NO_MEASURE
    if strength and not is_vague(strength):
        return None
    return Untested.UNCHANGED if run.only and subject not in run.only else Untested.TOO_FEW_GAMES
